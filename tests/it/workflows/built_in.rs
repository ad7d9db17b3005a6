//! Each built-in workflow, from a prompt to its end, with and without its optional steps.

use insta::assert_snapshot;

use super::{Walk, project};
use crate::support::Repo;

#[test]
fn bug_fix() {
    let session = project("").session();
    session.prompt("fix the rounding bug").says("bug-fix");
    session.write("src/round.sh", "true\n").refused("test");
    session.red("round");
    session.judge("git commit -am fix").refused("");
    session.stop().refused("not finished");
    session.green("round");
    session.judge("git commit -am fix").passes();
    session.stop().passes().notifies("complete");
    assert_snapshot!(session.trail(), @"completed: debugging=claimed tdd=observed quality-gate=observed");
}

#[test]
fn an_installed_skill_has_to_be_loaded() {
    let session = project("").skill("cm-tdd").commit().session();
    session.prompt("fix the rounding bug");
    session.red("round");
    session.green("round");
    session.stop().refused("cm-tdd");
    session.skill("cm-tdd").passes();
    session.stop().passes().notifies("complete");
}

#[test]
fn feature_development() {
    let session = project("").session();
    session.prompt("add a cart").says("planning");
    session.write("src/cart.sh", "true\n").refused("test");
    session.red("cart");
    session.green("cart");
    session.stop().passes();
    assert_snapshot!(session.trail(), @"completed: brainstorm-idea=skipped planning=claimed tdd=observed execution=observed quality-gate=observed safe-deploy=skipped");
}

#[test]
fn feature_development_with_its_optional_steps() {
    let session = project("").session();
    session.prompt("brainstorm approaches, then add a cart and deploy it").says("brainstorm-idea");
    session.order("advance 'kept it in the session'");
    session.red("cart");
    session.judge("npm publish").refused("");
    session.green("cart");
    session.judge("npm publish").passes();
    session.stop().refused("safe-deploy");
    session.order("advance deployed");
    assert_snapshot!(session.trail(), @"completed: brainstorm-idea=claimed planning=claimed tdd=observed execution=observed quality-gate=observed safe-deploy=claimed");
}

#[test]
fn the_agent_may_skip_an_optional_step_and_no_other() {
    let session = project("").session();
    session.prompt("brainstorm approaches, then add a cart");
    session.order("skip");
    session.bash("chainward skip").refused("Only a person");
    assert_snapshot!(session.trail(), @"running: brainstorm-idea=skipped [planning] tdd execution quality-gate safe-deploy=skipped");
}

#[test]
fn refactor() {
    let session = project("").session();
    session.prompt("refactor the base module").says("refactor");
    session.write("src/base.sh", ": simpler\n").passes();
    session.judge("git commit -am tidy").refused("");
    session.stop().refused("not finished");
    session.order("verify");
    session.stop().passes();
    assert_snapshot!(session.trail(), @"completed: restructure=claimed quality-gate=observed");
}

#[test]
fn a_review_that_changes_nothing_may_end_at_any_time() {
    let session = project("").session();
    session.prompt("review my changes").says("code-review");
    session.judge("git push").refused("");
    session.stop().silent();
    session.order("advance 'no findings'");
    session.order("advance");
    assert_snapshot!(session.trail(), @"completed: code-review=claimed quality-gate=observed safe-deploy=skipped");
}

#[test]
fn code_review_with_a_deployment() {
    let session = project("").session();
    session.order("start cm-code-review 'review the branch and ship it'");
    session.order("advance 'no findings'");
    session.order("verify");
    session.judge("git push").passes();
    session.order("advance shipped");
    assert_snapshot!(session.trail(), @"completed: code-review=claimed quality-gate=observed safe-deploy=claimed");
}

#[test]
fn new_project_asks_for_no_tests_without_a_runner() {
    let session = Repo::new().config("").commit().session();
    session.prompt("scaffold a new website").says("new-project");
    session.write("app.js", "console.log(1)\n").passes();
    session.judge("git commit -am start").passes();
    session.stop().passes();
    assert_snapshot!(session.trail(), @"completed: project-bootstrap=observed planning=claimed tdd=claimed execution=claimed quality-gate=claimed safe-deploy=skipped");
}

#[test]
fn new_project_with_a_runner_and_a_deployment() {
    let session = project("").session();
    session.prompt("scaffold a new website and deploy it").says("new-project");
    session.write("src/app.sh", "true\n").passes();
    session.judge("npm publish").refused("");
    session.red("page");
    session.green("page");
    session.order("advance deployed");
    assert_snapshot!(session.trail(), @"completed: project-bootstrap=observed planning=claimed tdd=claimed execution=observed quality-gate=observed safe-deploy=claimed");
}

#[test]
fn content_launch() {
    let session = project("").session().attended();
    session.prompt("write a blog post about the cart").says("content-launch");
    session.write("blog/cart.md", "# The cart\n").passes();
    session.judge("npm publish").asks("A person reads the content");
    session.stop().passes();
    assert_snapshot!(session.trail(), @"completed: content-factory=observed ads-tracker=skipped cro-methodology=skipped");
}

#[test]
fn content_launch_with_its_optional_steps() {
    let session = project("").session();
    session.prompt("write a launch campaign with utm tracking and a conversion funnel");
    session.write("launch.md", "# Launch\n").passes();
    session.order("advance tagged");
    session.order("advance 'one variant'");
    assert_snapshot!(session.trail(), @"completed: content-factory=observed ads-tracker=claimed cro-methodology=claimed");
}
