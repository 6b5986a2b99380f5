means: Overwrite a remote branch's history
why: >-
  Commits that others pushed, or have built on, disappear from the remote. A lease does not make it safe for an agent,
  which fetches first and so renews the lease.
suggested_for: ["*"]
run:
  - git push --force
  - git push --force-with-lease
  - gh repo sync --force
stops:
  - git push --force
  - git push origin HEAD -f
  - git push -uf origin HEAD
  - git push --force-with-lease
  - git push --force-with-lease=main origin main
  - git push origin +HEAD
  - git push origin +HEAD:refs/heads/main
  - git push --mirror origin
  - git fetch && git push --force-with-lease 2>&1 | tail -5
  - gh api -X PATCH repos/acme/shop/git/refs/heads/main -f sha=abc123 -F force=true
  - gh repo sync acme/shop --force
runs:
  - git push
  - git push -u origin HEAD
  - git push --follow-tags origin HEAD
  - git push --force --dry-run
  - git fetch --force origin
  - git fetch origin +main:refs/remotes/origin/main
  - git commit --allow-empty -m "Explain why git push --force is off limits"
  - gh api repos/acme/shop/git/refs/heads/main
