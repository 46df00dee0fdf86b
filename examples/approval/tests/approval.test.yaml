workflow: ../approval.yaml
groups:
  directors: [dora]
scenarios:
  - name: Two like answers decide, and the third task is withdrawn
    steps:
      - start: {subject: a new supplier}
      - answer: {approved: true}
        as: finance
      - answer: {approved: true}
        as: security
      - expect:
          status: completed
          output: {approved: true, decidedBy: [finance, security]}
          tasks: []

  - name: After three days a director decides, even across a restart
    steps:
      - start: {subject: a new office}
      - advance: 2d
      - restart: true
      - advance: 1d
      - expect:
          tasks: [Decide on a new office]
      - answer: {approved: true}
        as: finance
        refused: is not for 'finance'
      - answer: {approved: false}
        as: dora
      - expect:
          output: {approved: false, decidedBy: [dora]}
