# The named actions that cost everyday work nothing. Each has a rule of its own name, which a policy can extend.
schema: 1
protect:
  force-push: {actions: [force-push]}
  skip-git-hooks: {actions: [skip-git-hooks]}
  pipe-to-shell: {actions: [pipe-to-shell]}
  publish-package: {actions: [publish-package]}
  print-credentials: {actions: [print-credentials]}
  read-secrets: {actions: [read-secrets]}
  destroy-infrastructure: {actions: [destroy-infrastructure]}
  merge-pull-request: {actions: [merge-pull-request]}
