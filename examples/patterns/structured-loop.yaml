workflow: structured-loop
description: One loop tests before its body, and one after.
input: {left: int}
steps:
  - while: left > 0
    steps:
      - log: while ${left}
      - set:
          left: ${left - 1}
  - doWhile: left > 0
    steps:
      - log: doWhile ${left}
