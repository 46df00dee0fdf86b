workflow: multi-choice
description: The data chooses any of the branches, and the join waits for only those.
input: {needs: list}
steps:
  - parallel:
      - {if: "'fire' in needs", then: [task: fire]}
      - {if: "'police' in needs", then: [task: police]}
      - {if: "'ambulance' in needs", then: [task: ambulance]}
  - task: report
