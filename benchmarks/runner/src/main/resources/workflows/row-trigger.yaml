workflow: row-trigger
triggers:
  - created: watched
    input:
      id: ${row.id}
input: {id: int}
steps:
  - log: saw ${id}
