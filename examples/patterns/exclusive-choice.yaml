workflow: exclusive-choice
description: The data chooses one branch, and the same task follows each.
input: {way: string}
steps:
  - switch: ${way}
    cases:
      - {is: air, steps: [task: fly]}
      - {is: sea, steps: [task: sail]}
    default: [task: drive]
  - task: deliver
