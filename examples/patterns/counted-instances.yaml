workflow: counted-instances
description: As many copies as the data says. Those still open when enough have ended are cancelled.
input:
  count: int
  enough: {type: int, default: -1}
vars: {ended: 0}
steps:
  - forEach: ${lists.range(count)}
    concurrency: all
    steps:
      - task: sample ${item}
      - set:
          ended: ${ended + 1}
    until: ended == enough
  - task: report
