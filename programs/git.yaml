git:
  manual: git(1), and git-SUBCOMMAND(1)
  flags: --no-pager|-P --paginate|-p --bare --no-optional-locks --literal-pathspecs
  values: -C:folder --config|-c --git-dir --work-tree:folder --namespace --config-env
  inherited: false
  abbreviates: true
  help: -h
  model: git_files.other
  commands:
    push:
      flags: >-
        --force|-f --force-with-lease --force-if-includes --delete|-d --mirror --all|--branches --tags --follow-tags
        --prune --dry-run|-n --set-upstream|-u --no-verify --verify --quiet|-q --verbose|-v --atomic --porcelain
        --progress --signed --no-force-with-lease --no-force
      values: --push-option|-o --repo --receive-pack|--exec --recurse-submodules
      means: {--mirror: --mirror --force}
      model: git_branches.push
    commit:
      flags: >-
        --all|-a --amend --no-verify|-n --verify --no-edit --edit|-e --allow-empty --allow-empty-message --signoff|-s
        --quiet|-q --verbose|-v --dry-run --patch|-p --only|-o --include|-i --no-gpg-sign --no-signoff --reset-author
        --no-post-rewrite
      attached: --gpg-sign|-S --untracked-files|-u
      values: >-
        --message|-m --file|-F:read --reuse-message|-C --reedit-message|-c --fixup --squash --author --date
        --template|-t:read --trailer --cleanup
      model: git_branches.commit
    merge:
      flags: >-
        --no-verify --no-verify-signatures --no-ff --ff --no-edit --continue
        --no-commit|--ff-only|--squash|--abort|--quit
      values: --message|-m --file|-F:read --strategy|-s --strategy-option|-X --cleanup --into-name
      joins: true
      model: git_branches.commit
    rebase:
      flags: --no-verify --interactive|-i --autosquash --autostash --continue --skip --no-commit|--abort|--quit
      values: --onto --exec|-x:line --strategy|-s --strategy-option|-X --whitespace --empty -C
      joins: true
      model: git_branches.commit
    cherry-pick: &pick
      flags: --no-commit|-n|--abort|--quit --no-edit --continue --skip -x --signoff|-s
      values: --mainline|-m --strategy --strategy-option|-X --cleanup
      model: git_branches.commit
    revert: *pick
    am: {flags: --no-verify|-n --3way|-3 --no-commit|--abort|--quit --continue, model: git_branches.commit}
    checkout:
      flags: --force|-f --quiet|-q --track|-t --detach|-d --ours|-2 --theirs|-3 --merge|-m --patch|-p
      values: --create|-b|-B|--orphan --conflict
      model: git_branches.checkout
    switch:
      flags: --force|-f|--discard-changes --quiet|-q --track|-t --detach|-d --merge|-m
      values: --create|-c|-C|--force-create|--orphan --conflict
      model: git_branches.checkout
    branch:
      flags: >-
        --delete|-d --force|-f -D --move|-m -M --show-current --all|-a --remotes|-r --list|-l --verbose|-v
      values: --set-upstream-to|-u --format --sort --merged --no-merged --contains --no-contains --points-at
      means: {-D: --delete --force, -M: --move --force}
      model: git_branches.branch
    restore:
      flags: --staged|-S --worktree|-W --patch|-p --quiet|-q --ours|-2 --theirs|-3
      values: --source|-s --conflict
      model: git_files.restore
    checkout-index:
      flags: --force|-f --all|-a --index|-u --quiet|-q
      values: --prefix:write --stage
      operands: text...
      when: {--force: {model: git_files.restore}, --prefix: {model: git_files.export}}
    reset: {flags: --hard --soft --mixed --merge --keep --quiet|-q --patch|-p, model: git_files.reset}
    read-tree: {flags: --hard|-u --reset -m --dry-run|-n, values: --prefix, model: git_files.reset}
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
        show:
          operands: text...
          when:
            --patch:
              lists: show --name-only --format= -m --first-parent --ignore-missing stash stash^3
              model: git_files.changes
        list: &inert {operands: text...}
        pop: *inert
        apply: *inert
        drop: *inert
        clear: *inert
        branch: *inert
        create: *inert
        store: *inert
    rm: {flags: --force|-f -r --cached --dry-run|-n --quiet|-q --ignore-unmatch, model: git_files.remove}
    mv: {flags: --force|-f -k --dry-run|-n --verbose|-v, moves: true, model: copying.copy}
    add|stage:
      flags: --force|-f --all|-A --update|-u --dry-run|-n --patch|-p --intent-to-add|-N
      values: --chmod
      operands: text...
      when: {--patch: {lists: diff --name-only, model: git_files.changes}}
    apply:
      flags: --check --stat --numstat --summary --cached --index --reverse|-R --3way|-3 --reject --verbose|-v --apply
      values: -p -C --whitespace --exclude --include --directory:folder
      dry: --check --stat --numstat --summary
      when: {--apply: {dry: ""}}
      model: git_files.apply
    merge-file:
      flags: --stdout|-p --ours --theirs --union --quiet|-q
      values: -L --marker-size
      operands: write read read
      when: {--stdout: {operands: read...}}
    diff|difftool:
      flags: &changes >-
        --patch|-p|-u|--patch-with-stat --name-only --no-index --cached|--staged --all --oneline --graph --decorate
        --summary|--stat|--numstat|--shortstat|--name-status|--dirstat|--quiet|--no-patch|-s|--raw --color --no-color
        --follow --exit-code --check -w --word-diff --pretty --format
      attached: &context -U|--unified -M -C
      values: &history >-
        --output:write --max-count|-n -S -G --grep --since|--after --until|--before --author --committer --skip -L
        --diff-filter --date
      abbreviates: false
      lists: diff --name-only
      model: git_files.changes
    show:
      flags: *changes
      attached: *context
      values: *history
      abbreviates: false
      lists: show --name-only --format=
      model: git_files.changes
    log|whatchanged:
      flags: *changes
      attached: *context
      values: *history
      abbreviates: false
      lists: log --name-only --format=
      summarises: true
      model: git_files.changes
    diff-tree:
      flags: &patch --patch|-p|-u|--patch-with-stat
      operands: text...
      when: {--patch: {lists: diff-tree --name-only -r --root --no-commit-id, model: git_files.changes}}
    diff-index:
      flags: --patch|-p|-u --cached
      operands: text...
      when: {--patch: {lists: diff-index --name-only, model: git_files.changes}}
    diff-files:
      flags: *patch
      operands: text...
      when: {--patch: {lists: diff-files --name-only, model: git_files.changes}}
    range-diff: {flags: --summary|--no-patch|-s, lists: log --name-only --format=, model: git_files.changes}
    format-patch:
      flags: --stdout --root
      values: --output-directory|-o:write --output:write --reroll-count|-v --subject-prefix --base --to --cc --suffix
      model: git_files.format_patch
    blame|annotate: {values: -L --since --contents:read --ignore-rev --ignore-revs-file:read -S:read, operands: any...}
    cat-file: {flags: -p -t -s -e, model: git_files.cat_file}
    hash-object: {flags: -w, values: -t --path, operands: peek..., when: {-w: {operands: read...}}}
    grep:
      flags: >-
        --extended-regexp|-E --fixed-strings|-F --perl-regexp|-P --ignore-case|-i --invert-match|-v --word-regexp|-w
        --line-number|-n --files-with-matches|-l|--name-only --files-without-match|-L --count|-c --quiet|-q --cached
        --untracked --no-index -h -I -o -z
      values: >-
        --regexp|-e --file|-f:read --after-context|-A --before-context|-B --context|-C --max-depth --max-count|-m
        --threads
      help: ""
      tests: true
      model: git_files.grep
    ls-files:
      flags: --others|-o --ignored|-i --exclude-standard --modified|-m --cached|-c -z --error-unmatch
      values: --exclude|-x --exclude-from|-X --format
      model: git_files.ls_files
    ls-tree: {flags: -r -z --name-only, model: git_files.ls_files}
    archive:
      values: --output|-o:write --format --prefix --remote --add-file:read
      model: git_files.archive
    bundle: {operands: text..., commands: {create: {operands: write text...}}}
    clone:
      flags: --quiet|-q --bare --mirror --recursive|--recurse-submodules --single-branch
      values: >-
        --branch|-b --depth --origin|-o --filter --config|-c --jobs|-j --reference --template --shallow-since
        --upload-pack|-u --separate-git-dir:write
      model: git_files.clone
    init: {values: --initial-branch|-b --template --object-format, operands: make}
    worktree:
      commands:
        add: {flags: --force|-f --detach|-d --quiet|-q, values: -b -B --reason, model: git_branches.add_worktree}
        remove: {flags: --force|-f, operands: text...}
      operands: text...
    rev-parse:
      flags: --show-toplevel --abbrev-ref --short --verify
      abbreviates: false
      model: git_branches.rev_parse
    symbolic-ref: {flags: --short --quiet|-q, model: git_branches.rev_parse}
    update-ref: {flags: -d, values: -m, operands: text...}
    config:
      flags: --get|--get-all|--get-regexp --unset|--unset-all --global --local --system --list|-l --add
      values: --file|-f:any --type|-t --default
      model: git_branches.config
    fetch: &remote
      flags: --force|-f --all --prune|-p --tags --dry-run --no-verify --rebase
      values: --depth
      operands: any...
    pull: *remote
    ls-remote: *remote
    submodule:
      commands:
        foreach: {flags: --recursive --quiet, operands: code...}
        deinit: {flags: --force|-f --all}
    subtree: {values: --prefix|-P --message|-m, commands: {push: {model: git_branches.push}}}
    bisect: {commands: {run: {operands: command...}}, operands: text...}
    filter-branch:
      flags: --force|-f
      values: --tree-filter|--index-filter|--env-filter|--msg-filter|--commit-filter:code
      operands: text...
    tag:
      flags: --force|-f --delete|-d --annotate|-a --list|-l
      values: --message|-m --file|-F:read --local-user|-u --sort --format --contains --points-at
      operands: text...
    notes: {values: --message|-m --file|-F:read, operands: text...}
    remote: {commands: {add: *inert, set-url: *inert, remove|rm: *inert}, operands: text...}
    status:
      flags: --verbose|-v
      operands: text...
      when: {--verbose: {lists: diff --name-only HEAD, model: git_files.changes}}
    check-ignore: *inert
    check-attr: *inert
    update-index: *inert
    rev-list: *inert
    reflog: *inert
    describe: *inert
    shortlog: *inert
    merge-base: *inert
    for-each-ref: *inert
    show-ref: *inert
    help: *inert
  examples:
    git -C d restore c: {before: echo z >> d/c, writes: d/c}
    git checkout HEAD -- d/: {before: echo z >> d/c, writes: d/c}
    git checkout-index -f d/c: {before: echo z >> d/c, writes: d/c}
    git checkout-index --prefix=/tmp/e/ d/c && cat /tmp/e/d/c: {reads: d/c}
    git reset --hard: {before: echo z >> d/c, writes: d/c}
    git read-tree --reset -u HEAD: {before: echo z >> d/c, writes: d/c}
    git stash: {before: echo z >> d/c, writes: d/c}
    git restore --staged a: {}
    git rm -r d: {writes: d/c}
    git rm --cached a: {}
    git mv a e: {reads: a, writes: a e}
    git clean -f: {before: touch e, writes: e}
    git clean -fn: {before: touch e}
    git merge-file --union a b d/c: {reads: b d/c, writes: a}
    git show HEAD:a: {reads: a}
    git cat-file -p HEAD:a: {reads: a}
    git blame a: {reads: a}
    git diff: {before: echo z >> d/c, reads: d/c}
    rm a; git diff: {reads: a, writes: a}
    git diff-files -p: {before: echo z >> d/c, reads: d/c}
    git diff-index -p HEAD: {before: echo z >> d/c, reads: d/c}
    git diff-tree -p HEAD: {before: echo z >> a; git commit -qam z, reads: a}
    git diff-tree -r HEAD: {before: echo z >> a; git commit -qam z}
    git format-patch --stdout HEAD~: {before: echo z >> a; git commit -qam z, reads: a}
    git format-patch --stdout -1: {before: echo z >> a; git commit -qam z, reads: a}
    git log -1 -U3: {before: echo z >> a; git commit -qam z, reads: a}
    git stash show -p: {before: echo z >> a; git stash, reads: a}
    git add -p: {before: echo z >> a, reads: a}
    git status -vv: {before: echo z >> a, reads: a}
    git status: {before: echo z >> a}
    git stash show: {before: echo z >> a; git stash}
    git hash-object -w a: {reads: a}
    git archive HEAD d: {reads: d/c}
    git bundle create b --all: {writes: b}
    git grep -n c: {reads: d/c}
    git grep . -- ':!d' ':!b': {reads: a}
    git diff --stat --output=b: {writes: b}
    git log --oneline -- a: {}
    git ls-files d | xargs rm: {writes: d/c}
    git rebase -x 'npm publish' main: {runs: npm publish}
    git push origin +main: {runs: git push --force}
    git push --no-force: {spares: git push --force-with-lease}
    git commit -m -n: {spares: git commit --no-verify}
