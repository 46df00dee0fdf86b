workflow: timers
input: {counter: int, customer: string, amount: int, due: timestamp}
steps:
  - delay: ${due}
  - call: timerFired
