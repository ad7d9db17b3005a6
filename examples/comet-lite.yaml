# Comet's five phases, with a design that a person accepts and a build that starts from a test.
chain:
  name: comet-lite
  description: Use when a change needs an agreed design before any code.
  kind: comet-five-phase-overlay
  states:
    - id: open
      description: Write the proposal and the task list in the change's folder.
      done: {file: openspec/changes/*/proposal.md}
    - id: design
      skill: superpowers:brainstorming
      model: opus
      decision_point:
        question: Is the design ready to build?
        options: [build, revise]
      next: [build, design]
    - id: build
      build_mode: subagent-driven-development
      tdd_mode: tdd
      review_mode: standard
      isolation: branch
    - id: verify
      description: Review the change against the proposal, then set verify_result to pass or fail.
      next:
        - {condition: "verify_result == 'pass'", state: archive}
        - {condition: "verify_result == 'fail'", state: build}
    - id: archive
      description: Move the change's folder to the archive.
      end: true

nodes:
  build:
    required_skill_calls:
      - {skill: openspec-apply-change, reason: It works through the task list}
    output_schema: [every task is ticked]
    guardrail: nothing outside the proposal changed
    handoff: the changed files and the test results
