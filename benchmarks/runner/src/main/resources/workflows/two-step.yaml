workflow: two-step
input: {counter: int, customer: string, amount: int}
steps:
  - {call: insertRowSharing, with: 1}
  - receive: go
  - call: updateRowSharing
