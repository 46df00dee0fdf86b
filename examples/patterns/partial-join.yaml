workflow: partial-join
description: What follows starts once enough branches have ended, and the others run on.
input: {needed: int}
vars: {ended: 0}
steps:
  - forEach: [a, b, c]
    concurrency: all
    steps:
      # A switch on the item would give each branch steps of its own.
      - task: quote ${item}
      - set:
          ended: ${ended + 1}
      - if: ended == needed
        then: [task: order]
