workflow: fan-in
input: {count: int}
vars: {sum: 0}
steps:
  - forEach: ${lists.range(count)}
    concurrency: all
    vars: {answer: null}
    steps:
      - {receive: answer, into: answer}
      - set:
          sum: ${sum + answer}
  # A second join would break the table's primary key, and fault the instance.
  - create: business
    values:
      business_key: ${instance.key}
      step: 1
output:
  sum: ${sum}
