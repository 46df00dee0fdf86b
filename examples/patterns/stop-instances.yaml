workflow: stop-instances
description: The open copies are withdrawn, either with what follows them or so that it can start.
steps:
  - try:
      - parallel:
          - forEach: [1, 2, 3]
            concurrency: all
            steps:
              - task: test ${item}
          - receive: enough
          - sequence: [receive: abort, throw: aborted]
        until: true
      - task: report
    catch:
      - {error: aborted, steps: [log: aborted]}
