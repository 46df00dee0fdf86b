workflow: explicit-termination
description: One branch completes the instance, whatever the others are doing.
steps:
  - parallel:
      - task: search the cellar
      - sequence: [task: search the attic, exit: true]
  - task: give up
