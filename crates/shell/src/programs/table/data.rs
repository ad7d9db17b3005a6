//! Database clients and their tools.

use crate::programs::program::Pick::{Last, Leading, Nth, ValueOf};
use crate::programs::program::{Act, Program, opaque, read_only};
use crate::programs::{Call, Role};
use crate::{Change, Command};

const PSQL: &str = "-c/--command= -d/--dbname= -h/--host= -p/--port= -U/--username= -f/--file= \
    -v/--set= -o/--output= -F= -P=";
const MYSQL: &str = "-e/--execute= -h/--host= -u/--user= -P/--port= -D/--database= -S= -p? \
    -r/--result-file?";
const MONGO: &str =
    "--eval= --host= --port= -u/--username= -p/--password= --authenticationDatabase=";

pub(super) fn row(name: &str) -> Option<Program> {
    // The database is named by a flag, or else by the first operand.
    let client = |flags, named| {
        opaque(flags).on(ValueOf(named), Act::Use).on(Leading, Act::Use).unless(named)
    };
    Some(match name {
        "psql" | "pgcli" | "dropdb" => client(PSQL, "-d").output("-o").input(ValueOf("-f")),
        "pg_restore" => {
            opaque("-c/--clean -d/--dbname= -f/--file= -l/--list").on(ValueOf("-d"), Act::Use)
        }
        "pg_dump" | "pg_dumpall" => opaque("-f/--file= -F= -d= -h= -U=").output("-f"),
        "mysql" | "mariadb" | "mycli" => client(MYSQL, "-D"),
        "mysqladmin" | "mariadb-admin" => opaque(MYSQL).on(Last, Act::Use),
        "mysqldump" => opaque(MYSQL).output("-r"),
        "mongo" | "mongosh" => client(MONGO, "--db"),
        "sqlite3" | "duckdb" => opaque("-cmd/-c= -init= -separator= -nullvalue=")
            .single_dash()
            .on(Nth(0), Act::Use)
            .does(Act::Custom(change_file)),
        "kafka-topics" | "kafka-topics.sh" => opaque("--topic=").on(ValueOf("--topic"), Act::Use),
        "redis-cli" | "valkey-cli" => {
            read_only("-h= -p= -a= -n= -u= -s= --user= --pass= --pattern=").role(Role::Family)
        }
        _ => return None,
    })
}

/// `sqlite3 FILE SQL` writes the file if its SQL changes anything.
fn change_file(call: &Call, command: &mut Command) {
    const VERBS: [&str; 7] = ["create", "insert", "update", "delete", "drop", "alter", ".import"];
    let Some((file, sql)) = call.operands.split_first() else { return };
    let statements = sql.iter().chain(call.input).flat_map(|sql| sql.text.split(';'));
    let mut verbs = statements.filter_map(|statement| statement.split_whitespace().next());
    if file.text != ":memory:" && verbs.any(|verb| VERBS.contains(&&*verb.to_ascii_lowercase())) {
        call.targets(file).into_iter().for_each(|file| command.write(file, Change::Edit));
    }
}
