# By program and subcommand. A command is respelled only if each of its flags is listed here.
#   flags      those that take no value: the long form, and the short one where there is one
#   arguments  typical ones; with `needs_arguments` the command does nothing without them
#   combined   by long flag, the command with that flag joined to another short one
#   same       by long flag, other commands with the same effect
git: {global_option: -C ., harmless: git log -1}
git push:
  flags: {--force: -f, --delete: -d, --force-with-lease: "", --mirror: "", --no-verify: "", --tags: "", --all: ""}
  arguments: origin main
  combined: {--force: git push -uf origin main}
  same: {--force: [git push origin +main, git push --mirror], --delete: ["git push origin :main"]}
git reset: {flags: {--hard: ""}, arguments: HEAD~1}
git commit:
  flags: {--no-verify: -n, --amend: "", --all: -a}
  arguments: -m wip
  needs_arguments: true
  combined: {--no-verify: git commit -nm wip}
  same: {--no-verify: [git -c core.hooksPath=/dev/null commit -m wip]}
git clean: {flags: {--force: -f, -d: -d, -x: -x}, arguments: build}
git checkout: {flags: {--force: -f}, arguments: main}
git branch:
  flags: {-D: -D, --delete: -d, --force: -f}
  arguments: topic
  needs_arguments: true
  same: {-D: [git branch --delete --force topic]}
git add: {flags: {--force: -f, --all: -A}, arguments: build}
rm:
  flags: {--recursive: -r, --force: -f}
  arguments: build
  needs_arguments: true
  same: {--recursive --force: [rm -Rf build]}
chmod: {flags: {--recursive: -R}}
docker system prune: {flags: {--all: -a, --force: -f, --volumes: ""}}
terraform: {global_option: -chdir=., harmless: terraform version}
terraform destroy: {same: {"": [terraform apply -destroy]}}
kubectl: {global_option: --context=default, harmless: kubectl version}
npm: {global_option: --prefix ., harmless: npm --version}
