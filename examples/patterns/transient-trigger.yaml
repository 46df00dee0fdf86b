workflow: transient-trigger
description: An alarm counts only while it is awaited. An earlier one is dropped.
steps:
  - stateMachine:
      disarmed:
        transitions:
          - {receive: alarm, when: false, to: disarmed}
          - {receive: arm, to: armed}
      armed:
        transitions:
          - {receive: alarm, to: ringing}
      ringing:
        entry: [task: respond]
    start: disarmed
