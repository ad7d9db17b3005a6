workflows:
  bug-fix:
    description: Reproduce a fault in a test, then fix it
    match: [fix, bug, broken, crash, regression]
    watch: [impl, test]
    gates:
      - {write: impl, until: {tests: fail}}
      - {intent: commit, until: {tests: pass}}
    steps:
      - {id: debugging, skill: debugging, instructions: Find the cause before you change anything.}
      - {id: tdd, skill: tdd, instructions: "Write a test that shows the fault, watch it fail, then fix the source.", done: [{tests: fail}, {tests: pass}]}
      - {id: quality-gate, skill: quality-gate, instructions: Run the whole suite on the final content., done: {tests: pass}}
  refactor:
    description: Change the structure and keep the behaviour
    match: [refactor, clean up, simplify]
    watch: [impl, test]
    gates:
      - {intent: commit, until: {tests: pass}}
    steps:
      - {id: restructure, instructions: Make the change in small steps.}
      - {id: quality-gate, skill: quality-gate, done: {tests: pass}}
