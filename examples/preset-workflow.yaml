# One full way, two shortcuts, and the signals that end a shortcut.
chain:
  name: preset-workflow
  description: Use when changing the service. Small fixes and tweaks take a shorter way.
  states:
    - id: design
      description: Write down the approach and what it puts at risk.
    - id: build
      description: Make the change.
      done: {tests: pass}
    - id: review
      skill: code-review
      description: Read the diff as a reviewer would.
    - id: announce
      description: Add a line to the changelog.
      done: {file: CHANGELOG.md, changed: true}

presets:
  hotfix:
    skip_states: [design]
  tweak:
    skip_states: [design, review]

preset_detection:
  - {if: "user_intent == 'hotfix' && file_count < 3", then: hotfix}
  - {if: "user_intent == 'tweak' && file_count < 5", then: tweak}

preset_escalation:
  - {from: hotfix, to: full, signal: scope_grew, condition: "file_count > 3 || cross_module_change"}
  - {from: tweak, to: full, signal: needs_a_design}
