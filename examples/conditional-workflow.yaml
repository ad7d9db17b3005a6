# Branches and loops. chainward measures `tests_pass`; the agent sets `review`; a person answers.
chain:
  name: conditional-workflow
  description: Use when upgrading a dependency. Loops until the tests and a review pass.
  states:
    - id: upgrade
      description: Raise the version, and read the release notes.
    - id: check
      description: Run the whole suite.
      conditions:
        - {if: tests_pass, then: review}
        - {if: "!tests_pass", then: adapt}
    - id: adapt
      description: Change the calling code for what the release broke.
      next: check
    - id: review
      description: Look for changed behaviour that no test covers, then set review to ok or risky.
      conditions:
        - {if: "review == 'ok'", then: keep}
        - {if: "review == 'risky'", then: decide}
    - id: decide
      decision_point:
        question: The upgrade changes untested behaviour. Keep it?
        options: [keep, revert]
      next: [keep, revert]
    - id: keep
      description: Say what changed, and what was checked.
      end: true
    - id: revert
      description: Put the old version back, and say why.
      end: true
