//! Programs that format, repair, compile or generate source code.

use crate::Change;
use crate::command::Kind;
use crate::programs::program::Pick::{All, Last, Nth, ValueOf};
use crate::programs::program::{Act, Program, opaque};

const LINTER: &str = "-c/--config= --select= --ignore= --extend-select= --exclude= --ext= --rule= \
    --ignore-path= --ignore-pattern= --format= --only= --except=";
const FORMATTER: &str = "--config= --exclude= --extend-exclude= --ignore-path= --skip= --src= \
    --stdin-filename= --stdin-filepath= --line-length= --profile=";
/// The flags with which a formatter only reports.
const CHECKS: &str = "-c -check --check --check-only --check-formatted --diff --lint --test \
    -d --list --show-files --stdout -write --verify-no-changes --output --emit";
const PROTOC: &str = "-I/--proto_path= --python_out/--pyi_out/--grpc_python_out/--go_out/\
    --go-grpc_out/--java_out/--kotlin_out/--cpp_out/--csharp_out/--js_out/--ts_out/--ruby_out=";
const BUNDLER: &str = "-o/--output/--outfile/--outFile/--out-file= \
    -d/--outdir/--outDir/--out-dir/--declarationDir=";

pub(super) fn row(name: &str) -> Option<Program> {
    let name = ["pnpm ", "yarn ", "bun "].iter().find_map(|p| name.strip_prefix(p)).unwrap_or(name);
    formatter(name).or_else(|| fixer(name)).or_else(|| generator(name))
}

/// Unlike a formatter, these can change what the code does.
fn fixer(name: &str) -> Option<Program> {
    let edits = |flags| opaque(flags).writes(All, Change::Edit);
    Some(match name {
        "ruff check" => edits(LINTER).when("--fix --fix-only --add-noqa").unless("--diff"),
        "eslint" | "oxlint" | "stylelint" | "standard" | "standardrb" | "markdownlint" => {
            edits(LINTER).when("--fix")
        }
        "biome check" | "biome lint" => edits(LINTER).when("--write --fix --apply --apply-unsafe"),
        "rubocop" => edits(LINTER).when("-a -A --autocorrect --autocorrect-all --auto-correct"),
        "clang-tidy" => edits("-p=").single_dash().when("-fix -fix-errors"),
        "autoflake" => edits(LINTER).when("-i --in-place"),
        "codespell" | "typos" | "2to3" => {
            edits("-L= -S/--skip= -f=").when("-w --write --write-changes")
        }
        "ast-grep" => edits("-p/--pattern= -r/--rewrite= -l/--lang=").when("-U --update-all"),
        "jscodeshift" => edits("-t/--transform=").dry("-d --dry"),
        "pyupgrade" => edits(""),
        _ => return None,
    })
}

fn generator(name: &str) -> Option<Program> {
    let fills = |flags, folder| opaque(flags).on(ValueOf(folder), Act::Fill);
    Some(match name {
        "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" | "rustc" => {
            opaque("-o=").single_dash().output("-o")
        }
        "pandoc" | "dot" | "datamodel-codegen" | "quicktype" | "json2ts" | "terser" | "postcss"
        | "rollup" | "bison" | "flex" | "svgo" => opaque("-o/--output/--out=").output("-o"),
        "tsc" => fills("--outDir/--declarationDir= --outFile=", "--outDir")
            .unless("--noEmit")
            .output("--outFile"),
        "esbuild" | "swc" | "babel" | "tailwindcss" | "openapi-typescript" => {
            fills(BUNDLER, "-d").output("-o")
        }
        "javac" | "kotlinc" => fills("-d=", "-d").single_dash(),
        "protoc" | "grpc_tools.protoc" => fills(PROTOC, "--python_out"),
        "openapi-generator" | "openapi-generator-cli" | "swagger-codegen" => {
            fills("-o/--output=", "-o")
        }
        "ffmpeg" | "convert" => opaque("-i=").single_dash().writes(Last, Change::Replace(None)),
        "sass" | "lessc" | "json.tool" => {
            opaque("-I/--load-path= -s/--style= --indent=").writes(Nth(1), Change::Replace(None))
        }
        _ => return None,
    })
}

fn formatter(name: &str) -> Option<Program> {
    let formats = || opaque(FORMATTER).kind(Kind::Formatter).does(Act::Tidy);
    Some(match name {
        "black" | "isort" | "ruff format" | "deno fmt" | "go fmt" | "cargo fmt" | "rustfmt"
        | "dotnet format" | "php-cs-fixer" | "phpcbf" | "pint" | "ktfmt" | "scalafmt"
        | "swiftformat" | "dart format" | "mix format" | "zig fmt" | "stylua" | "rufo"
        | "terraform fmt" | "tofu fmt" => formats().unless(CHECKS),
        "dprint" | "csharpier" | "taplo" => opaque("").kind(Kind::Formatter),
        "prettier" | "biome format" | "gofmt" | "gofumpt" | "goimports" | "shfmt" => {
            formats().when("-w --write --fix")
        }
        "yapf" | "autopep8" | "clang-format" | "google-java-format" | "swift-format" => {
            formats().when("-i --in-place --replace")
        }
        _ => return None,
    })
}
