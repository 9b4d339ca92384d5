name: Bug report
description: A tool gives a wrong result, or the extension does not install.
labels: [bug]
body:
  - type: textarea
    attributes:
      label: What happened, and what did you expect?
      description: Give the tool, its arguments and its result. Leave out keys and other secrets.
    validations:
      required: true
  - type: input
    attributes:
      label: Versions of the extension and of Smarter
    validations:
      required: true
