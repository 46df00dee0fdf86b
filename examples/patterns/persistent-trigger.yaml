workflow: persistent-trigger
description: A message that comes early is kept until it is awaited.
steps:
  - task: pack
  - receive: paid
  - task: ship
