workflow: cancelling-discriminator
description: The first branch to end cancels the others.
steps:
  - parallel:
      - task: phone
      - task: write
    until: true
  - task: meet
