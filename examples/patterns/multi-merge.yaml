workflow: multi-merge
description: Different branches share a tail, which runs once for each as it arrives.
steps:
  - forEach: [walls, roof]
    concurrency: all
    steps:
      - if: item == 'walls'
        then: [task: plaster]
        else: [task: tile]
      - task: inspect ${item}
