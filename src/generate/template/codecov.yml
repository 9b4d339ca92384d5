coverage:
  status:
    project:
      default:
        target: 95%
