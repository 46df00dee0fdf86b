workflow: mdb-queues
description: Is never started. Deploying it makes the queues of the hand-written relay.
steps:
  - {send: mdb.in, body: ''}
  - {send: mdb.out, body: ''}
