workflow: cancel-region
description: A message cancels the tasks of one block, and no others.
steps:
  - parallel:
      - task: keep records
      - parallel:
          - parallel: [task: interview, task: search]
          - receive: drop
        until: true
