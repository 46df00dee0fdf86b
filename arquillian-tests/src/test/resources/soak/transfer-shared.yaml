workflow: transfer-shared
description: The bank-transfer example in table steps, whose turns share commits.
input: {reference: string, checking: int, savings: int, amount: decimal}
vars: {row: null}
steps:
  - try:
      - transaction:
          - {get: account, key: '${checking}', into: row}
          - {update: account, key: '${checking}', values: {balance: '${row.balance - amount}'}}
          - {get: account, datasource: savings, key: '${savings}', into: row}
          - {update: account, datasource: savings, key: '${savings}', values: {balance: '${row.balance + amount}'}}
          - create: entry
            values: {reference: '${reference}', account: '${checking}', amount: '${-amount}'}
          - create: entry
            datasource: savings
            values: {reference: '${reference}', account: '${savings}', amount: '${amount}'}
          - {send: transfers.done, body: '${reference}'}
    catch:
      - error: data.constraint
        steps:
          - {send: transfers.refused, body: '${reference}'}
