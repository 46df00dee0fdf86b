workflow: review
description: The child of the patterns that start instances and do not wait for them.
input:
  name: string
  tell: {type: string, default: ''}
steps:
  - task: review ${name}
  - if: tell != ''
    then:
      - signal: reviewed
        instance: ${tell}
