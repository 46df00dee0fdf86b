workflow: instances-without-join
description: Starts a review for each name, and waits for none.
input: {names: list}
steps:
  - forEach: ${names}
    steps:
      - run: review
        with:
          name: ${item}
        wait: false
