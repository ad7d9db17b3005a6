chain:
  name: release
  description: Use when cutting a release. Reviews the changes, then tags on a person's word.
  states:
    - id: review
      workflow: code-review
    - id: notes
      description: Turn the unreleased entries into a section for this version.
      done: {file: CHANGELOG.md, changed: true}
      decision_point:
        question: Publish these notes?
        options: [publish, rewrite]
      next: [tag, notes]
    - id: tag
      description: Tag the commit.
