workflow: long-history
input: {count: int}
steps:
  - forEach: ${lists.range(count)}
    steps:
      - log: Item ${item}
