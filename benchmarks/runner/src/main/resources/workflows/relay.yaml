workflow: relay
triggers:
  - queue: relay.in
    transacted: true
    input:
      id: ${body.id}
      customer: ${body.customer}
      amount: ${body.amount}
input: {id: string, customer: string, amount: int}
steps:
  - transaction:
      - create: business
        values:
          business_key: ${id}
          step: 1
          status: new
          payload: ${customer}
      - send: relay.out
        body:
          id: ${id}
          customer: ${customer}
          amount: ${amount}
