workflow: order-saga
description: Reserve, charge and ship. An order that fails or is cancelled is refunded, and its stock comes back.
input:
  orderId: string
  sku: string
  quantity: int
  amount: decimal
key: ${orderId}
onError: cancel                       # an uncaught error runs the undos, newest first
steps:
  - if: quantity < 1 || amount <= 0
    then:
      - throw: order.empty
        message: The quantity and the amount must be above 0.

  - id: reserve
    vars: {taken: null}
    transaction:
      - sql: update saga_stock set available = available - :n where sku = :sku and available >= :n
        params: {sku: '${sku}', n: '${quantity}'}
        into: taken
      - if: taken.count == 0
        then:
          - throw: stock.short
            message: There are not ${quantity} of ${sku} in stock.
    undo:
      - sql: update saga_stock set available = available + :n where sku = :sku
        params: {sku: '${sku}', n: '${quantity}'}

  - id: charge
    sql: insert into saga_ledger values (:id, 'charge', :amount)
    params: {id: '${orderId}', amount: '${amount}'}
    undo:
      - sql: insert into saga_ledger values (:id, 'refund', :amount)
        params: {id: '${orderId}', amount: '${-amount}'}

  - id: book
    send: shipments
    body: {action: ship, order: '${orderId}'}
    undo:
      - send: shipments
        body: {action: stop, order: '${orderId}'}

  - pick:                             # the earliest of these decides
      - receive: shipped
        steps:
          - log: shipped
      - receive: cancel
        steps:
          - cancel: The customer cancelled the order.
      - delay: 3d
        steps:
          - throw: shipping.late
            message: The order was not shipped within 3 days.
