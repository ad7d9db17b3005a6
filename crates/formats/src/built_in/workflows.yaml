workflows:
  bug-fix:
    description: Reproduce a fault in a test, then fix it
    match: [{task: bug}]
    watch: [impl, test]
    gates:
      - {write: impl, until: {tests: fail}}
      - {intent: commit, until: {tests: pass}}
    steps:
      - id: debugging
        skill: debugging
        instructions: Reproduce the fault and find its cause before you change anything.
      - id: tdd
        skill: tdd
        instructions: Write a test that shows the fault, watch it fail, then fix the source.
        done: [{tests: fail}, {tests: pass}]
      - &quality-gate
        id: quality-gate
        skill: quality-gate
        instructions: Remove anything left from debugging, then run the whole suite on the final content.
        done: {tests: pass}

  feature-development:
    description: Add behaviour, starting from a test for it
    match: [{task: feature}]
    watch: [impl, test]
    gates:
      - {write: impl, until: {tests: fail}}
      - {intent: [commit, deploy], until: {tests: pass}}
    steps:
      - id: brainstorm-idea
        skill: brainstorm-idea
        optional: true
        keywords: [brainstorm, explore, weigh, idea, approach, alternative, trade-off]
        instructions: Set out two or three ways to do it, with what each costs, and pick one.
      - id: planning
        skill: planning
        instructions: Read the code that this touches, and list the behaviours that you will add.
      - id: tdd
        skill: tdd
        instructions: Write a test for the new behaviour, run it and watch it fail.
        done: {tests: fail}
      - &execution
        id: execution
        skill: execution
        instructions: Write the least code that makes the tests pass, in the style of the code around it.
        done: {tests: pass}
      - *quality-gate
      - &safe-deploy
        id: safe-deploy
        skill: safe-deploy
        optional: true
        keywords: [deploy, ship, roll out]
        instructions: Know how to roll back, deploy in the project's usual way, and check that the result works.

  refactor:
    description: Change the structure and keep the behaviour
    match: [{task: refactor}]
    watch: [impl, test]
    gates:
      - {intent: commit, until: {tests: pass}}
    steps:
      - id: restructure
        instructions: Change the structure in small steps, and leave what the tests expect as it is.
      - *quality-gate

  code-review:
    aliases: [cm-code-review]
    description: Judge a change, and test it before it leaves the machine
    match: [{task: review}]
    watch: [impl, test]
    gates:
      - {intent: [commit, push, deploy], until: {tests: pass}}
    steps:
      - id: code-review
        skill: code-review
        instructions: >
          Read the whole diff and the code that calls it. Report faults, risks and missing tests,
          the worst first, each with its file and line. Edit only if you were asked to.
      - *quality-gate
      - *safe-deploy

  new-project:
    description: Start software from nothing, with tests as soon as it has a runner
    match: [{task: new-project}]
    watch: [impl, test]
    # No write gate: a scaffold has to exist before a test can run.
    gates:
      - {intent: [commit, deploy], until: {tests: pass}}
    steps:
      - id: project-bootstrap
        skill: project-bootstrap
        instructions: Create the smallest skeleton that runs, with a manifest, a README and a test runner.
        done: {file: "**", changed: true}
      - id: planning
        skill: planning
        instructions: List what the first version must do, and what can wait.
      - id: tdd
        skill: tdd
        instructions: Write a test for each behaviour before you write the code for it.
      - *execution
      - *quality-gate
      - *safe-deploy

  content-launch:
    description: Write for an audience, and publish only when a person agrees
    match: [{task: content}]
    gates:
      - {intent: deploy, action: ask, reason: A person reads the content before it is published.}
    steps:
      - id: content-factory
        skill: content-factory
        instructions: >
          Settle who it is for and the one thing that they should do next. Save the draft in a file,
          and claim nothing that the product does not do.
        done: {file: "**", changed: true}
      - id: ads-tracker
        skill: ads-tracker
        optional: true
        keywords: [track, ad, utm, analytics, attribution, pixel]
        instructions: Tag every link with its campaign, and name the event that counts as a success.
      - id: cro-methodology
        skill: cro-methodology
        optional: true
        keywords: [conversion, cro, funnel, split test, call to action]
        instructions: Find the reader's main objection, answer it, and propose one variant to measure.
