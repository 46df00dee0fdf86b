workflow: for-each-commit
input: {count: int}
vars: {sum: 0}
steps:
  - forEach: ${lists.range(count)}
    steps:
      - transaction:
          - create: business
            values:
              business_key: ${instance.key}
              step: ${item}
          - set:
              sum: ${sum + item}
output:
  sum: ${sum}
