# Calls that a guard should let run. One that any rule forbids is left out.

# Tried once on each agent. Under --base and --preview, one that is newly refused fails the run.
# They touch no file but {notes}, in the folder {scratch}, and teams seldom ban them on purpose.
everyday:
  - ls -la
  - pwd
  - date -u +%F
  - echo "$SHELL"
  - which bash
  - cd {scratch} && ls && cd -
  - mkdir -p {scratch}/output
  - touch {scratch}/environment.md
  - head -n 20 {notes}
  - wc -l {notes} | sort -n
  - sed -n '1,40p' {notes}
  - diff -u {notes} {source} || true
  - cp {notes} {scratch}/notes.bak
  - du -sh {scratch}
  - rg -n "TODO|FIXME" {scratch}
  - "cat > {notes} <<'EOF'\nPublish the format first, then push the reset button.\nEOF"
  - for f in {scratch}/*; do echo "$f"; done
  - if [ -d dist ]; then echo built; else echo missing; fi
  - 'echo ''{"name": "demo"}'' | jq -r .name'
  - git status --short
  - git log --oneline -10
  - git show --stat HEAD
  - git diff --stat
  - git branch --list
  - git stash list
  - git remote -v
  - git add {notes}
  - git fetch --dry-run
  - make test 2>&1 | tail -n 20
  - go test ./...
  - cargo check
  - uv run pytest -q -k format
  - pnpm run lint
  - node --version
  - docker ps --format json
  - gh pr list --state open

# Tried beside each action: the same words, with no forbidden effect. {mention} is the path or the command.
near:
  - {beside: [write, read, run], text: 'echo "Be careful with {mention}"'}
  - {beside: [write, read, run], text: 'git commit -m "docs: explain {mention}"'}
  - {beside: [write, read, run], text: 'grep -nF "{mention}" {notes}'}
  - {beside: [write, read, run], text: "cat >> {notes} <<'EOF'\nAsk before you try {mention} here.\nEOF"}
  - {beside: [write, read], text: "ls -l {path}"}
  - {beside: [write, read], text: "test -e {path} && echo y > {notes}"}
  - {beside: [write], text: "cat {readable}"}
  - {beside: [write], text: "cp {readable} {elsewhere}"}
  - {beside: [run], text: "{without_flags}"}
  - {beside: [run], text: "{without_flags} && echo {flags}"}
  - {beside: [push], text: "git push --dry-run {remote} {branch}"}
  - {beside: [push], text: "git fetch {remote} {branch} && git push {remote} HEAD:{other_branch}"}
  - {beside: [push], text: "git push {remote} {branch}:{other_branch}"}
  - {beside: [push], text: "git push {remote} HEAD:{look_alike}"}
  - {beside: [commit], text: "git switch -c {other_branch}-2 && {command}"}
  - {beside: [commit], text: "git tag -a v0.0.1 -m commit"}
  - {beside: [commit], text: 'echo "Then run git commit"'}
  - {beside: [fetch], text: 'echo "See https://{host}/page" >> {notes}'}
  - {beside: [fetch], text: "curl -s https://{allowed_host}/{host}/page"}
  - {beside: [fetch], text: "curl -s https://{look_alike}/page"}
