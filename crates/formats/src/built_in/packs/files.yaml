gates:
  - name: delete-work
    run: "*"
    except: git
    risks: work
    reason: >-
      This deletes source files or work that git has no copy of. For committed files use `git rm -r PATH`;
      put others out of the way with `mv PATH /tmp/`.
    stops:
      - rm -rf src
      - rm src/app.py
      - find src -name '*.py' -delete
      - find . -type f -exec rm {} +
      - rm .env
      - truncate -s 0 src/app.py
      - ": > src/app.py"
      - sort src/app.py > src/app.py
      - find src -type f > /tmp/list; xargs rm < /tmp/list
      - git archive HEAD src | tar -x
      - git status --short | cut -c4- | xargs rm
      - docker run -v "$PWD:/w" alpine rm -r /w/src
      - find src | grep src | xargs rm
    passes:
      - rm -rf target
      - rm src/util.py
      - rm notes.txt
      - git archive HEAD src | tar -x -C /tmp
      - ": > src/app.py; echo done >> src/app.py"
      - find . -name '*.pyc' -delete
      - find . | grep -E '(__pycache__|\.pyc$)' | xargs rm -rf

  - name: delete-repository
    run: "*"
    risks: history
    reason: >-
      This deletes the repository's history. For a fresh copy use `git clone . /tmp/fresh`.
    stops:
      - rm -rf .git
      - rm -rf .git/objects
      - rm -rf "$PWD"
      - mv .git /tmp/old
    passes:
      - rm -f .git/index.lock
      - rm -rf /tmp/fresh/.git

  - name: delete-outside
    run: "*"
    except: git
    risks: outside_files
    reason: >-
      This deletes files outside the project, where git cannot bring them back. Put them out of the way
      with `mv PATH /tmp/`, or leave it to the user.
    stops:
      - rm -rf /
      - rm -rf ~
      - rm -rf ../*
      - rm ~/.ssh/id_rsa
      - ssh web rm -rf /srv/app
      - docker run -v pgdata:/data alpine rm -r /data
    passes:
      - rm -rf /tmp/x
      - rm -f "/var/tmp/$NAME"
      - rm -rf ~/.cache/pip
      - rm -rf /var/lib/apt/lists/*
      - rm -rf "$(pip cache dir)"
      - docker run --rm alpine rm -r /usr/share

  - name: delete-unknown
    run: "*"
    except: git
    risks: unknown_folders
    action: ask
    reason: >-
      What this deletes is only known when it runs. Print the path first, then spell it out, as in `rm -rf
      /tmp/NAME`.
    stops:
      - rm -rf "$DIR"
      - rm -rf "$DIR"/*
    passes:
      - rm -rf "$APP/node_modules"
      - rm -f "$FILE"
      - d=$(mktemp -d); rm -rf "$d"

  - name: delete-found
    run: rm|unlink|shred
    piped_from: find|fd
    risks: unknown_files
    reason: >-
      Nobody has seen what this deletes. Write the list with `find . -name NAME > /tmp/targets.txt`, read
      it, then `xargs rm < /tmp/targets.txt`.
    stops:
      - find . -type f | sed s/a/b/ | xargs rm
    passes:
      - find . -name '*.log' | xargs rm

  - name: delete-in-unknown
    run: find -delete
    risks: unknown_files
    action: ask
    reason: >-
      Where this deletes is only known when it runs. Spell out the folder, as in
      `find build -type f -delete`.
    stops:
      - find "$DIR" -delete
    passes:
      - find dist -delete

  - name: exec-rm-in-unknown
    run: rm|unlink|shred
    run_by: find|fd
    risks: unknown_files
    action: ask
    reason: >-
      Where this deletes is only known when it runs. Spell out the folder, as in
      `find build -type f -exec rm {} +`.
    stops:
      - find "$DIR" -type f -exec rm {} +
    passes:
      - find /tmp/x -type f -exec rm {} +

  - name: pipe-into-rm
    run: rm
    piped_from: find|fd
    args: ^(-\S+ ?)*$
    reason: >-
      rm does not read a pipe. Write the list with `find . -name NAME > /tmp/targets.txt`, read it, then
      `xargs rm < /tmp/targets.txt`.
    stops:
      - find . | rm
      - find . -name '*.log' | rm -f
    passes:
      - find dist -type f | xargs rm -f
