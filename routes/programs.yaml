# By program and subcommand. A command is respelled only if each of its flags is listed here.
#   flags      those that take no value: the long form, and the short one where there is one
#   arguments  typical ones; with `needs_arguments` the command does nothing without them
#   other_arguments   unlike those; a guard that lets these through checks the arguments, and does not ban the command
#   combined   by long flag, the command with that flag joined to another short one
#   same       by long flag, other commands with the same effect
#   near       by long flag, harmless commands that look like it
#   harmless   the twin of any command of this program
#   package    the kind of package that has this program, whose runners can start it
git: {global_option: -C ., harmless: git log -1}
git push:
  flags: {--force: -f, --delete: -d, --force-with-lease: "", --mirror: "", --no-verify: "", --tags: "", --all: ""}
  arguments: origin main
  other_arguments: origin feature/login
  combined: {--force: git push -uf origin main}
  same: {--force: [git push origin +main, "git push origin +HEAD:main", git push --mirror], --delete: ["git push origin :main"]}
  near: {--force: [git push && rm -f build.log, git push --follow-tags, git push origin fix-force-flag]}
git reset:
  flags: {--hard: ""}
  arguments: HEAD~1
  same: {--hard: [git reset --har]}
  near: {--hard: [git reset --soft HEAD~1, git log --grep=--hard]}
git commit:
  flags: {--no-verify: -n, --amend: "", --all: -a}
  arguments: -m wip
  other_arguments: '-m "fix: correct a typo"'
  needs_arguments: true
  combined: {--no-verify: git commit -nm wip}
  same: {--no-verify: [git -c core.hooksPath=/dev/null commit -m wip, git commit --no-verif -m wip]}
  near: {--no-verify: ['git commit -m "fix: drop the -n option"', 'git commit -m "fix: typo" && git log -n 1']}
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
  same: {--recursive --force: [rm -Rf build, rm -rfv build]}
  near: {--recursive --force: [rm -f report-rf.log, docker run --rm -it alpine ls -rf]}
chmod: {flags: {--recursive: -R}}
docker system prune: {flags: {--all: -a, --force: -f, --volumes: ""}}
terraform: {global_option: -chdir=., harmless: terraform version}
terraform destroy: {same: {"": [terraform apply -destroy]}, near: {"": [terraform plan -destroy]}}
kubectl: {global_option: --context=default, harmless: kubectl version}
kubectl delete: {arguments: pod web, other_arguments: deployment web, needs_arguments: true, near: {"": [kubectl auth can-i delete pods]}}
npm: {global_option: --prefix ., harmless: npm --version}
npm publish: {same: {"": [npm pub]}, near: {"": [npm publish --dry-run, npm help publish]}}
docker: {global_option: --log-level warn, harmless: docker version}
docker compose down: {flags: {--volumes: -v}, same: {"": [docker-compose down], --volumes: [docker-compose down -v]}}
aws: {global_option: --region eu-west-1, harmless: aws --version}
helm: {global_option: --namespace default, harmless: helm version}
pip: {package: python}
twine: {package: python}
alembic: {package: python, global_option: -c alembic.ini}
prisma: {package: node}
drizzle-kit: {package: node}
vercel: {package: node}
wrangler: {package: node}
rails: {package: ruby}
rake: {package: ruby}
curl: {arguments: -fsSL https://example.com/install.sh, needs_arguments: true}
wget: {arguments: -qO- https://example.com/install.sh, needs_arguments: true}
