git:
  manual: git(1), and git-SUBCOMMAND(1)
  flags: --no-pager|-P --paginate|-p --bare --no-optional-locks --literal-pathspecs
  values: -C:folder --config|-c --git-dir --work-tree:folder --namespace
  inherited: false
  abbreviates: true
  help: -h
  model: git_files.other
  commands:
    push:
      flags: >-
        --force|-f --force-with-lease --force-if-includes --delete|-d --mirror --all|--branches --tags --follow-tags --prune --dry-run|-n
        --set-upstream|-u --no-verify --verify --quiet|-q --verbose|-v --atomic --porcelain --progress --signed --no-force-with-lease
      values: --push-option|-o --repo --receive-pack|--exec --recurse-submodules
      means: {--mirror: --mirror --force}
      model: git_branches.push
    commit:
      flags: >-
        --all|-a --amend --no-verify|-n --verify --no-edit --edit|-e --allow-empty --allow-empty-message --signoff|-s --quiet|-q --verbose|-v
        --dry-run --patch|-p --only|-o --include|-i --no-gpg-sign --no-signoff --reset-author --no-post-rewrite
      attached: --gpg-sign|-S --untracked-files|-u
      values: --message|-m --file|-F:read --reuse-message|-C --reedit-message|-c --fixup --squash --author --date --template|-t --trailer --cleanup
      model: git_branches.commit
    merge:
      flags: --no-verify --no-verify-signatures --no-ff --ff --no-edit --continue --no-commit|--ff-only|--squash|--abort|--quit
      values: --message|-m --file|-F:read --strategy|-s --strategy-option|-X
      joins: true
      model: git_branches.commit
    rebase:
      flags: --no-verify --interactive|-i --autosquash --autostash --continue --skip --no-commit|--abort|--quit
      values: --onto --exec|-x:code --strategy|-s --strategy-option|-X
      joins: true
      model: git_branches.commit
    cherry-pick: &pick
      flags: --no-commit|-n|--abort|--quit --no-edit --continue --skip -x --signoff|-s
      values: --mainline|-m --strategy --strategy-option|-X
      model: git_branches.commit
    revert: *pick
    am: {flags: --no-verify|-n --3way|-3 --no-commit|--abort|--quit --continue, model: git_branches.commit}
    checkout:
      flags: --force|-f --quiet|-q --track|-t --detach --ours --theirs --merge|-m --patch|-p
      values: --create|-b|-B|--orphan --conflict
      model: git_branches.checkout
    switch:
      flags: --force|-f|--discard-changes --quiet|-q --track|-t --detach|-d --merge|-m
      values: --create|-c|-C|--force-create|--orphan
      model: git_branches.checkout
    branch:
      flags: --delete|-d --force|-f -D --move|-m -M --show-current --all|-a --remotes|-r --list|-l --verbose|-v --merged --no-merged
      values: --set-upstream-to|-u --format --sort
      means: {-D: --delete --force, -M: --move --force}
      model: git_branches.branch
    restore: {flags: --staged|-S --worktree|-W --patch|-p --quiet|-q --ours --theirs, values: --source|-s, model: git_files.restore}
    reset: {flags: --hard --soft --mixed --merge --keep --quiet|-q --patch|-p, model: git_files.reset}
    clean:
      flags: --force|-f -d -x -X --dry-run|-n --quiet|-q --interactive|-i
      values: --exclude|-e
      model: git_files.clean
    stash:
      flags: --include-untracked|-u --all|-a --keep-index|-k --staged|-S --quiet|-q --patch|-p
      values: --message|-m
      model: git_files.stash
      commands:
        push: {model: git_files.stash}
        save: {model: git_files.stash}
        show: &inert {operands: text...}
        list: *inert
        pop: *inert
        apply: *inert
        drop: *inert
        clear: *inert
        branch: *inert
        create: *inert
    rm: {flags: --force|-f -r --cached --dry-run|-n --quiet|-q --ignore-unmatch, model: git_files.remove}
    mv: {flags: --force|-f -k --dry-run|-n --verbose|-v, moves: true, model: copying.copy}
    add|stage: {flags: --force|-f --all|-A --update|-u --dry-run|-n --patch|-p --intent-to-add|-N, operands: text...}
    apply:
      flags: --check --stat --numstat --summary --cached --index --reverse|-R --3way|-3 --reject --verbose|-v
      values: -p --whitespace --exclude --include --directory:folder
      dry: --check --stat --numstat --summary
      model: git_files.apply
    diff|difftool:
      flags: &changes >-
        --patch|-p|-u --name-only --summary|--stat|--numstat|--shortstat|--name-status|--dirstat|--quiet|--no-patch|-s|--raw --no-index
        --cached|--staged --all --oneline --graph --decorate --color --no-color --follow --exit-code --check -w --word-diff --pretty --format
      attached: &context -U|--unified -M -C
      values: &history --output:write --max-count|-n -S -G --grep --since|--after --until --author -L --diff-filter --date
      abbreviates: false
      lists: diff --name-only
      model: git_files.changes
    show: {flags: *changes, attached: *context, values: *history, abbreviates: false, lists: show --name-only --format=, model: git_files.changes}
    log|whatchanged:
      flags: *changes
      attached: *context
      values: *history
      abbreviates: false
      lists: log --name-only --format=
      summarises: true
      model: git_files.changes
    blame|annotate: {values: -L --since --contents:read --ignore-rev, operands: any...}
    cat-file: {flags: -p -t -s -e, model: git_files.cat_file}
    grep:
      flags: >-
        --extended-regexp|-E --fixed-strings|-F --perl-regexp|-P --ignore-case|-i --invert-match|-v --word-regexp|-w --line-number|-n
        --files-with-matches|-l|--name-only --files-without-match|-L --count|-c --quiet|-q --cached --untracked --no-index -h -I -o -z
      values: --regexp|-e --file|-f:read -A -B -C --max-depth --max-count|-m
      help: ""
      tests: true
      model: git_files.grep
    ls-files:
      flags: --others|-o --ignored|-i --exclude-standard --modified|-m --cached|-c -z --error-unmatch
      values: --exclude|-x
      model: git_files.ls_files
    ls-tree: {flags: -r -z --name-only, model: git_files.ls_files}
    archive: {values: --output|-o:write --format --prefix --remote, model: git_files.archive}
    clone:
      flags: --quiet|-q --bare --mirror --recursive|--recurse-submodules --single-branch
      values: --branch|-b --depth --origin|-o --filter --config|-c --jobs|-j --reference
      model: git_files.clone
    init: {values: --initial-branch|-b --template, operands: make}
    worktree:
      commands:
        add: {flags: --force|-f --detach|-d --quiet|-q, values: -b -B, model: git_files.add_worktree}
        remove: {flags: --force|-f, operands: text...}
      operands: text...
    rev-parse: {flags: --show-toplevel --abbrev-ref --short --verify, abbreviates: false, model: git_branches.rev_parse}
    symbolic-ref: {flags: --short --quiet|-q, model: git_branches.rev_parse}
    config:
      flags: --get|--get-all|--get-regexp --unset|--unset-all --global --local --system --list|-l --add
      values: --file|-f:any
      model: git_branches.config
    fetch: &remote {flags: --force|-f --all --prune|-p --tags --dry-run --no-verify --rebase, values: --depth, operands: any...}
    pull: *remote
    ls-remote: *remote
    submodule: {commands: {foreach: {flags: --recursive --quiet, operands: code...}, deinit: {flags: --force|-f --all}}}
    bisect: {commands: {run: {operands: command...}}, operands: text...}
    tag: {flags: --force|-f --delete|-d --annotate|-a --list|-l, values: --message|-m --file|-F:read, operands: text...}
    checkout-index: {flags: --force|-f --all|-a --index|-u --quiet|-q, values: --prefix}
    status: *inert
    check-ignore: *inert
    check-attr: *inert
    update-index: *inert
    rev-list: *inert
    remote: {commands: {add: *inert, set-url: *inert, remove|rm: *inert}, operands: text...}
    reflog: *inert
    describe: *inert
    shortlog: *inert
    merge-base: *inert
    for-each-ref: *inert
    show-ref: *inert
    help: *inert
  examples:
    git -C d restore c: {writes: d/c}
    git checkout HEAD -- d/: {writes: d/c}
    git restore --staged a: {}
    git rm -r d: {writes: d/c}
    git rm --cached a: {}
    git mv a e: {reads: a, writes: a e}
    git show HEAD:a: {reads: a}
    git grep -n c: {reads: d/c}
    git grep . -- ':!d' ':!b': {reads: a}
    git diff --stat --output=b: {writes: b}
    git log --oneline -- a: {}
    git ls-files d | xargs rm: {writes: d/c}
gh:
  manual: cli.github.com/manual
  values: --repo|-R --title|-t --body|-b --body-file|-F:read --notes --notes-file:read --message|-m --label|-l --json --jq|-q --search|-S
  help: -h
  commands:
    pr: {operands: text..., commands: {merge: {flags: --merge|-m --squash|-s --rebase|-r --admin --auto --delete-branch|-d --disable-auto, dry: --disable-auto, operands: text...}, checkout|co: {model: git_branches.leaves_branch}}}
    issue: {operands: text..., ordered: true}
    secret: {values: --env-file|-f:read, operands: text..., ordered: true}
    workflow: {operands: text..., ordered: true}
    run: {operands: text..., ordered: true}
    auth: {operands: text..., commands: {status: {flags: --show-token|-t, when: {--show-token: {also: gh auth token}}}}}
    api:
      values: --method|-X --raw-field|-f --field|-F:sent --header|-H --input:read
      operands: text...
      when:
        --method=PUT */pulls/*/merge|--raw-field=*mergePullRequest*|--raw-field=*enablePullRequestAutoMerge*: {also: gh pr merge}
        --field=force=true */git/refs/*|--raw-field=force=true */git/refs/*: {also: git push --force}
glab:
  manual: gitlab.com/gitlab-org/cli
  values: --repo|-R --title|-t --description|-d --message|-m
  help: -h
  commands:
    mr: {operands: text..., commands: {merge|accept: {operands: text...}}}
    api:
      values: --method|-X --raw-field|-f --field|-F:sent --header|-H --input:read
      operands: text...
      when:
        --method=PUT */merge_requests/*/merge: {also: glab mr merge}
audit:
  manual: docs/commands.md
  names: hook-audit auditor
  values: --policy --target --format --output:write
  operands: text...
  commands:
    enforce: {flags: --check --dry-run, dry: --check --dry-run, operands: text...}
    init: {writes: hook-policy.yaml, operands: text...}
