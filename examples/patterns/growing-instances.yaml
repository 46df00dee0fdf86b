workflow: growing-instances
description: Copies are added while others run. It goes on when all, or enough, have ended.
input:
  enough: {type: int, default: -1}
vars: {started: 0, ended: 0, name: null}
steps:
  - doWhile: ended < started && ended != enough
    steps:
      - pick:
          - receive: add
            into: name
            steps:
              - run: review
                with:
                  name: ${name}
                  tell: ${instance.id}
                wait: false
              - set:
                  started: ${started + 1}
          - receive: reviewed
            steps:
              - set:
                  ended: ${ended + 1}
  - task: decide
