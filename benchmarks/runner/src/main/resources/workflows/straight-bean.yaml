workflow: straight-bean
input: {counter: int, customer: string, amount: int}
steps:
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
  - {call: increment, with: '${counter}', into: counter}
