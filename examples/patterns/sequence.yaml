workflow: sequence
description: A task follows another.
steps:
  - task: pack
  - task: ship
