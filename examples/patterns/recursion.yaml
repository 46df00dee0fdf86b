workflow: recursion
description: A workflow runs itself, and waits for the result.
input: {n: int}
vars:
  smaller: {factorial: 1}
steps:
  - if: n > 1
    then:
      - run: recursion
        with:
          n: ${n - 1}
        into: smaller
output:
  factorial: ${n * smaller.factorial}
