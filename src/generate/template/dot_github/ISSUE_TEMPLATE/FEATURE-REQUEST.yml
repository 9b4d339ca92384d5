name: Feature request
description: Suggest a tool, an argument or a setting.
labels: [enhancement]
body:
  - type: textarea
    attributes:
      label: What should an LLM be able to do?
      description: An example of a user's question and a good answer helps most.
    validations:
      required: true
