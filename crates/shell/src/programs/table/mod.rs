//! The table: one row for each program, or subcommand, whose behaviour is known.
//!
//! A program with no row is opaque: it may write anything. Flags are listed only where it matters,
//! that is, if they take a value or have several spellings; `Grammar` gives the notation.

mod cloud;
mod data;
mod files;
mod git;
mod shell;
mod source;
mod text;
mod tools;
mod wrappers;

use super::Call;
use super::program::Program;
use crate::{Intent, Word};

pub(super) fn lookup(name: &str) -> Option<Program> {
    let name = canonical(name);
    let rows = [
        shell::row,
        text::row,
        files::row,
        git::row,
        wrappers::row,
        tools::row,
        cloud::row,
        data::row,
        source::row,
    ];
    rows.into_iter().find_map(|row| row(name))
}

/// The command that `pnpm prisma generate` stands for. Other names may be the project's scripts.
pub(crate) fn installed_tool(call: &Call) -> Option<Vec<Word>> {
    const TOOLS: [&str; 20] = [
        "cdk", "cdktf", "del-cli", "dotenv", "drizzle-kit", "firebase", "knex", "netlify",
        "prisma", "rimraf", "sequelize", "sequelize-cli", "serverless", "shx", "sls", "sst",
        "supabase", "typeorm", "vercel", "wrangler",
    ];
    let name = &call.operands.iter().find(|word| word.text != "run")?.text;
    let is_tool = matches!(&*call.name, "pnpm" | "yarn" | "bun") && TOOLS.contains(&name.as_str());
    is_tool.then(|| call.args.iter().skip_while(|word| word.text != *name).cloned().collect())
}

/// `python3.12` is `python`.
fn canonical(name: &str) -> &str {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
    let versioned = ["python", "pypy", "perl", "ruby", "php", "node", "pip", "clang-format"];
    if versioned.contains(&stem) { stem } else { name }
}

/// Deployment has too many tools for rows, but they nearly all call it by the same few words.
pub(super) fn intent_by_name(program: &str, call: &Call) -> Option<Intent> {
    let is_deploy = |word: &str| word.split([':', '.', '-', '_']).next() == Some("deploy");
    let mut words =
        call.arguments.operands().iter().take(3).map(|operand| operand.word.text.as_str());
    let deploys = match program {
        "npm" | "pnpm" | "yarn" | "bun" | "cargo" | "poetry" | "uv" | "hatch" | "flit"
        | "gradle" | "gradlew" | "mvn" | "mvnw" => {
            let task = words.find(|word| !matches!(*word, "run" | "run-script"));
            task.is_some_and(|task| is_deploy(task) || task == "publish")
        }
        "make" | "just" | "task" | "rake" | "gcloud" | "az" | "aws" | "fly" | "flyctl"
        | "netlify" | "firebase" | "wrangler" | "cdk" | "sam" | "serverless" | "sls" | "sst"
        | "eb" | "cap" | "kamal" | "nx" | "turbo" | "supabase" => words.any(is_deploy),
        "bash" | "sh" | "python" | "python3" | "node" => {
            words.next().is_some_and(|script| is_deploy(crate::path::base_name(script)))
        }
        "vercel" => words.next().is_none_or(is_deploy),
        _ => is_deploy(program),
    };
    deploys.then_some(Intent::Deploy)
}
