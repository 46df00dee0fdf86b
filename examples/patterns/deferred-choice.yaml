workflow: deferred-choice
description: Whatever happens first chooses the branch.
steps:
  - pick:
      - {task: answer, steps: [log: answered]}
      - {receive: withdrawn, steps: [log: withdrawn]}
      - {delay: 1d, steps: [log: expired]}
