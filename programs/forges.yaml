# The clients of code hosts, and this project's own command.
gh:
  manual: cli.github.com/manual
  values: >-
    --repo|-R --title|-t --body|-b --body-file|-F:read --notes --notes-file:read --message|-m --label|-l --json
    --jq|-q --search|-S
  help: -h
  commands:
    pr:
      operands: text...
      commands:
        merge:
          flags: --merge|-m --squash|-s --rebase|-r --admin --auto --delete-branch|-d --disable-auto
          dry: --disable-auto
          operands: text...
        checkout|co: {model: git_branches.leaves_branch}
        create|new: &names {operands: text...}
    issue: &verbs {operands: text..., ordered: true}
    secret: {values: --env-file|-f:read, operands: text..., ordered: true}
    variable: {values: --env-file|-f:read, operands: text..., ordered: true}
    workflow: *verbs
    run: {values: --dir|-D:write, operands: text..., ordered: true}
    release:
      operands: text...
      commands:
        create|new: {flags: --draft|-d --prerelease|-p, values: --notes|-n --target, operands: text read...}
        upload: {operands: text read...}
        download: {values: --dir|-D:write --output|-O:write --pattern|-p, operands: text...}
    gist: {commands: {create|new: {values: --desc|-d --filename|-f, operands: read...}}}
    auth:
      operands: text...
      commands: {status: {flags: --show-token|-t, when: {--show-token: {also: gh auth token}}}}
    api:
      values: --method|-X --raw-field|-f --field|-F:sent --header|-H --input:read --hostname --cache --preview|-p
      operands: text...
      when:
        --method=PUT */pulls/*/merge: {also: gh pr merge}
        --raw-field=*mergePullRequest*|--raw-field=*enablePullRequestAutoMerge*: {also: gh pr merge}
        --field=*mergePullRequest*|--field=*enablePullRequestAutoMerge*: {also: gh pr merge}
        --field=force=true */git/refs/*|--raw-field=force=true */git/refs/*: {also: git push --force}
        --method=PATCH */git/refs/heads/*|--method=DELETE */git/refs/heads/*: &pushes {model: git_branches.push_by_api}
        --method=PUT */contents/*|--method=DELETE */contents/*: *pushes
  examples:
    gh pr create -t a -F b: {reads: b, needs: a server}
    gh gist create -f b a: {reads: a, needs: a server}
    gh release new v1 a: {reads: a, runs: gh release create}
    gh api -X PUT repos/o/r/pulls/1/merge: {runs: gh pr merge}
    gh pr merge --disable-auto: {spares: gh pr merge}
glab:
  manual: gitlab.com/gitlab-org/cli
  values: --repo|-R --title|-t --description|-d --message|-m
  help: -h
  commands:
    mr: {operands: text..., commands: {merge|accept: {flags: --remove-source-branch|-d, operands: text...}}}
    api:
      values: --method|-X --raw-field|-f --field|-F:sent --header|-H --input:read
      operands: text...
      when:
        --method=PUT */merge_requests/*/merge: {also: glab mr merge}
  examples: {glab mr accept 1: {runs: glab mr merge}}
audit:
  manual: docs/commands.md
  names: hook-audit auditor
  values: --policy --target --format --output:write
  operands: text...
  commands:
    enforce: {flags: --check --dry-run, dry: --check --dry-run, operands: text...}
    init: {writes: hook-policy.yaml, operands: text...}
  examples: {python -m auditor enforce: {runs: audit enforce}, audit enforce --check: {spares: audit enforce}}
