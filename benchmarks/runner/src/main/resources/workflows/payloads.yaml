workflow: payloads
input: {document: string}
steps:
  - receive: go
output:
  length: ${size(document)}
