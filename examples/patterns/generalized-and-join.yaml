workflow: generalized-and-join
description: Goes on for each full set of arrivals, and keeps those that are spare.
steps:
  - while: true
    steps:
      - parallel:
          - receive: frame
          - receive: wheels
      - log: bicycle
