workflow: implicit-termination
description: The instance ends when no branch has work left.
steps:
  - parallel:
      - task: archive
      - sequence: [task: print, task: post]
