workflow: milestone
description: A seat can be changed only between booking and boarding.
steps:
  - task: book
  - parallel:
      - task: board
      - while: true
        steps: [task: change seat]
    until: true
  - task: fly
