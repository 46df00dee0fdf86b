workflow: critical-section
description: Two branches take turns, by passing a message that stands for the lock.
steps:
  - signal: lock
    instance: ${instance.id}
  - forEach: [a, b]
    concurrency: all
    steps:
      - task: prepare ${item}
      - receive: lock
      - try:
          - task: read ${item}
          - task: write ${item}
        finally:
          - signal: lock
            instance: ${instance.id}
  # Left unread, it would become a dead letter.
  - receive: lock
