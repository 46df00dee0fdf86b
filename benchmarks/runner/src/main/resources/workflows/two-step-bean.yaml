workflow: two-step-bean
input: {counter: int, customer: string, amount: int}
steps:
  - {call: insertRow, with: 1}
  - receive: go
  - call: updateRow
