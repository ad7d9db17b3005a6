//! What the agent is told when its context is new or its step changes, and that it is told no more.

use serde_json::json;

use super::{id, project};
use crate::support::{Claude, Codex, Dialect, Gemini, Moment, Repo, Session};

fn at_build(repo: &Repo, dialect: &'static dyn Dialect) -> Session {
    let session = repo.session_of(dialect);
    session.prompt("rollout of cards");
    session.write("tasks.md", "1. print\n").passes();
    session.bash("chainward advance 'Three tasks' --output-path tasks.md").succeeds();
    session
}

#[test]
fn a_resumed_or_compacted_session_hears_the_run_the_step_the_gates_and_the_summaries() {
    let by_hand = "`test -f built.txt` at the root, just as it is";
    for (dialect, check) in [(&Claude as &dyn Dialect, by_hand), (&Codex, "`chainward verify`")] {
        let repo = project();
        let session = at_build(&repo, dialect);
        let briefing = format!(
            "chainward: release run {} (\"rollout of cards\"), step 2 of 4: build.\n\
             Do the tasks.\n\
             Terms: model: sonnet.\n\
             Closed: commit until the step build is done.\n\
             Earlier: plan: Three tasks (tasks.md).\n\
             Next: run {check}.",
            id(&session.status())
        );
        assert_eq!(session.send(&Moment::Start("compact")).message, briefing);
        assert_eq!(session.send(&Moment::Start("resume")).message, briefing);
    }
}

#[test]
fn a_new_session_is_offered_the_run_and_a_cleared_one_keeps_it() {
    let repo = project();
    let run = id(&at_build(&repo, &Claude).status());
    repo.session()
        .start()
        .says(&format!("{run} (release at build"))
        .says("Three tasks")
        .says("resume");
    repo.session().send(&Moment::Start("clear")).says("step 2 of 4: build").says("Three tasks");
}

#[test]
fn entering_a_step_is_told_once_and_other_calls_hear_nothing() {
    // Codex does not tell a hook how a command ended.
    for dialect in [&Claude as &dyn Dialect, &Gemini] {
        let repo = project();
        repo.session_of(dialect).start().silent();
        let session = at_build(&repo, dialect);
        session.read("README.md").silent();
        session.write("built.txt", "").silent();
        session.bash("ls; chainward bus write build --summary printed").silent();
        session.prompt("carry on").silent();

        session.bash("test -f built.txt").says("step 3 of 4: review").says("build: printed");
        session.bash("test -f built.txt").silent();
    }
}

#[test]
fn a_step_that_sends_the_work_back_says_why() {
    let repo = project();
    let session = at_build(&repo, &Claude);
    session.write("built.txt", "");
    session.bash("chainward advance && chainward set verdict=fail").succeeds();
    session.bash("chainward advance 'the total is wrong'").succeeds();
    session.compact().says("step 2 of 4: build").says("review: the total is wrong");
}

const SCRIPTS: [&str; 10] = [
    "we read the code and then wrote down what it has to do ",
    "Refactored `OrderService::applyDiscount()` in src/api/v2/orders.ts (#4821); ",
    "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
    "完成了购物车折扣的计算逻辑，并补充了边界条件的测试。",
    "Исправлено округление итоговой суммы заказа ",
    "đã sửa lỗi làm tròn và thêm kiểm thử ",
    "கூடையின் மொத்தத் தொகை சரிசெய்யப்பட்டது ",
    "διορθώθηκε η στρογγυλοποίηση του συνόλου ",
    "장바구니 합계의 반올림을 고쳤습니다 ",
    "🧪🚀🪲🛠️",
];

/// What a compacted session and a new one hear of a run whose every text is this one, many times.
fn crowded(text: &str) -> [String; 2] {
    let (long, name) = (text.repeat(40), text.repeat(2).trim().to_owned());
    let step = |number| json!({"id": format!("{number}{name}"), "instructions": long});
    let mut steps: Vec<_> = (0..7).map(step).collect();
    steps[6]["done"] = json!({"command": format!("test -f '{long}'")});
    let gate = json!({"write": format!("docs/{name}"), "until": {"approval": long}});
    let config = json!({"workflows": {"crowded": {"steps": steps, "gates": [gate]}}});
    let repo = Repo::new().config(&config.to_string()).commit();
    let session = repo.session();
    session.run(["start", "crowded", &long]).succeeds();
    for number in 0..6 {
        session.run(["advance", &format!("n{number} {long}"), "--output-path", &name]).succeeds();
    }
    [session.compact().message, repo.session().start().message]
}

#[test]
fn a_briefing_stays_short_and_keeps_the_latest_summary() {
    for text in SCRIPTS {
        let [briefing, offer] = crowded(text);
        for part in ["step 7 of 7", "\nClosed: ", ": n5 ", "\nNext: ", "`chainward handoff`"] {
            assert!(briefing.contains(part), "no {part:?} in:\n{briefing}");
        }
        assert!(offer.contains(": n5 "), "{offer}");
        // Only plain English comes near four bytes to a token.
        let most = if text == SCRIPTS[0] { 1100 } else { 800 };
        assert!(briefing.len() <= most && offer.len() <= most, "{briefing}\n{offer}");
    }
}

#[test]
#[ignore = "needs the tokenizers: see .ci/install-sdks"]
fn a_briefing_is_under_300_tokens() {
    let script = "const claude = require('@anthropic-ai/tokenizer').getTokenizer();
        const openai = require('js-tiktoken').getEncoding('o200k_base');
        const texts = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        console.log(JSON.stringify(texts.map(it => [claude, openai].map(by => by.encode(it).length))));";
    let texts = SCRIPTS.map(crowded).concat();
    let counts = Repo::new().node(script, json!(texts).to_string()).succeeds().json();
    println!("{counts}");
    let counts: Vec<[u64; 2]> = serde_json::from_value(counts).unwrap();
    assert_eq!(counts.len(), texts.len());
    for (text, counts) in texts.iter().zip(counts) {
        assert!(counts.iter().all(|count| *count < 300), "{counts:?} tokens:\n{text}");
    }
}
