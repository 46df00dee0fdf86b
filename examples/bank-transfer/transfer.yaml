workflow: transfer
description: Move money from a checking account to a savings account in another database, and say so on a queue.
input:
  reference: string
  checking: int
  savings: int
  amount: decimal                   # a negative amount moves money back
steps:
  - try:
      - transaction:                # both databases, the message and the workflow's progress commit together
          - sql: &book |
              with booked as (update account set balance = balance + :amount where id = :account)
              insert into entry (reference, account, amount) values (:reference, :account, :amount)
            params:
              reference: ${reference}
              account: ${checking}
              amount: ${-amount}
          - sql: *book
            datasource: savings
            params:
              reference: ${reference}
              account: ${savings}
              amount: ${amount}
          - send: transfers.done
            body: ${reference}
    catch:
      - error: data.constraint      # an overdraft or an unknown account, in either database: neither has changed
        as: refusal
        steps:
          - log: "Refused: ${refusal.message}"
          - send: transfers.refused
            body: ${reference}
