workflow: interleaved-routing
description: Each task runs once, one at a time, in an order that is chosen on the way.
input:
  # For a task, the one that must come before it.
  after: {type: map, default: {}}
vars:
  left: [pick, pack, invoice]
  chosen: null
steps:
  - while: size(left) > 0
    steps:
      - {receive: next, into: chosen}
      - if: chosen in left && !(after[?chosen] in left)
        then:
          - task: ${chosen}
          - set:
              left: ${left.filter(name, name != chosen)}
