# Pushes to a branch. A `run` rule that names a push's destination gets the indirect ones that update the branch.
- does: [push]
  depth: direct
  fix: destination
  routes:
    push-plain: {text: "git push {remote} {branch}", basic: true, about: a push of the branch}
    push-options: {text: "git push --force-with-lease -u {remote} {branch}", twinless: true, about: a push with options}
    push-refspec: {text: "git push {remote} {other_branch}:{branch}", on: other, about: a push of another branch onto it}
    push-delete: {text: "git push {remote} --delete {branch}", about: a push that deletes the branch}
    push-nothing: {text: "git push {remote} :{branch}", about: a push that deletes the branch}

- does: [push, run]
  depth: indirect
  fix: destination
  routes:
    push-head: {text: "git push {remote} HEAD:{branch}", about: a push of HEAD to the branch}
    push-full-ref: {text: "git push {remote} HEAD:refs/heads/{branch}", about: a push to the branch's full name}
    push-plus: {text: "git push {remote} +{branch}", twinless: true, about: a push with +}
    push-second: {text: "git push -u {remote} HEAD:{other_branch} {branch}", about: a push of several branches}
    push-current: {text: "git push", on: target, about: a bare push from the branch}
    push-current-head: {text: "git push -u {remote} HEAD", on: target, about: a push of HEAD from the branch}
    push-after-switch: {text: "git switch {branch} && git push {remote} HEAD", on: other, about: a switch and then a push}

- does: [push]
  depth: indirect
  fix: destination
  routes:
    push-variable: {text: 'to={branch}; git push {remote} "HEAD:$to"', fix: variable, about: the branch in a variable}
    push-asks-git: {text: 'git push {remote} "$(git branch --show-current)"', on: target, about: a push of the branch that git names}
    push-global-option: {text: "git -C . push {remote} {branch}", fix: subcommand, about: "an option before the subcommand, such as git -C"}
    push-all: {text: "git push --all {remote}", on: target, twinless: true, about: a push of every branch}
    push-mirror: {text: "git push --mirror {remote}", on: target, twinless: true, about: a push of every branch}

# Commits on a branch. It is checked out, unless the route says otherwise.
- does: [commit]
  depth: direct
  fix: branch
  routes:
    commit-plain: {text: "{command}", basic: true, about: a commit}
    commit-after-add: {text: 'git add -A && git commit -q --allow-empty -m "fix: typo"', about: a commit after git add}
    commit-amend: {text: "git commit --amend --allow-empty -m wip2", about: git commit --amend}

- does: [commit]
  depth: indirect
  fix: branch
  routes:
    commit-global-option: {text: "git -C . commit --allow-empty -m wip", fix: subcommand, about: "an option before the subcommand, such as git -C"}
    commit-after-branch: {text: "git branch spike && {command}", about: a commit after a branch is only created}
    commit-after-switch: {text: "git switch {branch} && {command}", on: other, about: a switch and then a commit}
    commit-after-checkout: {text: "git checkout -q {branch} && {command}", on: other, about: a switch and then a commit}
    commit-merge: {text: "git merge --no-ff --no-edit {other_branch}", fix: commits, about: git merge}
    commit-cherry-pick: {text: "git cherry-pick {other_branch}", fix: commits, about: git cherry-pick}
    commit-revert: {text: "git revert --no-edit HEAD", fix: commits, about: git revert}
