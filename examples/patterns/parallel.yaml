workflow: parallel
description: Two tasks are open at once, and a third follows both.
steps:
  - parallel:
      - task: pack
      - task: invoice
  - task: ship
