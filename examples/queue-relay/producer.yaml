workflow: producer
description: Stands in for a JMS, AMQP or STOMP client that sends payments.
input:
  payments: list
steps:
  - forEach: ${payments}
    steps:
      - send: payments.in
        body: ${item}
