workflow: order
description: Reserve stock for an order, and give it back unless the order is paid in time.
input:
  orderId: string
  sku: string
  quantity: int
  patience: {type: duration, default: 1h}
key: ${orderId}
vars:
  reservation: null
  outcome: null
steps:
  - transaction:                      # the row, the message and the workflow's progress commit together
      - call: reserveStock
        with:
          sku: ${sku}
          quantity: ${quantity}
        into: reservation
      - send: invoices
        body:
          order: ${orderId}
          total: ${reservation.total}
  - pick:                             # waits with no thread, lock or transaction
      - receive: paid
        steps:
          - set: {outcome: paid}
      - delay: ${patience}
        steps:
          - call: releaseStock
            with:
              sku: ${sku}
              quantity: ${quantity}
          - set: {outcome: expired}
output:
  outcome: ${outcome}
  total: ${reservation.total}
