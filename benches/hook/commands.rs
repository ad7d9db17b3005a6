//! Commands on large configs and long histories.

use serde_json::json;

use crate::calls::before;
use crate::fixtures::{CONFIG, add_past_runs, gates, lines, project, running};
use crate::job::Job;
use crate::row::measure;
use crate::support::{Act, Claude, Repo};

fn at_two_sizes(name: &str, [whole, tenth]: &[Repo; 2], job: impl Fn(&Repo) -> Job) {
    measure(name, whole, &job(whole), &[(100.0, &Job::floor(whole))]);
    measure("  against a tenth", whole, &job(whole), &[(12.0, &job(tenth))]);
}

pub fn with_many_skills() {
    let repos = [1_000, 100].map(|count| {
        let skill = |n: usize| {
            let requires = n.checked_sub(1).map(|n| format!("done_{n}")).unwrap_or_default();
            format!("  skill-{n}: {{provides: [done_{n}], requires: [{requires}]}}")
        };
        let (skills, last) = (lines(count, skill), count - 1);
        let workflow = format!("workflows:\n  long: {{needs: [done_{last}]}}\n");
        project().config(&format!("{CONFIG}{workflow}skills:\n{skills}")).commit()
    });
    at_two_sizes("resolve, 1,000 skills", &repos, |repo| {
        Job::chainward(repo, &["resolve", "long"]).printing("skill-99")
    });
    at_two_sizes("validate, 1,000 skills", &repos, |repo| {
        Job::chainward(repo, &["validate"]).printing("")
    });
}

/// A fifth of the gates wait for skills that are not installed.
pub fn with_many_gates() {
    let repos = [1_000, 100].map(|count| {
        let repo = project().config(&(CONFIG.to_owned() + &gates(count)));
        repo.run(["init", "--agent", "claude"]).succeeds();
        repo.commit()
    });
    for args in [&["validate"][..], &["doctor"], &["generate", "bug-fix"], &["audit"]] {
        at_two_sizes(&format!("{}, 1,000 gates", args.join(" ")), &repos, |repo| {
            Job::chainward(repo, args).printing("")
        });
    }
    at_two_sizes("before a script with no run, 1,000 gates", &repos, |repo| {
        before(repo, &repo.session(), &Act::Shell("python report.py"))
    });
}

pub fn with_many_runs() {
    let repos = [10_000, 1_000].map(|count| {
        let repo = project().config(CONFIG).commit();
        add_past_runs(&repo, count);
        running(&repo, &Claude, "bug-fix");
        repo
    });
    for args in [&["status"][..], &["history"], &["history", "--json"]] {
        at_two_sizes(&format!("{}, 10,000 runs", args.join(" ")), &repos, |repo| {
            Job::chainward(repo, args).printing("bug-fix")
        });
    }
    for tool in ["status", "cm_bus_read"] {
        at_two_sizes(&format!("MCP start and {tool}"), &repos, |repo| mcp_call(repo, tool));
    }
    for repo in &repos {
        repo.run(["abort"]).succeeds();
    }
    at_two_sizes("status with no run unfinished", &repos, |repo| {
        Job::chainward(repo, &["status"]).printing("")
    });
}

/// A server's whole life: the greeting, one call and the end of its input.
fn mcp_call(repo: &Repo, tool: &str) -> Job {
    let client = json!({"name": "bench", "version": "1"});
    let hello = json!({"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": client});
    let messages = [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": tool}}),
    ];
    let input = lines(messages.len(), |number| messages[number].to_string());
    Job::chainward(repo, &["mcp"]).reading(&input).printing("bug-fix")
}
