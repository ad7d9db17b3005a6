//! `chainward report`.

use insta::assert_snapshot;
use regex_lite::Regex;
use serde_json::json;

use crate::evidence::shops::CARGO;
use crate::support::Repo;

const LOOP: &str = "
workflows:
  w:
    steps:
      - {id: draft}
      - {id: spike, optional: true, keywords: [spike]}
      - {id: review, next: [{if: \"verdict == 'bad'\", to: draft}, {if: \"verdict == 'worse'\", to: scrap}, {to: ship}]}
      - {id: scrap, end: true}
      - {id: ship, done: {file: shipped.txt}}
";

fn markdown(repo: &Repo) -> String {
    let text = repo.run(["report", "--format", "markdown"]).succeeds().stdout;
    let varying = Regex::new(r"run [0-9a-f]{8}, (\w+), \d+ \w+").unwrap();
    varying.replace(&text, "run [ID], $1, [TIME]").into_owned()
}

/// A run that went round its loop once, and now stands at `ship`.
fn looped() -> Repo {
    let repo = Repo::new().config(LOOP).commit();
    repo.run(["start", "w"]).succeeds();
    let session = repo.session();
    for verdict in ["verdict=bad", "verdict=good"] {
        session.bash("chainward advance").succeeds();
        session.bash(&format!("chainward set {verdict} && chainward advance")).succeeds();
    }
    repo
}

#[test]
fn a_fixed_bug_is_told_from_the_history() {
    let agent = CARGO.asked();
    agent.fix().refused("no test has failed");
    agent.add(&CARGO.red());
    agent.sees_failure();
    agent.fix().passes();
    agent.write("NOTES.md", "Halves round up.").passes();
    agent.change(&CARGO.green(), "");
    agent.sees_pass();
    agent.stop().notifies("is complete");
    let id = agent.status()["id"].as_str().unwrap().to_owned();
    agent.run(["start", "refactor"]).succeeds();

    let report = agent.run(["report", &id[..6], "--json"]).succeeds().json();
    let tests = json!([{"id": "rounds", "role": "red", "passed": true, "excused": false}]);
    assert_eq!((&report["state"], &report["tests"]), (&json!("completed"), &tests));
    assert_eq!(
        report["files"][0],
        json!({"path": "NOTES.md", "change": "added", "steps": ["tdd"]})
    );
    assert_eq!(report["timeline"][2]["text"], "refused Edit `src/lib.rs`");
    assert_eq!(report["timeline"][2]["rule"], "built-in/workflows.yaml:7");
    let page = agent.run(["report", &id]).succeeds();
    page.prints("failed, then passed").prints("<li>Tests removed: tests");
}

#[test]
fn markdown_is_a_short_block() {
    let repo = looped();
    repo.run(["pause", "5m"]).succeeds();
    assert_snapshot!(markdown(&repo), @"
    ### w: running

    | Step | State | Basis | Evidence |
    |---|---|---|---|
    | draft ×2 | done | claimed |  |
    | spike | skipped |  |  |
    | review ×2 | done | claimed |  |
    | scrap | pending |  |  |
    | ship | running |  | shipped.txt exists |

    - **Missing:** shipped.txt does not exist
    - **A person:** approved: a pause of 5 minutes
    - **Calls stopped:** 0

    <sub>chainward run [ID], strict, [TIME]. Observed: chainward saw it. Approved: a person said so. Claimed: only the agent said so.</sub>
    ");
}

#[test]
fn the_picture_marks_the_path_taken() {
    let page = looped().run(["report"]).succeeds().stdout;
    let found = |pattern| -> Vec<_> {
        let pattern = Regex::new(pattern).unwrap();
        pattern.captures_iter(&page).map(|it| it[1].to_owned()).collect()
    };
    let steps = ["done", "skipped", "done", "pending", "current running"];
    assert_eq!(found(r#"<g class="step ([^"]*)""#), steps);
    // From draft to spike and on to review; then from review to scrap, to draft and to ship.
    let arrows = ["taken", "taken", "", "taken", "taken"];
    assert_eq!(found(r#"\n<path (?:class=")?(taken|)"#), arrows);
    assert_eq!(found(r">(×\d)</text>"), ["×2", "×2"]);
}

#[test]
fn text_stays_text() {
    const TEXT: &str = "</svg><script>*a*|`b`\u{202e}";
    let step = json!({"id": "s", "name": TEXT, "done": [{"command": TEXT}, {"approval": TEXT}]});
    let config = json!({"workflows": {"w": {"steps": [{"id": TEXT}, step]}}});
    let repo = Repo::new().config(&config.to_string()).commit();
    repo.run(["start", "w", TEXT]).succeeds();
    let session = repo.session();
    session.write("<script>.txt", "text").passes();
    session.judge("echo '<script>' > chainward.yaml").refused("approval");
    session.run(["advance", TEXT]).succeeds();
    session.run(["blocked", TEXT]).succeeds();

    let page = repo.run(["report"]).succeeds().stdout;
    assert!(page.contains("&lt;script&gt;*a*|`b`\\u{202e}</h1>"), "{page}");
    assert!(!page.contains("<script") && !page.contains('\u{202e}'));
    assert_eq!(page.matches("</svg>").count(), 1);
    let block = markdown(&repo);
    let escaped = r"\</svg>\<script>\*a\*\|\`b\`\u{202e}";
    assert!(block.starts_with(&format!("### w: blocked\n\n{escaped}\n")), "{block}");
    assert!(block.contains(&format!("\n| {escaped} | done | claimed |  |\n")), "{block}");
    assert!(block.contains(&format!("\n- **Blocked:** {escaped}\n")), "{block}");
}

#[test]
fn the_page_fetches_nothing() {
    let page = looped().run(["report"]).succeeds().prints("default-src 'none'").stdout;
    let outside = Regex::new(r#"src=|href="[^#]|url\([^#]|@import"#).unwrap();
    assert_eq!(outside.find(&page).map(|it| it.as_str()), None);
}

#[test]
fn the_file_name_chooses_the_format() {
    let repo = looped();
    repo.run(["report", "--out", "out/pr.md"]).succeeds().prints("Wrote ");
    repo.run(["report", "--out", "out/run.html", "--json"]).succeeds().prints("\"path\"");
    assert!(repo.read("out/pr.md").starts_with("### w: running\n"));
    assert!(repo.read("out/run.html").starts_with("<!doctype html>\n"));
    repo.run(["report", "--out", "out"]).fails("cannot write ");
}

#[test]
fn its_file_meets_the_gates() {
    let session = looped().session();
    session.judge("chainward report --out report.html").passes();
    session.judge("chainward report --out chainward.yaml").refused("writing chainward.yaml");
}

#[test]
fn it_needs_a_run() {
    let repo = Repo::new().config("");
    repo.run(["report"]).fails("no run has started here yet");
    repo.run(["report", "abc"]).fails("no run has the id `abc`");
}
