workflow: two-step
input: {counter: int, customer: string, amount: int}
steps:
  - {call: insertRow, with: 1}
  - receive: go
  - call: updateRow
