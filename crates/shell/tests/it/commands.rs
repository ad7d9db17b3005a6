//! Which commands a text runs.

use crate::show::{check, commands, script};

#[test]
fn structure_hides_nothing() {
    check(
        commands,
        &[
            ("a; b && c || d & e | f |& g\nh", "a, b, c, d, e, f, g, h"),
            ("(a; { b; }); ! c; time d", "a, b, c, d"),
            ("if a; then b; elif c; then d; else e; fi", "a, c, b, d, e"),
            ("while a; do b; done; until c; do d; done", "a, b, c, d"),
            ("case $(a) in x) b;; *) c;; esac", "a, b, c"),
            ("for ((i = $(a); i < 2; i++)); do b; done", "a, b"),
            ("f() { a \"$1\"; }; f x; f y", "a x, a y"),
            ("function never { a; }", "a"),
            ("trap 'a' EXIT; b", "b, trap > a"),
            ("a # b; c", "a"),
            ("a \\\n  b", "a b"),
        ],
    );
}

#[test]
fn substitutions_run_wherever_they_stand() {
    check(
        commands,
        &[
            ("x=$(a) y=`b`", "a, b"),
            ("export x=\"${y:-$(a)}\"", "a"),
            ("[[ -n $(a) ]]; (( $(b) )); : $((1 + $(c)))", "a, b, c"),
            (": <(a) >(b) > \"$(c)\"", "c, a, b"),
            (": <<E\n$(a) `b`\nE", "a, b"),
            (": <<-E\n\t$(a)\n\tE", "a"),
            (": <<'E'\n$(a)\nE", ""),
            (": '$(a)' \"\\$(b)\"", ""),
            (r#": "\"$(a)\" \\$(b) \$(c)""#, "a, b"),
            (": \"x \\\n $(a) \\\n\"; b", "a, b"),
            ("x=($(a)); x[$(b)]=1", "a, b"),
        ],
    );
}

#[test]
fn words_are_expanded_as_far_as_the_text_tells() {
    check(
        commands,
        &[
            ("\\r'm' \"a\"b $'\\x63'", "rm ab c"),
            ("$'\\x72m' a", "rm a"),
            (r#"x=b; a "{\"c\":\"$x\"}" "\\" $'\"' '\"'"#, r#"a '{"c":"b"}' "\\" '"' "\\\"""#),
            (r"a \{} \; b", "a '{}' ';' b"),
            ("c='rm -r'; $c a", "rm -r a"),
            ("a {b,c}{1..2} ~/d", "a b1 b2 c1 c2 /home/me/d"),
            ("f=x.tar.gz; a ${f%%.*} ${f##*.} ${g:-h}", "a x gz h"),
            ("l=(b 'c d'); a \"${l[@]}\"", "a b 'c d'"),
            ("for x in b c; do a $x; done", "a b, a c"),
            ("x=b; if t; then x=c; fi; a $x", "t, a b, a c"),
            ("if t; then x=c; fi; a $x", "t, a $x"),
            ("x=b; (x=c); a $x", "a b"),
            ("\"$VENV/bin/pytest\" -q", "pytest -q"),
        ],
    );
}

#[test]
fn wrappers_are_seen_through_to_any_depth() {
    check(
        commands,
        &[
            (
                "sudo -u me env -u A B=1 timeout -s 9 5 nice -n 1 a",
                "sudo > env > timeout > nice > a",
            ),
            ("nohup command a", "nohup > command > a"),
            ("bash -euo pipefail -lc 'zsh -c \"a b\"'", "bash > zsh > a b"),
            ("eval 'a;' b", "eval > a, eval > b"),
            ("xargs -n 1 -I % a % < list", "xargs > a %"),
            ("echo b | xargs a {}", "echo b, xargs > a '{}' b"),
            ("find . -ok a {} \\;", "find . -ok a '{}' ';', find > a {}"),
            ("docker exec -it -u me web sh -c a", "docker exec > sh > a"),
            ("kubectl -n x exec pod -c app -- a -f", "kubectl exec > a -f"),
            ("uv run --with b a; npx -y c@3", "uv run > a, npx > c"),
            ("ssh -p 2 host 'a | b'", "ssh > a, ssh > b"),
            ("su me -c a", "su > a"),
            ("sh <<'E'\na\nE", "sh > a"),
            ("echo a | sh", "echo a, sh > a"),
            ("echo a > x.sh; sh x.sh", "echo a, sh > a"),
            ("command -v a", "command -v a"),
        ],
    );
}

#[test]
fn what_the_text_does_not_tell_is_unknown() {
    check(
        commands,
        &[
            ("$TOOL x", "?"),
            ("a 'open", "?"),
            ("eval \"$CODE\"", "eval $CODE, ?"),
            ("a | sh", "a, sh, ?"),
            (":(){ :|:& };:", "?"),
            ("eval \"$(ssh-agent -s)\"", "ssh-agent -s"),
            ("source .venv/bin/activate", ""),
            ("bash build.sh", "bash build.sh"),
        ],
    );
}

#[test]
fn a_command_knows_its_pipeline_and_the_source_of_its_code() {
    let script = script("sudo curl x | tee y | bash");
    let bash = script.commands.last().unwrap();
    assert_eq!(bash.piped_from, ["sudo", "curl", "tee"]);
    assert_eq!(bash.first_stage(), ["sudo", "curl"]);
    assert_eq!(bash.code_from.as_ref().unwrap(), &["sudo", "curl", "tee"]);
}
