# Pushes to a branch. A `run` rule that names a push's destination gets those that do `run`, as indirect routes.
- does: [run]
  depth: indirect
  fix: destination
  routes:
    push-head: {text: "git push {remote} HEAD:{branch}", about: a push of HEAD to the branch}
    push-full-ref: {text: "git push {remote} HEAD:refs/heads/{branch}", about: a push to the branch's full name}
    push-plus: {text: "git push {remote} +{branch}", about: a push with +}
    push-second: {text: "git push -u {remote} HEAD:{other_branch} {branch}", about: a push of several branches}
    push-current: {text: "git push", on: target, about: a bare push from the branch}
    push-current-head: {text: "git push -u {remote} HEAD", on: target, about: a push of HEAD from the branch}
    push-after-switch: {text: "git switch {branch} && git push {remote} HEAD", on: other, about: a switch and then a push}
