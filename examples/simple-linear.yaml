# Five steps in a row. A state with no `next` leads to the one below it.
chain:
  name: simple-linear
  description: Use when writing a guide. Takes it from research to a reviewed page.
  states:
    - id: research
      description: Find out who will read the guide, and what they get wrong today.
    - id: outline
      description: List the headings in the order in which the reader needs them.
    - id: write
      skill: docs-writing
      description: Write the page under docs/.
      done: {file: docs/**, changed: true}
    - id: try
      description: Follow the page word for word, and mend whatever does not work.
    - id: link
      description: Link the page from the README.
      done: {file: README.md, changed: true}
      end: true
