workflow: approval
description: Two of three reviewers decide. If they have not done so in time, a director does.
input:
  subject: string
  patience: {type: duration, default: 3d}
vars:
  approvers: []
  objectors: []
  ruling: null
steps:
  - try:
      - forEach: [finance, legal, security]
        concurrency: all
        vars: {vote: null}
        steps:
          - task: Review ${subject}
            assignee: ${item}
            form: {approved: bool}
            timeout: ${patience}
            into: vote
          - if: vote.approved
            then:
              - set:
                  approvers: ${approvers + [vote.by]}
            else:
              - set:
                  objectors: ${objectors + [vote.by]}
        until: size(approvers) == 2 || size(objectors) == 2    # withdraws the third task
    catch:
      - error: timeout                                         # withdraws every open task
        steps:
          - task: Decide on ${subject}
            group: directors
            exclude: ['${instance.startedBy}']
            with: {approvers: '${approvers}', objectors: '${objectors}'}
            form: {approved: bool}
            into: ruling
output:
  approved: '${ruling == null ? size(approvers) == 2 : ruling.approved}'
  decidedBy: '${ruling != null ? [ruling.by] : size(approvers) == 2 ? approvers : objectors}'
