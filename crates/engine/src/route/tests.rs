use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Evidence, Source, Step, Transition};

fn workflow(name: &str, priority: f64, triggers: impl IntoIterator<Item = Trigger>) -> Workflow {
    let triggers = triggers.into_iter().collect();
    Workflow { name: name.into(), priority, triggers, ..Workflow::default() }
}

fn own(name: &str, priority: f64, words: &str) -> Workflow {
    workflow(name, priority, words.split(", ").map(|it| Trigger::Words(it.into())))
}

/// These workflows, then one for each kind of task, named after it.
fn policy(mut workflows: Vec<Workflow>) -> Policy {
    use TaskKind::{Bug, Content, Feature, NewProject, Refactor, Review};
    workflows.extend([Bug, Feature, Refactor, Review, Content, NewProject].map(|kind| Workflow {
        source: Source::new("built-in/workflows.yaml", 1),
        ..workflow(&kind.to_string(), 0.0, [Trigger::Task(kind)])
    }));
    Policy { workflows: workflows.into(), ..Policy::default() }
}

/// `expected` is a workflow's name, with `?` for a suggestion, or `-` for chat.
#[track_caller]
fn check(policy: &Policy, expected: &str, prompts: &[&str]) {
    for prompt in prompts {
        let route = route(policy, prompt);
        let mark = if route.mode == Mode::Suggestion { "?" } else { "" };
        assert_eq!(
            format!("{}{mark}", route.workflow.as_deref().unwrap_or("-")),
            expected,
            "{prompt}"
        );
    }
}

#[test]
fn an_order_outweighs_what_it_mentions() {
    let policy = policy(Vec::new());
    check(&policy, "bug", &["fix the rounding bug", "fix the typo in the README", "fix the build"]);
    check(&policy, "bug", &["Fix the feature flag", "refactor to fix the leak", "fxi the parser"]);
    check(&policy, "bug", &["find the cause and fix it", "sửa lỗi đăng nhập", "修复登录错误"]);
    check(&policy, "feature", &["add a bug report form", "add payment flow and deploy it"]);
    check(&policy, "feature", &["build a blog post editor", "implement it all, then review it"]);
    check(&policy, "refactor", &["refactor the crash reporter", "rename getPrefix"]);
    check(&policy, "review", &["review the fix", "review the parser and fix what you find"]);
}

#[test]
fn questions_follow_ups_and_chores_start_nothing() {
    let policy = policy(Vec::new());
    check(&policy, "-", &["", "?", "why does it crash?", "how do I build and add the plugin?"]);
    check(&policy, "-", &["do not fix anything, only explain the design", "thanks, that fixed it"]);
    check(
        &policy,
        "-",
        &["commit the fix", "create a branch for the bug", "fix the merge conflicts"],
    );
    check(
        &policy,
        "-",
        &["still broken", "build it", "/review the diff", "add tests for the parser"],
    );
    check(
        &policy,
        "-",
        &["if the build fails, tell me", "the export is broken but don't fix it yet"],
    );
    check(&policy, "bug?", &["the export crashes. any idea why?"]);
}

#[test]
fn quoted_text_is_not_an_order() {
    let policy = policy(vec![own("hotfix", 0.0, "outage")]);
    check(&policy, "-", &["he said \"fix the outage\" again", "translate:\n```\nfix the bug\n```"]);
    check(&policy, "-", &["> fix the outage\nwho wrote this?"]);
}

#[test]
fn a_long_paste_is_read_at_both_ends() {
    let policy = policy(Vec::new());
    let paste = format!("```\n{}```", "add a row é\n".repeat(200_000));
    check(&policy, "bug", &[&format!("fix this\n{paste}"), &format!("{paste}\nfix this")]);
}

#[test]
fn own_words_match_whole_in_any_inflection() {
    let policy = policy(vec![own("mine", 0.0, "fix, clean up, retries, migrate, 发布")]);
    check(&policy, "mine", &["two fixes are due", "cleanup the code", "add a retry", "准备发布"]);
    check(&policy, "mine", &["the schema needs migrating"]);
    check(
        &policy,
        "-",
        &["update the prefix and the fixtures", "what needs fixing?", "push the fix"],
    );
}

#[test]
fn score_then_priority_then_order() {
    let policy =
        policy(vec![own("a", 1.0, "login, page"), own("b", 2.0, "login"), own("c", 2.0, "login")]);
    check(&policy, "b", &["fix the login"]);
    let route = route(&policy, "fix the login page");
    assert_eq!((route.score, route.matched), (2.0, vec!["login".into(), "page".into()]));
}

#[test]
fn a_workflow_may_claim_a_chore_a_pattern_or_a_kind() {
    let policy = policy(vec![
        own("release", 0.0, "deploy"),
        workflow("ticket", 0.0, [Trigger::Regex(r"proj-\d+".into())]),
        workflow("my-fix", 0.0, [Trigger::Task(TaskKind::Bug)]),
    ]);
    check(&policy, "release", &["deploy to staging"]);
    check(&policy, "ticket", &["implement PROJ-12"]);
    check(&policy, "my-fix", &["the app crashes on startup"]);
    check(&policy, "-", &["show me the deploy log", "what is PROJ-12?"]);
}

#[test]
fn the_default_takes_only_tasks_that_nothing_else_takes() {
    let mut policy = policy(vec![workflow("plain", 0.0, [])]);
    policy.default_workflow = Some("plain".into());
    check(&policy, "plain", &["update the logo"]);
    check(&policy, "bug", &["fix the logo"]);
    check(&policy, "-", &["hello", "where is the logo?", "commit the logo"]);
}

/// Steps end with `;`. An id is followed by `?` if the step is optional, and then by its instructions.
fn with_steps(name: &str, steps: &str) -> Workflow {
    let step = |text: &str| {
        let (id, instructions) = text.split_once('?').map_or((text, None), |it| (it.0, Some(it.1)));
        let (optional, instructions) = (instructions.is_some(), instructions.map(str::to_owned));
        Step { id: id.trim().into(), optional, instructions, ..Step::default() }
    };
    Workflow { steps: steps.split(';').map(step).collect(), ..workflow(name, 0.0, []) }
}

fn skipped(steps: &str, task: &str) -> String {
    plan(&Policy::default(), &with_steps("w", steps), task).skipped.join(" ")
}

#[test]
fn relevant_optional_steps_fill_three_places() {
    let steps = "work; a? Check the schema; b? Migrate the schema and its indexes; c? Rebuild indexes of the schema";
    assert_eq!(skipped(steps, "change the logo"), "a b c");
    assert_eq!(skipped(steps, "add indexes to the schema"), "a");
    assert_eq!(skipped(steps, "extend the schema"), "c");
}

#[test]
fn a_named_step_is_kept_past_the_limit() {
    let steps = "a; b; c; d; safe-deploy? Roll out the payment flow";
    assert_eq!(skipped(steps, "add a payment flow"), "safe-deploy");
    assert_eq!(skipped(steps, "add a deploy button"), "safe-deploy");
    assert_eq!(skipped(steps, "add a cart but don't deploy it"), "safe-deploy");
    assert_eq!(skipped(steps, "add a cart and deploy it"), "");
    assert_eq!(
        plan(&Policy::default(), &with_steps("w", steps), "").advisory.unwrap(),
        "w has 4 required steps. All of them run, but agents follow 3 or fewer best."
    );
}

#[test]
fn a_sub_workflow_takes_its_place_with_prefixed_ids() {
    let mut outer = with_steps("outer", "build; check");
    outer.steps[0].workflow = Some("inner".into());
    outer.steps[1].next.push(Transition { to: "build".into(), ..Transition::default() });
    let mut inner = with_steps("inner", "red; extra?; green");
    inner.steps[2].done.push(Evidence::Step("red".into()));
    inner.steps[2].workflow = Some("outer".into());
    let policy = policy(vec![outer, inner]);

    let Plan { workflow, skipped, .. } = plan(&policy, &policy.workflows[0], "");
    let ids: Vec<_> = workflow.steps.iter().map(|step| step.id.as_str()).collect();
    assert_eq!(ids, ["build/red", "build/extra", "build/green", "build", "check"]);
    assert_eq!(skipped, ["build/extra"]);
    assert_eq!(workflow.steps[2].done, [Evidence::Step("build/red".into())]);
    assert_eq!(workflow.steps[4].next[0].to, "build/red");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gets_a_route(
        prompt in r#"((fix|and|please|add|if|a|it|the|commit|to|i|want|need|is|修复|\PC{1,3})[ ,.?:'"`\n-]{0,2}){0,12}"#,
    ) {
        let route = route(&policy(vec![own("mine", 0.0, "it, --")]), &prompt);
        prop_assert_eq!(route.workflow.is_none(), route.mode == Mode::Chat);
    }
}

#[test]
fn a_relative_clause_is_no_question() {
    let policy = policy(Vec::new());
    check(&policy, "bug", &["the total comes to 4, which is wrong"]);
    check(&policy, "-", &["there are two totals, which is wrong?"]);
}

#[test]
fn a_fix_that_no_test_could_show_is_a_refactoring() {
    let policy = policy(Vec::new());
    check(&policy, "refactor", &["fix the lint errors", "fix the clippy warnings in the parser"]);
    check(&policy, "refactor", &["fix the typo in the docstring of total", "fix the mypy errors"]);
    check(&policy, "bug", &["fix the lint command", "fix the typo in the comment form"]);
    check(&policy, "bug", &["fix the formatting of dates", "fix the crash and the lint errors"]);
}
