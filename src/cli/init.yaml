# chainward's rules for this project. Every key is optional; `chainward validate` checks them.
# As it stands, the built-in workflows and shell rules apply: see `chainward list` and `chainward audit`.

{test}

# Gates are always on.
# gates:
#   - write: "**/*.md"
#     until: {skill: docs-writing}
#   - run: terraform apply
#     action: ask

# A built-in workflow is changed key by key.
# workflows:
#   bug-fix: {strictness: advisory}    # warns where it would refuse
#   feature-development: {match: []}   # no prompt starts it
