workflow: durable-steps-bean
input: {counter: int, customer: string, amount: int}
steps:
  - forEach: ${lists.range(10)}
    steps:
      - transaction:
          - call: insertRow
            with: ${item}
          - if: item == 9
            then:
              - call: signalAfterCommit
