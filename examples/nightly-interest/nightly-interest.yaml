workflow: nightly-interest
description: Post one day's interest to every savings account, a thousand accounts to a transaction.
triggers:
  - cron: '30 2 * * *'
    zone: UTC
    missed: all
    input:
      day: ${date(scheduledAt)}
input:
  day: date
key: ${day}                     # one run for each day, however it is started
vars:
  after: 0                      # the last account done: it is saved with each chunk, in the chunk's transaction
  more: true
  posted: 0
  refused: 0
steps:
  - while: more
    steps:
      - transaction:
          - find: savings       # locks the chunk, so no balance changes between reading and posting
            where:
              id:
                gt: ${after}
            orderBy: [id]
            limit: 1000
            into: chunk
          - set:
              good: ${chunk.filter(a, a.rate != null && a.balance >= 0)}
              bad: ${chunk.filter(a, a.rate == null || a.balance < 0)}
          - sql: |
              with posted as (
                insert into interest_posting (account, day, amount)
                select account, :day, amount from unnest(:accounts::bigint[], :amounts::numeric[]) p(account, amount)
                returning account, amount)
              update savings set balance = balance + amount from posted where id = account
            params:
              day: ${day}
              accounts: ${good.map(a, a.id)}
              amounts: ${good.map(a, roundEven(a.balance * a.rate / 365, 2))}
          - sql: |
              insert into interest_problem (account, day, reason)
              select account, :day, reason from unnest(:accounts::bigint[], :reasons::text[]) p(account, reason)
            params:
              day: ${day}
              accounts: ${bad.map(a, a.id)}
              reasons: "${bad.map(a, a.rate == null ? 'no rate' : 'overdrawn')}"
          - set:
              posted: ${posted + size(good)}
              refused: ${refused + size(bad)}
              more: ${size(chunk) > 0}
              after: "${more ? chunk[size(chunk) - 1].id : after}"
        vars: {chunk: [], good: [], bad: []}      # these end with the transaction, so rows are never saved
output:
  posted: ${posted}
  refused: ${refused}
