//! Gates on shell commands, and the packs of them.

use chainward_engine::Action;

use crate::config::native;

/// Asserts which command lines a gate, given in flow style, stops.
#[track_caller]
fn gate(gate: &str, stops: &[&str], passes: &[&str]) {
    let policy = native(&format!("packs: []\ngates: [{{{gate}}}]")).policy();
    for (lines, action) in [(stops, Action::Deny), (passes, Action::Allow)] {
        for line in lines {
            assert_eq!(policy.gates[0].action_on(line), Some(action), "{line}");
        }
    }
}

fn names(config: &str) -> Vec<String> {
    native(config).policy().gates.iter().filter_map(|gate| gate.name.clone()).collect()
}

#[test]
fn flags_match_in_any_spelling_and_order() {
    gate(
        "run: rm -rf",
        &["rm -fr a", "rm -r -f a", "rm a -Rvf", "/bin/rm --force --recursive a", "\\rm -'rf' a"],
        &["rm -r a", "rm -- -rf", "echo rm -rf", "rm -rf a --help"],
    );
    gate(
        "run: git push --force",
        &["git push -uf", "git -C app -c a=b push origin \"$B\" --force"],
        &["git push --force-with-lease", "git stash push --force", "git push -n --force"],
    );
}

#[test]
fn subcommands_stand_in_their_places_and_operands_anywhere() {
    gate(
        "run: docker rm",
        &["docker --context x rm web"],
        &["docker volume rm a", "docker run i rm"],
    );
    gate("run: tool db drop", &["tool --env prod db drop"], &["tool show db drop", "tool db"]);
    gate("run: rm secrets", &["rm -f a secrets"], &["rm secrets.bak"]);
    gate("run: git push main", &["git push origin main"], &["git log push main"]);
    gate("run: tool ... drop", &["tool a b drop"], &["tool a b"]);
}

#[test]
fn a_flag_may_name_its_value() {
    let stops = ["tool --env prod", "tool go --env=prod"];
    gate("run: tool --env prod", &stops, &["tool --env dev"]);
    gate("run: tool --env=prod", &stops, &["tool --env=dev"]);
    gate("run: kubectl -n prod*", &["kubectl get po --namespace=production"], &["kubectl -n dev"]);
}

#[test]
fn words_take_choices_wildcards_and_folders() {
    gate("run: npm|pnpm run deploy:*", &["pnpm run deploy:prod"], &["npm run deploy", "yarn run"]);
    gate("run: ./bin/release", &["bin/release", "./bin/release now"], &["release"]);
}

#[test]
fn context_narrows_a_gate() {
    gate(
        "run: rm, piped_from: find",
        &["find . | sort | xargs rm"],
        &["find . && rm a", "ls | rm"],
    );
    gate("run: rm, run_by: find -exec", &["find . -exec sh -c 'rm $1' _ {} +"], &["sudo rm a"]);
    gate("run: rm, run_by: docker", &["docker compose exec web rm a"], &["rm a"]);
    gate("run: rm, run_by: docker exec", &["docker exec web rm a"], &["docker run i rm a"]);
    gate("run: curl, args: '-X (PUT|POST)'", &["curl -X \"POST\" $URL"], &["curl -X GET x"]);
    gate("run: psql, text: '(?i)grant'", &["psql <<< 'GRANT ALL'"], &["psql -c 'select 1'"]);
    gate("run: STAGE=prod* make", &["export STAGE=prod-eu; make"], &["STAGE=dev make", "make"]);
    gate("run: git, except: git status|log", &["git push"], &["git log -3"]);
}

#[test]
fn packs_are_chosen_and_their_gates_changed_by_name() {
    assert_eq!(names("packs: []"), [""; 0]);
    let all = ["run-download", "run-address", "run-download-in-powershell", "remote-shell"];
    assert_eq!(names("packs: [network]"), all);
    let config = "packs: network\ngates: [{name: remote-shell, action: off}]";
    assert_eq!(names(config), all[..3]);
    assert!(names("test: make").contains(&"git-discard".to_owned()));
}

#[test]
fn examples_are_checked() {
    let config = "
        gates:
          - run: terraform apply
            stops: [sudo terraform apply, terraform plan]
            passes: terraform apply -auto-approve
          - {run: rm, risks: work, stops: rm a}
          - run: find | rm";
    assert_eq!(
        native(config).problems(),
        "error: chainward.yaml:3: the gate misses this example\n\
         error: chainward.yaml:4: the gate stops this example\n\
         warning: chainward.yaml:5: this example is not checked \
         (only gates with `run` and no `risks` can be)\n\
         error: chainward.yaml:6: this names more than one command, so it would never match \
         (name one program; for a pipe, put the earlier program under `piped_from`)"
    );
}
