workflow: scale
input: {fate: string, region: string, customer: string}
labels: {region: "${region}", customer: "${customer}"}
steps:
  - log: Order taken
  - if: fate == 'sleep'
    then: [{id: payment, receive: paid, timeout: 300d}]
  - if: fate == 'fault'
    then: [{id: charge, throw: payment.declined, message: The card has expired.}]
  - log: Order sent
