workflow: durable-steps
input: {counter: int, customer: string, amount: int}
steps:
  - forEach: ${lists.range(10)}
    steps:
      - transaction:
          - create: business
            values:
              business_key: ${instance.key}
              step: ${item}
              status: new
              payload: ${customer}
          - if: item == 9
            then:
              - call: signalAfterCommit
