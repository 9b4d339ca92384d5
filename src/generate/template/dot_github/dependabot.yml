version: 2
updates:
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    commit-message:
      prefix: ci
  # Development tools only: the platform decides the versions of the libraries.
  - package-ecosystem: pip
    directory: /requirements
    schedule:
      interval: monthly
    commit-message:
      prefix: build
