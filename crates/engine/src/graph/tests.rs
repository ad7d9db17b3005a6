use super::*;
use crate::{Evidence, Skill, TestGoal, Transition, resolve};

fn step(id: &str) -> Step {
    Step { id: id.into(), ..Step::default() }
}

fn to(id: &str, when: Option<&str>) -> Transition {
    Transition { to: id.into(), when: when.map(Into::into), ..Transition::default() }
}

/// A loop whose name, first step and condition are all `text`.
fn looping(text: &str) -> Graph {
    let steps = vec![
        Step { done: vec![Evidence::Tests(TestGoal::Pass)], ..step(text) },
        Step { next: vec![to(text, Some(text)), to("end", None)], ..step("review") },
        Step { optional: true, ..step("end") },
    ];
    Graph::of_steps(&Workflow { name: text.into(), steps, ..Workflow::default() }, Some("review"))
}

#[test]
fn text_marks_the_current_step() {
    let expected = "\
work
  work
    until the tests pass
    -> review
> review (current)
    work -> work
    otherwise -> end
  end (optional)
    -> end
";
    assert_eq!(looping("work").text(), expected);
}

#[test]
fn mermaid_numbers_its_nodes_so_that_any_id_will_do() {
    let expected = r#"graph TD
  s0["my-work<br/>until the tests pass"]
  s1["review"]
  class s1 current
  classDef current fill:#ffe08a,color:#000
  s2(["end"])
  style s2 stroke-dasharray:4 3
  s0 --> s1
  s1 -->|"my-work"| s0
  s1 -->|"otherwise"| s2
"#;
    assert_eq!(looping("my-work").mermaid(), expected);
}

#[test]
fn text_stays_text() {
    let graph = looping("\"<b>\n&\u{1b}\\");
    let thrice = |picture: String, text: &str| picture.matches(text).count() == 3;
    assert!(graph.text().starts_with("\"<b> & \\\n"));
    assert_eq!(graph.mermaid().matches("#34;#60;b#62; #38; #92;").count(), 2);
    assert!(thrice(graph.dot(), r#"\"<b> &amp; \\"#));
    assert!(thrice(graph.plantuml(), "<U+0022><U+003C>b<U+003E> <U+0026> <U+005C>"));
    assert!(thrice(graph.svg(), "\"&lt;b&gt; &amp; \\<"));
}

#[test]
fn capabilities_point_at_what_builds_on_them() {
    let names = |name: &str| vec![name.to_owned()];
    let writer = Skill {
        name: "writer".into(),
        provides: names("docs"),
        requires: names("test_green"),
        ..Skill::default()
    };
    let graph = Graph::of_capabilities("w", &resolve(&names("docs"), &[writer]).resolution);
    assert_eq!(graph.text(), "w\n  test_green\n    -> docs\n  docs\n    from writer\n");
}
