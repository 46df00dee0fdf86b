workflow: endurance
steps:
  - {receive: go, timeout: 1h}
  - delay: 100ms
  - log: Done
