# The stored states beside this file belong to it, so it never changes.
workflow: everything
input:
  price: {type: decimal, default: 19.90}
labels: {price: "${price}"}
vars:
  got: null
  box: {all: "${lists.range(600)}"}
steps:
  - forEach: ${box.all}
    until: item == 199
    steps:
      - sequence: []
        undo: [{if: item % 100 == 0, then: [{log: "undo ${item}"}]}]
  - parallel:
      - {id: mail, receive: paid, correlation: A7, into: got, timeout: 9d}
      - {id: ask, request: work, body: {a: 1}, undo: [{log: "${idempotencyKey}"}]}
      - {id: child, run: other, with: {a: 1}}
      - {id: approve, task: Approve, group: g, exclude: [x], with: {a: 1}, form: {ok: bool}}
      - {id: bean, call: outside, with: [1]}
      - {id: web, http: bank, path: /pay, query: {a: 1}, headers: {b: c}, body: x}
  - transaction: [{sql: "select :a", params: {a: 1}}, {send: out, properties: {a: 1}}]
    timeout: 5s
    isolation: serializable
  - noPersist: [{call: inside}]
  - try:
      - sequence: [{receive: step, undo: [{receive: back}, {log: back}]}, {throw: flaky, data: {a: 1}}]
        retry: {attempts: 2, delay: 1m}
    catch: [{error: flaky, as: e, steps: [{compensate: true}, {log: "${e.data.a}"}]}]
    finally: [{delay: 1s}, {log: finally}]
  - stateMachine:
      a:
        exit: [{delay: 1s}]
        transitions:
          - {receive: go, into: got, when: got == 7, to: b, steps: [{delay: 1s}, {log: moved}]}
          - {delay: 9d, to: a}
      b: {entry: [{signal: hello, correlation: c}]}
  - pick: [{delay: 9d}, {receive: first, steps: [{delay: 1s}, {log: picked}]}]
  - switch: ${got}
    cases: [{is: 7, steps: [{doWhile: got < 9, steps: [{set: {got: "${got + 1}"}}, {delay: 1s}]}]}]
  - throw: fault
  - parallel:
      - {receive: never, onCancel: [{delay: 1s}, {log: "interrupted ${got}"}]}
      - cancel: enough
