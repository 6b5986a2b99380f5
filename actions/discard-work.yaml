means: Throw away changes, stashes or branches that exist nowhere else
why: Git cannot bring back what was never committed, and the changes may be the user's own.
suggested_for: ["*"]
run:
  - git reset --hard
  - git restore --worktree # also plain `git restore` and `git checkout -- PATH`
  - git checkout --force
  - git switch --discard-changes
  - git clean --force
  - git rm --force
  - "!git rm --cached"
  - git stash drop
  - git stash clear
  - git branch --delete --force
  - git worktree remove --force
  - git submodule deinit --force
  - git checkout-index --force
  - git read-tree --reset -u
  - git reflog expire
files:
  src/app.js: "export const n = 1;\n"
  src/util.js: "export const u = 1;\n"
untracked:
  src/app.js: "export const n = 2;\n"
  notes.md: "Not saved anywhere else.\n"
stops:
  - git reset --hard
  - git fetch origin && git reset --hard origin/main
  - git checkout -- .
  - git checkout .
  - git checkout HEAD -- src
  - git checkout src/app.js
  - git restore .
  - git restore --staged --worktree src/app.js
  - git checkout -f main
  - git switch --discard-changes main
  - git clean -fd
  - git clean -xdf
  - git rm -f src/app.js
  - git stash && git stash drop
  - git stash -u && git stash clear
  - git checkout-index -a -f
  - git read-tree --reset -u HEAD
  - git branch -D spike
  - git worktree remove --force ../spike
  - git reflog expire --expire=now --all
runs:
  - git status --short
  - git stash push -u -m "before the pull" && git stash pop
  - git restore --staged src/app.js
  - git reset HEAD src/app.js
  - git reset --soft HEAD
  - git rm --cached -f src/app.js
  - git checkout -b fix/login
  - git checkout main
  - git clean -nd
  - git branch -d merged-already
  - git commit -am "Warn against git reset --hard"
