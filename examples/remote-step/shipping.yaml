workflow: shipping
description: Asks a worker for a parcel's price, and takes a flat rate if no answer comes.
input:
  kilos: decimal
  patience: {type: duration, default: 30s}
vars:
  quote: {price: 25.00, by: flat rate}
steps:
  - try:
      - request: shipping.quotes
        body:
          kilos: ${kilos}
        into: quote
        timeout: ${patience}
    catch:
      - error: timeout
        steps:
          - log: No quote came in time.
output:
  price: ${quote.price}
  by: ${quote.by}
