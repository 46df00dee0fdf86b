workflow: fixed-instances
description: Three copies of a task, and a join.
steps:
  - forEach: [1, 2, 3]
    concurrency: all
    steps:
      - task: sign ${item}
  - task: file
