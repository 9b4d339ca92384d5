---
apiVersion: smarter.sh/v1
kind: !!str LLMClient
metadata: &base { name: demo, version: 1.10, tags: [on, ~, 0x1f, 2000-01-01] }
spec:
  <<: *base
  text: |
    Two
    lines
