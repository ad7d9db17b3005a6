//! What commands write, lose and are for.

use crate::show::{check, intents, losses, writes};

#[test]
fn redirects_write_files_but_not_streams() {
    check(
        writes,
        &[
            ("a > b 2>> c &> d >| e &>> f", "b, c, d, e, f"),
            ("a 2>&1 >&2 > /dev/null 3>&- < b", ""),
            ("{ a; b; } > c; > d; exec 3> e", "c, d, e"),
            ("[[ a > b ]]; (( a > b )); echo 'a > b'", ""),
            ("cat > \"$PWD/a\" <<'E'\nb > c\nE", "a"),
            ("a > src/$name.py > $out", "src/*.py, ?"),
        ],
    );
}

#[test]
fn paths_follow_the_working_directory() {
    check(
        writes,
        &[
            ("cd src && touch a; cd ..; touch b", "src/a, b"),
            ("(cd src; touch a); touch b", "src/a, b"),
            ("pushd src; touch a; popd; touch b", "src/a, b"),
            ("cd src || exit 1; touch a; cd -; touch b", "src/a, b"),
            ("cd \"$X\"; touch a /tmp/b", "?, /tmp/b"),
            ("cd \"$(git rev-parse --show-toplevel)/src\"; touch a", "src/a"),
            ("git -C src rm a; env -C docs touch b", "src/a, docs/b"),
            ("docker exec web touch a", ""),
        ],
    );
}

#[test]
fn programs_write_what_their_arguments_name() {
    check(
        writes,
        &[
            ("sed -n p a; sed -Ei.bak -e s/x/y/ b c; sed -i '' s/x/y/ d", "b, c, d"),
            ("perl -0pi -e s/x/y/ a; awk -i inplace 1 b; awk '{print > \"c\"}' d", "a, b, c"),
            ("cp a b; cp -t d e; mv f g/; ln -s ../h i", "b, d/e, g/f, f, i"),
            ("x | tee -a a b; dd if=c of=d; sort -o e f", "a, b, d, e"),
            ("curl -sSLo a x; wget -P d https://example.com/b", "a, d/b"),
            ("tar xzf a.tgz -C src; tar czf b.tgz src; unzip c.zip -d d", "src/..., b.tgz, d/..."),
            ("git apply <<'E'\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\nE", "x"),
            ("git restore --staged a; git rm --cached b; git checkout main -- c", "c"),
            ("grep -rl x src | xargs sed -i s/x/y/", "src/..."),
            ("find src -name '*.py' -exec sed -i s/x/y/ {} +", "src/...*.py"),
            ("rsync -n a b; rm --help", ""),
        ],
    );
}

#[test]
fn deleting_and_discarding_are_losses() {
    check(
        losses,
        &[
            ("rm a; rm -R b/*; mv c d", "Files a, Trees b/*"),
            ("find . -name '*.o' -delete", "Files ...*.o"),
            ("find . -delete -name '*.o'", "Files ..."),
            ("find . -name a -prune -o -name b -exec rm -r {} +", "Trees ...b"),
            ("find src | while read -r f; do rm \"$f\"; done", "Files src/..."),
            ("d=$(mktemp -d); rm -r \"$d\" \"$e\"", "Trees /tmp/tmp.XXXXXX, Trees ?"),
            ("cd src; git reset --hard; git reset --soft HEAD~", "Changes ..."),
            ("git checkout -- a; git checkout -b b; git restore -S c", "Changes a"),
            ("git clean -fdx; git clean -n", "Untracked ..., Ignored ..."),
            ("rsync -a --delete a/ b", "Trees b"),
        ],
    );
}

#[test]
fn a_new_container_changes_only_what_is_mounted() {
    check(
        losses,
        &[
            ("docker run alpine rm -r /usr", ""),
            ("docker run -v \"$PWD:/w\" -w /w alpine rm -r src /etc", "Trees src"),
            ("docker run -v ./src:/a/b alpine sh -c 'rm -r /a > /log'", "Trees src"),
            (
                "docker run -v ./src:/a:ro --mount src=db,dst=/b alpine rm -r /a /b",
                "Trees /var/lib/docker/volumes/db",
            ),
            ("docker run -v \"$X\" alpine rm -r /a", "Trees /a"),
        ],
    );
    check(writes, &[("docker run -v .:/w alpine sh -c 'sed -i 1d /w/a; echo > /w/b'", "a, b")]);
}

#[test]
fn what_the_script_has_copied_is_not_lost() {
    check(
        losses,
        &[
            ("cp a.py /tmp; git restore a.py b", "Changes b"),
            ("git diff -- a > /tmp/p; git restore a b", "Changes b"),
            ("git diff > /tmp/p; git reset --hard", "Changes ..."),
            ("git diff > /tmp/p; git checkout .; git checkout -f", "Changes ..."),
            ("git diff > /tmp/p; git checkout HEAD a.py", "Changes a.py"),
            ("git diff HEAD > /tmp/p; git reset --hard", ""),
            ("[ -d /b ] && cp a.py /b; git restore a.py", "Changes a.py"),
            ("cp a.py /tmp; make; git restore a.py", "Changes a.py"),
            ("git diff --stat > /tmp/p; git diff main > /tmp/q; git restore a", "Changes a"),
            (": > a; cat /dev/null > b; echo x >> b", "Content a"),
        ],
    );
}

#[test]
fn intents_are_the_same_whichever_tool_serves_them() {
    check(
        intents,
        &[
            ("git -C a commit -m push; jj commit", "Commit, Commit"),
            ("git push; git push --dry-run", "Push"),
            ("npm run deploy:prod; kubectl apply -f a; ./deploy.sh", "Deploy, Deploy, Deploy"),
            ("rm a; git branch -d b", "Delete, Delete"),
            ("echo git commit; cat deploy.sh; git log --grep deploy", ""),
        ],
    );
}
