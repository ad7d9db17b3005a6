//! Programs that format, repair, compile or generate source code.

use crate::Change;
use crate::command::Kind;
use crate::programs::program::Pick::{All, Nth, ValueOf};
use crate::programs::program::{Act, Program, opaque};

const LINTER: &str = "-c/--config= --select= --ignore= --extend-select= --exclude= --ext= --rule= \
    --ignore-path= --ignore-pattern= --format= --only= --except=";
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
        "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" | "rustc" | "pandoc" => {
            opaque("-o/--output=").single_dash().output("-o")
        }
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
        "sass" | "lessc" => {
            opaque("-I/--load-path= -s/--style=").writes(Nth(1), Change::Replace(None))
        }
        _ => return None,
    })
}

fn formatter(name: &str) -> Option<Program> {
    matches!(
        name,
        "black"
            | "isort"
            | "yapf"
            | "autopep8"
            | "ruff format"
            | "prettier"
            | "biome format"
            | "dprint"
            | "deno fmt"
            | "gofmt"
            | "gofumpt"
            | "goimports"
            | "go fmt"
            | "cargo fmt"
            | "rustfmt"
            | "dotnet format"
            | "csharpier"
            | "php-cs-fixer"
            | "phpcbf"
            | "pint"
            | "clang-format"
            | "google-java-format"
            | "ktfmt"
            | "scalafmt"
            | "swiftformat"
            | "swift-format"
            | "dart format"
            | "mix format"
            | "zig fmt"
            | "shfmt"
            | "stylua"
            | "rufo"
            | "taplo"
            | "terraform fmt"
            | "tofu fmt"
    )
    .then(|| opaque("").kind(Kind::Formatter))
}
