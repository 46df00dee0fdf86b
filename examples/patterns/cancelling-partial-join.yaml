workflow: cancelling-partial-join
description: The second branch to end cancels the third.
vars: {proofs: 0}
steps:
  - parallel:
      - sequence: [task: passport, set: {proofs: '${proofs + 1}'}]
      - sequence: [task: licence, set: {proofs: '${proofs + 1}'}]
      - sequence: [task: bill, set: {proofs: '${proofs + 1}'}]
    until: proofs == 2
  - task: open account
