workflow: cancel-task
description: A message withdraws one task.
steps:
  - pick:
      - {task: assess, steps: [log: assessed]}
      - {receive: skip, steps: [log: skipped]}
  - task: pay
