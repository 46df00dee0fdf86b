workflow: relay
description: Books each payment that comes on a queue, and passes it on.
triggers:
  - queue: payments.in
    transacted: true                # the receive is part of the transaction below
    input:
      id: ${body.id}
      amount: ${body.amount}
input:
  id: string
  amount: decimal
retain: none                        # the row and the message are the record, so no instance is stored
steps:
  - transaction:
      - create: payment
        values:
          id: ${id}
          amount: ${amount}
      - send: payments.booked
        body:
          id: ${id}
          amount: ${amount}
