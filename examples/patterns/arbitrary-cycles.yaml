workflow: arbitrary-cycles
description: A cycle with two ways in and two ways out.
input: {drafted: bool}
steps:
  - stateMachine:
      begin:
        transitions:
          - {to: review, when: drafted}
          - {to: write}
      write:
        transitions:
          - {receive: submit, to: review}
          - {receive: abandon, to: end}
      review:
        entry: [log: in review]
        transitions:
          - {receive: reject, to: write}
          - {receive: accept, to: end}
      end: {}
    start: begin
