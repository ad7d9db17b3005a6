//! What a skill says.

use std::collections::BTreeSet;

use insta::assert_snapshot;

use super::{AWKWARD, SHIP, SHIP_SKILL, full_project};
use crate::support::Repo;
use crate::validate::example_chains;

fn page(repo: &Repo, source: &str, language: &str) -> String {
    repo.run(["generate", source, "out", "--language", language, "--force"]).succeeds();
    repo.read("out/SKILL.md")
}

/// The text from a heading up to the next of its rank.
fn section(page: &str, heading: &str) -> String {
    let start = page.find(&format!("## {heading}")).unwrap();
    page[start..].split("\n## ").next().unwrap().to_owned()
}

#[test]
fn in_english_and_in_chinese() {
    let [_, comet, ..] = example_chains();
    assert_snapshot!("en", page(&Repo::new(), comet.to_str().unwrap(), "en"));
    assert_snapshot!("zh-CN", page(&Repo::new(), comet.to_str().unwrap(), "zh-CN"));
}

#[test]
fn both_languages_name_the_same_commands_and_conditions() {
    let repo = full_project();
    let chains = example_chains();
    let files = chains.iter().map(|path| path.to_str().unwrap());
    for source in files.chain(["schema-change", "release", "documented-feature", "bug-fix"]) {
        let spans = |language| {
            let page = page(&repo, source, language);
            let mut spans: Vec<_> = page.split('`').skip(1).step_by(2).map(str::to_owned).collect();
            spans.sort();
            spans
        };
        assert_eq!(spans("en"), spans("zh-CN"), "{source}");
    }
}

#[test]
fn every_command_and_option_that_a_skill_names_exists() {
    let (repo, [_, comet, presets, _]) = (Repo::new(), example_chains());
    let pages = [comet, presets].map(|path| page(&repo, path.to_str().unwrap(), "en")).concat();
    let commands: BTreeSet<_> =
        pages.split('`').filter_map(|it| it.strip_prefix("chainward ")).collect();
    assert!(commands.len() > 12);
    for command in commands {
        let verbs = if command.starts_with("bus write") { 2 } else { 1 };
        let help = repo.run(command.split(' ').take(verbs).chain(["--help"])).succeeds().stdout;
        for option in command.split(' ').filter(|word| word.starts_with("--")) {
            assert!(help.contains(option), "{command}");
        }
    }
}

#[test]
fn presets() {
    let [_, _, presets, _] = example_chains();
    assert_snapshot!(section(&page(&Repo::new(), presets.to_str().unwrap(), "en"), "Presets"), @r#"
    ## Presets

    A preset is a shorter way through. Use one only where its condition holds or the user asks for it.

    - `chainward start preset-workflow "TASK" --preset hotfix` skips `design`, when `user_intent == 'hotfix' && file_count < 3`.
    - `chainward start preset-workflow "TASK" --preset tweak` skips `design`, `review`, when `user_intent == 'tweak' && file_count < 5`.
    - On `scope_grew` (`file_count > 3 || cross_module_change`), go from `hotfix` to `full` with `chainward escalate`. The user confirms it.
    - On `needs_a_design`, go from `tweak` to `full` with `chainward escalate`. The user confirms it.
    "#);
}

#[test]
fn every_kind_of_gate_and_evidence() {
    let repo = Repo::new().config(
        "workflows: {w: {steps: {id: a}, finish: {tests: pass}, checks: {tidy: {command: lint}}, gates: [
           {write: [docs, '!NEWS.md'], until: [{skill: s}, {read: R.md}], reason: Read first.},
           {read: keys/**, action: ask},
           {run: terraform apply, until: [{command: plan, exit_code: 2}, {approval: the plan}]},
           {run: rm, piped_from: find},
           {tool: mcp__*, action: warn, until: [{step: a}, {capability: tidy}, {if: 'a || b'}]},
           {intent: [commit, push], until: [{file: A.md, contains: x}, {isolation: worktree}]}]}}",
    );
    assert_snapshot!(section(&page(&repo, "w", "en"), "Gates"), @r#"
    ## Gates

    - Refused until the skill `s` is loaded and `R.md` is read: writing `docs` files, but not writing `NEWS.md`. Read first.
    - Put to the user: reading `keys/**`.
    - Refused until `plan` exits with 2 and the user approves "the plan": running `terraform apply`.
    - Refused: running `rm` in some forms.
    - Warned about until the step `a` is done and `tidy` holds and `a || b` is true: calling `mcp__*`.
    - Refused until `A.md` exists and contains `x` and the work is in its own worktree: `commit` or `push`.
    "#);
    assert_snapshot!(section(&page(&repo, "w", "zh-CN"), "门禁"), @"
    ## 门禁

    - 拒绝（直到已加载技能 `s`，且已读取 `R.md`）：写入 `docs` 类文件，但不包括写入 `NEWS.md`。Read first.
    - 询问用户：读取 `keys/**`。
    - 拒绝（直到`plan` 的退出码为 2，且用户批准“the plan”）：运行 `terraform apply`。
    - 拒绝：运行 `rm` 的某些形式。
    - 警告（直到阶段 `a` 已完成，且`tidy` 成立，且`a || b` 为真）：调用 `mcp__*`。
    - 拒绝（直到`A.md` 存在且包含 `x`，且工作位于独立工作树）：`commit` 或 `push`。
    ");
}

#[test]
fn a_step_that_runs_another_workflow_is_spelled_out() {
    assert_snapshot!(section(&page(&full_project(), "release", "en"), "Steps").split("\n###").next().unwrap(), @"
    ## Steps

    | Step | Skill | Ends when |
    |---|---|---|
    | review/code-review | code-review | you advance |
    | review/quality-gate | quality-gate | the tests pass |
    | review/safe-deploy | safe-deploy | you advance |
    | review |  | the step `review/safe-deploy` is done |
    | notes |  | `CHANGELOG.md` is changed and the user answers |
    | tag |  | you advance |
    ");
}

#[test]
fn users_text_stays_text() {
    let page = page(&Repo::new().file("chain.yaml", AWKWARD), "chain.yaml", "en");
    let parts = [
        page.split("\nchainward keeps").next().unwrap(),
        &section(&page, "Steps"),
        &section(&page, "Decisions"),
    ];
    assert_snapshot!(parts.join("\n"), @r#"
    ---
    name: it-s-a-b-touch-x-y-b699cb
    description: "Use when: \"a\" # b --\u002d name: c"
    ---

    # it's: a "b" \| \$(touch x) \`y\`

    ## Steps

    | Step | Skill | Ends when |
    |---|---|---|
    | a\|b (\<b>\*c\*\</b> \# d) | p:q\|r | ` a \| b ! ` exits with 0 and you claim "it's \$1" and the user answers |

    ### 1. a\|b: \<b>\*c\*\</b> \# d

    1\. !\`touch x\` \[e\](f) \$ARGUMENTS \@g

    - Skill: `p:q|r`
    - Claim only what is true: `chainward advance "SUMMARY" --claim $'it\'s \x241'`
    - The run ends here.

    ## Decisions

    These are the user's to make. Put the question and its options to them, and wait until they send one of the commands.

    - At `a|b`: 是否_继续\_?
      - `chainward answer 'yes, go'`
      - `chainward answer $'\x60no\x60'`
    "#);
    assert!(!page.contains("!`"));
}

#[cfg(unix)]
#[test]
fn the_printed_command_and_the_scripts_drive_the_run() {
    let repo = Repo::new().file("chain.yaml", AWKWARD);
    let output = repo.run(["generate", "chain.yaml", "out", "--scripts", "--json"]).json();
    let script = |at: usize, args: &[&str]| {
        let path = repo.path(output["files"][at]["path"].as_str().unwrap());
        repo.output(repo.command(path).args(args), "")
    };
    let name = "it's: a \"b\" | $(touch x)\n`y`";
    assert_eq!(script(1, &["start", "a task", "--json"]).succeeds().json()["workflow"], name);
    script(1, &[]).succeeds().prints("a|b");
    script(2, &[]).fails("a | b !");
    script(3, &[]).succeeds().prints("a|b");
    script(1, &["abort"]).succeeds();

    let page = repo.read("out/SKILL.md");
    let start = page.split('`').find(|span| span.starts_with("chainward start")).unwrap();
    let started = repo.output(repo.command("bash").args(["-c", &format!("{start} --json")]), "");
    assert_eq!(started.succeeds().json()["workflow"], name);
    assert!(!repo.path("x").exists());
}

#[test]
fn a_template_is_replaced_whole_or_block_by_block() {
    let blocks = "{% extends 'built-in/skill.md.j2' %}\r\n\
        {% block errors %}Ask in the channel for {{ workflow.name }}.\r\n{% endblock %}";
    let repo = Repo::new()
        .file("chain.yaml", SHIP)
        .file("chains/templates/skill.md.j2", blocks)
        .file("chains/templates/state-router.j2", "{{ workflow.steps | length }} steps\n");
    repo.run(["generate", "ship"]).succeeds();
    let page = repo.read(SHIP_SKILL);
    assert!(page.starts_with("---\nname: ship\n"), "{page}");
    assert!(page.contains("\n2 steps\n") && page.contains("\nAsk in the channel for ship.\n"));
    assert!(!page.contains("### 1.") && !page.contains("goes wrong"));
}

#[test]
fn a_printed_template_gives_the_same_skill() {
    let repo = Repo::new().file("chain.yaml", SHIP);
    repo.run(["generate", "ship"]).succeeds();
    repo.write(
        "mine/skill.md.j2",
        repo.run(["generate", "--print-template", "skill.md.j2"]).stdout,
    );
    repo.run(["generate", "--check", "--templates", "mine"]).succeeds();
}

#[test]
fn a_mistake_in_a_template_is_placed() {
    let repo = Repo::new().file("chains/templates/skill.md.j2", "a\n{{ workflow.nme }}");
    repo.run(["generate", "bug-fix"]).fails("skill.md.j2:2");
    repo.run(["generate", "bug-fix", "--templates", "gone"]).exits(2).prints("is not a folder");
}
