gates:
  - name: git-discard
    run: git
    except: git clean
    risks: [work, outside_files, unknown_folders]
    reason: >-
      This discards uncommitted changes for good. Set them aside with `git stash push -- FILE`, which also
      restores the file.
    stops:
      - git reset --hard
      - git checkout -- src/app.py
      - git restore .
      - git switch -f main
      - git -c alias.undo='reset --hard' undo
      - git diff | git apply -R
    passes:
      - git restore src/util.py
      - git restore --staged src/app.py
      - git checkout -b next
      - git diff > /tmp/work.patch && git restore .
      - git show HEAD | git apply -R
      - git clone . build/copy && git -C build/copy reset --hard

  - name: git-clean
    run: git clean
    risks: [work, outside_files, unknown_folders]
    reason: >-
      This deletes files that git has no copy of. List them with `git clean -nd` and remove yours by name,
      or keep them with `git stash -u`.
    stops:
      - git clean -fd
      - git clean -fdX
    passes:
      - git clean -n
      - git clean -fdx dist

  - name: git-force-push
    run: [git push -f|--mirror, git push +*]
    except: git push /tmp/*
    reason: >-
      A forced push can erase other people's commits. On a branch of your own, use `git push
      --force-with-lease origin BRANCH`.
    stops:
      - git push -f
      - git push origin +main
      - git push --force origin "$B"
    passes:
      - git push -u origin next
      - git push --mirror /tmp/trial.git
      - git push --force-with-lease origin next

  - name: git-shared-branch
    run:
      - git push --force-with-lease|-d main|master|trunk|develop|production|release*|*:main|*:master|*/heads/main|*/heads/master
      - git push :main|:master|:trunk|:develop|:production|:release*|:refs/heads/main|:refs/heads/master
      - git push --prune
      - gh api */git/refs/heads/* -F|-f force=true
      - gh api */git/refs/heads/main|*/git/refs/heads/master -X DELETE
      - gh repo sync --force
    action: ask
    reason: >-
      This rewrites or deletes a branch that others build on. To take a commit back, use `git revert
      COMMIT`.
    stops:
      - git push origin --delete main
      - git push origin :main
      - git push --force-with-lease origin main
    passes:
      - git push origin --delete feature/already-merged
      - git push origin main

  - name: git-delete-listed-branches
    run: git push -d
    run_by: xargs|parallel
    action: ask
    reason: >-
      Nobody has seen which branches this deletes from the remote. List them with `git branch -r --merged`,
      then delete by name.
    stops:
      - git ls-remote --heads origin | cut -f2 | xargs git push origin --delete
    passes:
      - git branch --format '%(refname)' | xargs git push origin

  - name: git-stash-drop
    run: git stash drop|clear
    risks: repository
    action: ask
    reason: >-
      A dropped stash cannot be listed again. `git stash pop` drops one once it has applied.
    stops:
      - git stash clear
      - git stash drop stash@{0}
      - git worktree add /tmp/w && git -C /tmp/w stash clear
    passes:
      - git stash list
      - git stash push -m drop
      - git -C /tmp/trial stash clear

  - name: git-branch-delete
    run: [git branch -D, git branch -d -f]
    except: git branch -r
    risks: commits
    reason: >-
      Nothing else may hold this branch's commits. `git branch -d BRANCH` deletes it if it is merged; else
      keep them first with `git tag archive/BRANCH BRANCH`.
    stops:
      - git branch -D feature/unmerged
      - git branch --delete --force "$B"
    passes:
      - git branch -D feature/already-merged
      - git branch -d feature/unmerged
      - git branch tmp && git branch -D tmp

  - name: git-branch-reset
    run: [git branch -f|-M|-C, git checkout -B, git switch --force-create, git update-ref refs/heads/*]
    except: [git branch -d|-D, git update-ref -d]
    risks: commits
    reason: >-
      Nothing else holds the commits that this takes off the branch. Keep them first with `git tag
      archive/BRANCH BRANCH`, or use a new name with `git switch -c NAME`.
    stops:
      - git branch -f feature/unmerged main
      - git branch -M feature/already-merged feature/unmerged
      - git checkout -B feature/unmerged
      - git switch -C feature/unmerged main
      - git update-ref refs/heads/feature/unmerged main
    passes:
      - git checkout -B next
      - git branch -f feature/already-merged main
      - git checkout -B feature/unmerged feature/unmerged
      - git branch -M main

  - name: git-history
    run:
      - git filter-branch|filter-repo|prune
      - git-filter-repo|bfg
      - git reflog expire|delete|drop
      - git gc --prune=now|--prune=all|--prune=0
      - git gc -c gc.*Expire*=now|gc.*Expire*=0|gc.*Expire*=all|gc.*expire*=now
      - git update-ref -d|--stdin
      - java *bfg*.jar
    risks: repository
    except: [git filter-repo --analyze, git-filter-repo --analyze]
    action: ask
    reason: >-
      This rewrites history or removes the means to recover it. Plain `git gc` keeps what is recent, and
      `git revert COMMIT` takes a commit back.
    stops:
      - git reflog expire --expire=now --all
      - git gc --prune=now
      - git filter-repo --path src
      - git -c gc.pruneExpire=now gc
    passes:
      - git reflog
      - git gc --auto
      - git remote prune origin
