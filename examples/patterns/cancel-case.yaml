workflow: cancel-case
description: A message ends the whole instance as cancelled.
steps:
  - parallel:
      - task: assess
      - task: check
      - sequence: [receive: withdrawn, cancel: The claim was withdrawn.]
