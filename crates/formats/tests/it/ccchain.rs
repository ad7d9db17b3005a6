//! What is wrong or idle in a `.ccchain.conf`. Its verdicts are tested through the binary.

use std::time::{Duration, Instant};

use chainward_formats::{Inputs, compile};
use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::config::file;

#[track_caller]
fn problems(text: &str, expected: &[&str]) {
    let found = file(".ccchain.conf", text).problems().replace(" .ccchain.conf:", " ");
    assert_eq!(found.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_sound_file_has_no_problems() {
    let text = "
        settings:
          fallback: allow # a comment
          workspace: ., ~/notes
        template base
          |,>>
            allow head, tail
        preToolUse
          ask rm \"Sure?\"
            unattended: allow
        allow find
        \tnext: base
        \targs:
        \t\t\"a:b\\\\d\": deny \"No\"
        \tscope:
        \t\toutside-write: deny";
    problems(text, &[]);
}

#[test]
fn every_mistake_is_reported_with_its_line() {
    let text = "
        alow ls
        allow cat \"open
        allow git
          args:
            (push: ask
          next: missing
          unattended: deny
        settings:
          fallback: maybe
          fallbak: ask
          max_context_depth: two";
    problems(
        text,
        &[
            "error: 1: unknown word `alow` (did you mean `allow`?)",
            "error: 2: a string on this line has no closing `\"`",
            "error: 5: invalid regular expression `(push`: found open group without closing ')'",
            "error: 6: unknown template `missing`",
            "error: 7: `unattended:` belongs to an `ask` rule",
            "error: 9: unknown value `maybe` (expected one of: allow, hint, warn, ask, deny)",
            "error: 10: unknown setting `fallbak` (did you mean `fallback`?)",
            "error: 11: expected a whole number, found `two`",
        ],
    );
}

#[test]
fn templates_in_a_circle_are_errors() {
    let help = "(`next:` and `extends:` may reach up to 64 templates)";
    problems(
        "template a\n  extends: b\ntemplate b\n  next: a\ntemplate a",
        &[
            &format!("error: 1: the template `a` leads in a circle {help}"),
            &format!("error: 3: the template `b` leads in a circle {help}"),
            "error: 5: a second template named `a`",
        ],
    );
}

#[test]
fn lines_that_do_nothing_are_warnings() {
    let text = "
        allow rm
        deny rm -rf, exec
          mode: block
          args:
            -i: block
          exec:
            allow ls
              args:
                -l: deny
          scope:
            inside: allow
        postToolUse
          deny curl
        template spare
          args:
            x: deny";
    problems(
        text,
        &[
            "warning: 1: this rule for `rm` does nothing (the one on line 2 takes its place)",
            "warning: 2: `-rf` is read as a program, not as an argument \
             (the rule covers every use of the program; match arguments under `args:`)",
            "warning: 2: `exec` cannot name a program here, and is left out",
            "warning: 3: `mode:` has no effect",
            "warning: 5: this line is not `PATTERN: ACTION`, and is left out",
            "warning: 8: a block under a pipe or exec rule is never applied",
            "warning: 11: `scope:` does nothing on its own (set `workspace` under `settings`)",
            "warning: 12: rules under `postToolUse` are never applied",
            "warning: 14: nothing uses the template `spare`",
            "warning: 15: `args:` in a template is never applied",
        ],
    );
}

/// `CHAINWARD_FUZZ_SECONDS` lengthens the search.
#[test]
fn a_scrambled_file_never_panics() {
    let seconds = std::env::var("CHAINWARD_FUZZ_SECONDS").map_or(0, |it| it.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let pieces = vec![
        "allow ", "ask ", "deny ", "template a", "template b", "settings:", "preToolUse",
        "next: a", "extends: b", "exec:", "args:", "scope:", "outside", "workspace: ",
        "unattended: ", "max_context_depth ", "message", "rm", "Read", "|", ">>", ",", ":", "\"",
        "\\", "#", "(", "é", "-1", " ", "\n", "\n", "\n  ", "\n  ", "\n\t", "\n      ", "\r",
    ];
    let texts = vec(select(pieces), 0..40).prop_map(|pieces| pieces.concat());
    let mut runner = TestRunner::deterministic();
    for _ in (0..).take_while(|round| *round < 40 || Instant::now() < end) {
        let text = texts.new_tree(&mut runner).unwrap().current();
        let config = Inputs::from_texts([(".ccchain.conf", text.as_str())]);
        assert!(std::panic::catch_unwind(|| compile(&config)).is_ok(), "{text:?}");
    }
}
