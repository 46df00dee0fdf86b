workflow: consumer
description: Stands in for a client that reads the booked payments.
triggers:
  - queue: payments.booked
    input:
      payment: ${body}
input:
  payment: map
steps:
  - log: Booked ${payment.id}
