workflow: ../order-saga.yaml
stubs:
  - sql: update saga_stock
    result: 1
  - sql: insert into saga_ledger
    result: 1
scenarios:
  - name: An order that is shipped is complete
    steps:
      - start: {orderId: A-1, sku: teapot, quantity: 3, amount: 59.97}
      - send: shipped
      - expect:
          status: completed
          logs: [shipped]

  - name: An order that is not shipped in three days is stopped and refunded
    steps:
      - start: {orderId: A-2, sku: teapot, quantity: 2, amount: 39.98}
      - advance: 3d
      - expect:
          status: cancelled
          error: shipping.late
          sent:
            shipments: [{action: ship}, {action: stop}]
          statements:
            saga_ledger: [[A-2, 39.98], [A-2, -39.98]]

  - name: Nothing is charged for what is out of stock
    stubs:
      - sql: update saga_stock
        result: 0
    steps:
      - start: {orderId: A-3, sku: teapot, quantity: 99, amount: 1979.01}
      - expect:
          error: {type: stock.short, message: There are not 99 of teapot in stock.}
          statements:
            saga_ledger: []
