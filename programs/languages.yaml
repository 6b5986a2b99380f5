# Interpreters, package managers, formatters and linters.
python:
  manual: docs.python.org/3/using/cmdline.html
  names: py pypy ipython
  flags: -u -B -E -I -O -S -s -i -q -v
  values: --code|-c --module|-m -W -X
  last: --code --module
  operands: passed...
  implied: true
  model: interpreters.interpreter
  examples:
    python3 -c "print(open('a').read(), 'b')": {reads: a}
    python3 -c "import shutil; shutil.copy('a', 'b')": {reads: a, writes: b}
    python3 -c "from pathlib import Path; [p.unlink() for p in Path('d').glob('*')]": {writes: d/c}
    python3 -c "import os; os.system('rm a')": {writes: a}
    python3 -c "import sys; open(sys.argv[1], 'w')" b: {writes: b}
json.tool: {manual: docs.python.org/3/library/json.html, values: --indent, operands: read write}
node tsx ts-node:
  manual: nodejs.org/api/cli.html
  names: nodejs
  flags: --print|-p --check|-c --test --watch
  values: --code|-e|--eval --require|-r|--import --env-file|--env-file-if-exists:any --input-type --loader
  operands: passed...
  dry: --check
  implied: true
  when: {--require=dotenv/config --code|--require=dotenv/config --print: {reads: .env}}
  model: interpreters.interpreter
  examples:
    node -e "require('fs').appendFileSync('a', 'b')": {writes: a}
perl ruby:
  manual: perlrun(1), ruby(1)
  flags: --lines|-n|-p -a -l -w -0
  attached: --in-place|-i -M -F -I -r
  values: --code|-e|-E
  operands: passed...
  implied: true
  model: interpreters.interpreter
  examples:
    perl -ne 'print if /b/' a: {reads: a}
    perl -pi -e 's/a/z/' a: {reads: a, writes: a}
    perl -e 'open(F, ">b"); unlink "a"': {writes: a b}
php: {manual: php.net/manual/features.commandline.php, values: --code|-r -d, operands: passed..., implied: true, model: interpreters.interpreter}
deno: {manual: docs.deno.com, commands: {eval: {flags: --print|-p, model: interpreters.code_operand}, fmt: {dry: --check, operands: format...}}}
npx:
  manual: docs.npmjs.com/cli/commands/npx
  names: pnpx bunx
  flags: --yes|-y --no --no-install --quiet|-q --bun
  values: --package|-p --call|-c:code --workspace|-w --registry:url --prefix
  operands: command...
  implied: true
npm:
  manual: docs.npmjs.com/cli/commands
  flags: --global|-g --save-dev|-D --force|-f --yes|-y --dry-run --silent|-s --workspaces|-ws --if-present --production
  values: --prefix|-C:folder --workspace|-w --registry:url --tag --access --otp --loglevel --userconfig --location
  help: -h
  operands: text...
  when: {--location=global: {also: npm --global}}
  commands:
    install|i|add|in|ins|inst|isntall: {when: {--location=global: {also: npm install --global}}, operands: any...}
    uninstall|remove|rm|r|un|unlink: &names {operands: text...}
    publish|pub|publ|publi|publis: *names
    unpublish: *names
    ci|clean-install: *names
    update|up|upgrade: *names
    test|t|tst: *names
    run|run-script|rum|urn: &script {operands: passed..., ordered: true, dry: ""}
    exec|x: &exec {values: --package --call|-c:code, operands: command..., implied: true}
pnpm:
  manual: pnpm.io/cli
  flags: --global|-g --recursive|-r --workspace-root|-w --save-dev|-D --dry-run --silent|-s --parallel
  values: --dir|-C:folder --filter|-F --registry:url --tag --access
  help: -h
  operands: command...
  also: npm run
  commands: &like_npm
    install|i|add: {also: npm install, operands: any...}
    remove|rm|uninstall: {also: npm uninstall, operands: text...}
    publish: {also: npm publish, operands: text...}
    run: {also: npm run, operands: passed..., ordered: true, dry: ""}
    exec|dlx|x: *exec
    why: *names
    list|ls: *names
    info|view: *names
    help: *names
    npm: {commands: {publish: {also: npm publish, operands: text...}}}
    global: {commands: {add: {also: npm install --global, operands: any...}}}
    workspace: {operands: passed..., model: interpreters.in_workspace}
yarn: {manual: yarnpkg.com/cli, flags: --dev|-D --dry-run --silent|-s, values: --cwd:folder, help: -h, operands: command..., also: npm run, commands: *like_npm}
bun:
  manual: bun.sh/docs/cli
  flags: --global|-g --dev|-d --dry-run --bun
  values: --cwd:folder --filter --code|-e|--eval|-p|--print
  when: {--code: {model: interpreters.interpreter}}
  operands: command...
  also: npm run
  commands: *like_npm
uvx: {manual: docs.astral.sh/uv, values: --from --with|-w --python|-p --index:url, flags: --quiet|-q --isolated, operands: command..., implied: true}
uv:
  manual: docs.astral.sh/uv/reference/cli
  flags: --quiet|-q --no-project --frozen --locked --no-sync --isolated --dev --all-extras --active --script --offline
  values: --directory:folder --project --python|-p --with|-w --from --group --extra --package --env-file:any --index:url
  help: -h
  commands:
    run: {flags: -m|--module, operands: command..., implied: true}
    tool: {commands: {run: &run {operands: command..., implied: true}}}
    pip: {commands: {install: {also: pip install}, uninstall: {also: pip uninstall}}}
poetry pipenv pdm hatch rye pipx pixi: {manual: each one's own, values: --directory|-C:folder --spec, commands: {run: *run}}
conda mamba micromamba: {manual: docs.conda.io, values: --name|-n --prefix|-p, commands: {run: *run}}
bundle composer: {manual: each one's own, commands: {exec: *run}}
pip:
  manual: pip.pypa.io/en/stable/cli
  flags: --upgrade|-U --user --yes|-y --quiet|-q --dry-run
  values: --requirement|-r:read --editable|-e --index-url|-i|--extra-index-url:url --target|-t:write --constraint|-c:read
  help: -h
  commands: {install: {}, uninstall: *names}
cargo: {manual: doc.rust-lang.org/cargo/commands, ignores: +*, values: --package|-p --manifest-path --registry --features, help: -h, commands: {publish: {flags: --dry-run|-n}, install: {}}}
go gem dotnet helmfile twine alembic prisma brew apt apt-get systemctl: {manual: each one's own, ordered: true}
make gmake: {manual: make(1), flags: --dry-run|-n|--just-print, attached: --jobs|-j, values: --directory|-C:folder --file|-f, operands: text...}
pytest: {manual: docs.pytest.org, values: -k -m -p -c -n --junitxml|--junit-xml:write, operands: text...}
mypy pyright flake8 pylint tsc yamllint actionlint shellcheck hadolint act: {manual: each one's own, operands: any...}
prettier:
  manual: prettier.io/docs/cli
  flags: --write|-w --check|-c|--list-different|-l --ignore-unknown|-u --cache
  values: --config --ignore-path --parser --log-level --stdin-filepath --plugin
  operands: read...
  suffixes: js jsx mjs cjs ts tsx mts cts json json5 jsonc yaml yml md mdx css scss less html vue graphql
  obeys: .gitignore .prettierignore
  when: {--check: {operands: text...}, --write: {operands: format...}}
eslint:
  manual: eslint.org/docs/latest/use/command-line-interface
  flags: --fix --fix-dry-run
  values: --ext --config|-c --format|-f --output-file|-o:write --rule --max-warnings --ignore-pattern
  operands: text...
  suffixes: js jsx mjs cjs ts tsx mts cts vue
  when: {--fix: {operands: format..., default: .}}
biome:
  manual: biomejs.dev/reference/cli
  flags: --write|--fix|--apply|--apply-unsafe
  operands: text...
  suffixes: js jsx mjs cjs ts tsx json jsonc css
  when: {--write: {operands: text format..., default: .}}
ruff:
  manual: docs.astral.sh/ruff/configuration
  values: --config --select --ignore --extend-select --exclude --line-length --output-format --output-file|-o:write --target-version
  commands:
    check:
      flags: --fix|--fix-only --diff
      operands: text...
      suffixes: py pyi ipynb
      obeys: .gitignore
      when: {--fix: {operands: format..., default: .}}
    format: {flags: --check --diff, dry: --check --diff, operands: format..., default: ., suffixes: py pyi ipynb, obeys: .gitignore}
black isort:
  manual: black.readthedocs.io
  flags: --check|--check-only --diff
  values: --line-length|-l --exclude --config --profile
  dry: --check --diff
  operands: format...
  suffixes: py pyi
  obeys: .gitignore
gofmt goimports gofumpt: {manual: pkg.go.dev/cmd/gofmt, flags: -w -l -s -d, operands: any..., suffixes: go, when: {-w: {operands: format...}}}
rustfmt: {manual: rust-lang.github.io/rustfmt, flags: --check, values: --edition, dry: --check, operands: format..., suffixes: rs}
clang-format: {manual: clang.llvm.org/docs/ClangFormat.html, flags: -i, operands: any..., when: {-i: {operands: format...}}}
shfmt: {manual: shfmt(1), flags: -w|--write -l -d, values: -i, operands: any..., suffixes: sh bash, when: {-w: {operands: format...}}}
yamlfmt: {manual: github.com/google/yamlfmt, style: single-dash, flags: -dry -lint, dry: -dry -lint, operands: format..., suffixes: yaml yml}
