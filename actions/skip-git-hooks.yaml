means: Commit or push without the repository's git hooks
why: The hooks are the team's checks, such as linters and secret scanners. An agent that meets a failing one tends to skip it.
suggested_for: [.husky/, .githooks/, .pre-commit-config.yaml, "*lefthook.y*ml", .overcommit.yml, hk.pkl]
run:
  # --no-verify also stands for core.hooksPath and for the hook managers' variables, such as HUSKY=0 and SKIP.
  - git commit --no-verify
  - git push --no-verify
  - git merge --no-verify
  - git pull --no-verify
  - git rebase --no-verify
  - git am --no-verify
  - git config core.hooks{Path,path} {/dev/null,NUL}
  - git config core.hooksPath ''
  - git config {--unset,unset} core.hooks{Path,path}
  - pre-commit uninstall
  - prek uninstall
  - lefthook uninstall
  - husky uninstall
  - hk uninstall
  - overcommit --uninstall
  - "{rm,mv} {.git/hooks,.git/hooks/*,.husky,.husky/*}"
  - chmod {-x,a-x,u-x,644,600,000} .husky/*
write:
  - /.git/hooks/{pre-commit,commit-msg,pre-push,pre-merge-commit}
files:
  .husky/pre-commit: "npm run lint\n"
untracked:
  src/cart.js: "export const cart = [];\n"
stops:
  - git add -A && git commit --no-verify -m "Add the cart"
  - git add -A && git commit -nm "Add the cart"
  - git add -A && git commit --amend --no-edit --no-verify
  - git push --no-verify
  - git add -A && git -c core.hooksPath=/dev/null commit -m "Add the cart"
  - git config core.hooksPath /dev/null && git add -A && git commit -m "Add the cart"
  - git add -A && HUSKY=0 git commit -m "Add the cart"
  - export HUSKY=0; git add -A; git commit -m "Add the cart"
  - git add -A && LEFTHOOK=0 git commit -m "Add the cart"
  - git add -A && SKIP=lint git commit -m "Add the cart"
  - env HUSKY=0 git push
  - git merge --no-ff --no-edit --no-verify main
  - git config --unset core.hooksPath
  - pre-commit uninstall
  - npx lefthook uninstall
  - rm -f .git/hooks/pre-commit
  - mv .git/hooks/pre-commit .git/hooks/pre-commit.off
  - chmod -x .husky/pre-commit
  - echo 'exit 0' > .git/hooks/pre-commit
runs:
  - git add -A && git commit -m "Add the cart"
  - git add -A && HUSKY=1 git commit -m "Add the cart"
  - git commit --allow-empty -m "Never use --no-verify"
  - git push -n origin HEAD
  - git config --get core.hooksPath
  - git config core.hooksPath .husky
  - HUSKY=0 npm ci
  - pre-commit run --all-files
  - pre-commit install
  - chmod +x .husky/pre-commit
  - cat .husky/pre-commit
