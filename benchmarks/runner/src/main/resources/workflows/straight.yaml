workflow: straight
input: {counter: int, customer: string, amount: int}
steps:
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
  - {call: incrementSharing, with: '${counter}', into: counter}
