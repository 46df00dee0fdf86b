workflow: for-each-compute
input: {count: int}
vars: {sum: 0}
steps:
  - forEach: ${lists.range(count)}
    steps:
      - set:
          sum: ${sum + item}
output:
  sum: ${sum}
