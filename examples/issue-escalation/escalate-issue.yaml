workflow: escalate-issue
description: Add a task for the manager when an issue is still open at its time.
triggers:
  - created: issue
    input:
      issueId: ${row.id}
input:
  issueId: int
key: ${issueId}
vars:
  issue: null
steps:
  - get: issue
    key: ${issueId}
    into: issue
  # The row in `issue` is a copy. People close, delete and postpone issues meanwhile, so read it again after each wait.
  - doWhile: issue != null && issue.active && now() < issue.escalate_at
    steps:
      - delay: "${issue == null ? now() : issue.escalate_at}"
      - get: issue
        key: ${issueId}
        into: issue
  # Here `get` locks the row, so nobody can close the issue between the test and the task.
  - transaction:
      - get: issue
        key: ${issueId}
        into: issue
      - if: issue != null && issue.active
        then:
          - create: follow_up
            values:
              issue_id: ${issueId}
              assignee: manager
              subject: Still open - ${issue.subject}
