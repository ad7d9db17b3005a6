test: pytest -q
paths:
  test: [checks/**]
  ignore: [notebooks/**]
generators: [make client]
packs: [git, files, database, cloud]

gates:
  - name: frozen-migrations
    write: migrations/released/**
    reason: A released migration never changes. Add a new one.
  - read: secrets/**
    action: ask
  - name: apply
    run: terraform apply
    until: {command: terraform validate}

workflows:
  bug-fix:
    finish: {file: CHANGELOG.md, changed: true}

  schema-change:
    description: Use when changing the database schema.
    match: [migration, add column, drop column]
    priority: 10
    retries: 2
    checks:
      reversible: {command: make migrate-up-down}
    gates:
      - {intent: commit, until: [{tests: pass}, {capability: reversible}]}
    steps:
      - id: migrate
        skill: sql-style
        instructions: Write the migration, and its reverse.
        done: {file: migrations/**, changed: true}
      - id: backfill
        optional: true
        keywords: [backfill, existing rows]
        instructions: Fill the existing rows in batches.
      - id: prove
        instructions: Run the suite, and the migration in both directions.
        next: [{if: tests_pass && reversible, to: sign-off}, migrate]
      - id: sign-off
        done: {approval: the migration may run in production}

  documented-feature:
    description: Use when adding a feature that needs a page in the docs.
    needs: [test_written, test_green, documented]

skills:
  write-docs:
    provides: [documented]
    requires: [test_green]
    instructions: Describe the feature under docs/.
    done: {file: docs/**, changed: true}
    gates:
      - {intent: commit, until: {capability: documented}}
