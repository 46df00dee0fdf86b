workflow: blocking-join
description: Goes on once enough branches have arrived. A repeat waits in the inbox until all have.
input: {needed: int}
steps:
  - forEach: [1, 2]
    as: round
    vars: {arrived: 0}
    steps:
      - forEach: [a, b, c]
        concurrency: all
        steps:
          - receive: ${item}
          - set:
              arrived: ${arrived + 1}
          - if: arrived == needed
            then:
              - log: round ${round}
