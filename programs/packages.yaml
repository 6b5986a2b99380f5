# Package managers, and their launchers.
npx:
  manual: docs.npmjs.com/cli/commands/npx
  names: pnpx bunx
  flags: --yes|-y --no --no-install --quiet|-q --bun
  values: --package|-p --call|-c:code --workspace|-w --registry:url --prefix
  operands: command...
  implied: true
  examples: {npx -y prisma@5 migrate reset: {runs: prisma migrate reset}}
npm:
  manual: docs.npmjs.com/cli/commands
  flags: >-
    --global|-g --save-dev|-D --force|-f --yes|-y --dry-run --silent|-s --workspaces|-ws --if-present --production
  values: --prefix|-C:folder --workspace|-w --registry:url --tag --access --otp --loglevel --userconfig --location
  help: -h
  operands: text...
  when: {--location=global: {also: npm --global}}
  commands:
    install|i|add|in|ins|inst|insta|instal|isnt|isnta|isntal|isntall:
      when: {--location=global: {also: npm install --global}}
      operands: any...
    uninstall|remove|rm|r|un|unlink: &names {operands: text...}
    publish|pu|pub|publ|publi|publis: *names
    unpublish: *names
    pack: {values: --pack-destination:write, operands: text...}
    ci|clean-install|ic|install-clean: *names
    update|up|upgrade|udpate: *names
    test|t|tst: *names
    version:
      flags: --no-commit|--no-git-tag-version
      values: --message|-m
      operands: text...
      when: {"*": {model: git_branches.commit}} # without an operand it only prints
    config|c:
      operands: text...
      ordered: true
      when: {set|delete: {writes: ~/.npmrc}, set --location=project|delete --location=project: {writes: .npmrc}}
    run|run-script|rum|urn: {operands: passed..., ordered: true, dry: ""}
    exec|x: &exec {values: --package --call|-c:code, operands: command..., implied: true}
  examples:
    npm -w web pub: {runs: npm publish}
    npm publish --dry-run: {spares: npm publish}
    npm exec -c 'cat a': {reads: a}
pnpm:
  manual: pnpm.io/pnpm-cli
  flags: --global|-g --recursive|-r --workspace-root|-w --save-dev|-D --dry-run --silent|-s --parallel
  values: --dir|-C:folder --filter|-F --registry:url --tag --access --reporter --loglevel --workspace-concurrency
  help: -h
  operands: command...
  also: npm run
  commands: &like_npm
    install|i|add: {also: npm install, operands: any...}
    remove|rm|uninstall|un: {also: npm uninstall, operands: text...}
    publish: {also: npm publish, operands: text...}
    run: {also: npm run, operands: passed..., ordered: true, dry: ""}
    exec|dlx|x:
      flags: --shell-mode|-c
      values: --package|-p
      operands: command...
      when: {--shell-mode: {operands: code...}}
      implied: true
    why: *names
    list|ls: *names
    info|view: *names
    help: *names
    npm: {commands: {publish: {also: npm publish, operands: text...}}}
    global: {commands: {add: {also: npm install --global, operands: any...}}}
    workspace: {operands: passed..., model: interpreters.in_workspace}
  examples:
    pnpm -F web publish: {runs: npm publish}
    pnpm exec -c 'cat a | cat': {reads: a, needs: a package}
yarn:
  manual: yarnpkg.com/cli
  names: yarnpkg
  flags: --dev|-D --dry-run --silent|-s
  values: --cwd:folder --registry:url --otp --network-timeout --cache-folder --mutex
  help: -h
  operands: command...
  also: npm run
  commands: *like_npm
  examples: {yarn workspace web npm publish: {runs: npm publish}, yarn deploy: {runs: npm run deploy}}
bun:
  manual: bun.sh/docs/cli
  flags: --global|-g --dev|-d --dry-run --bun
  values: --cwd:folder --filter|-F --env-file:load --preload|-r --registry:url --code|-e|--eval|-p|--print
  when: {--code: {model: interpreters.interpreter}}
  operands: command...
  also: npm run
  commands: *like_npm
  examples: {bun x prisma migrate reset: {runs: prisma migrate reset}}
uvx:
  manual: docs.astral.sh/uv/reference/cli
  flags: --quiet|-q --isolated
  values: >-
    --from --with|-w --with-requirements --with-editable --python|-p --env-file:load --constraints|-c --directory:folder
    --index|--index-url|-i|--default-index|--extra-index-url:url --project --cache-dir --exclude-newer --prerelease
  operands: command...
  implied: true
  examples: {uvx --from twine==6 twine upload: {runs: twine upload}}
uv:
  manual: docs.astral.sh/uv/reference/cli
  flags: --quiet|-q --no-project --frozen --locked --no-sync --isolated --dev --all-extras --active --script --offline
  values: >-
    --directory:folder --project --python|-p --with|-w --with-requirements --with-editable --from --group --only-group
    --no-group --extra --package --no-extra --env-file:load --cache-dir --config-file --color --resolution
    --index|--index-url|-i|--default-index|--extra-index-url:url --exclude-newer --prerelease --link-mode
  help: -h
  commands:
    run: {flags: -m|--module, operands: command..., implied: true}
    tool: {commands: {run: &run {operands: command..., implied: true}}}
    pip: {commands: {install: {also: pip install}, uninstall: {also: pip uninstall}}}
  examples: {uv run --no-project --offline -p /usr/bin/python3 cat a: {reads: a}, uv pip install x: {runs: pip install}}
pdm:
  manual: pdm-project.org/latest/reference/cli
  values: --project|-p --venv --skip|-k
  commands: {run: {values: --env-file:load --working-dir:folder, operands: command..., implied: true}}
  examples: {pdm run --working-dir d cat c: {reads: d/c, needs: a project}}
pixi:
  manual: pixi.sh/latest/reference/cli/pixi
  values: --manifest-path|-m --environment|-e
  commands: {run: {flags: --dry-run|-n, operands: command..., implied: true}}
  examples: {pixi run -n twine upload: {spares: twine upload}}
poetry pipenv hatch rye:
  manual: python-poetry.org/docs/cli, pipenv.pypa.io, hatch.pypa.io, rye.astral.sh
  values: --directory|-C:folder --project|-P --env|-e|--environment
  commands: {run: *run}
  examples: {poetry -C d run cat c: {reads: d/c, needs: a project}}
pipx:
  manual: pipx.pypa.io/stable/docs
  values: --spec --with --python --pip-args --index-url|-i:url
  commands: {run: *run}
  examples: {pipx run --spec twine==6 twine upload: {runs: twine upload}}
conda mamba micromamba:
  manual: docs.conda.io/projects/conda/en/stable/commands
  values: --name|-n --prefix|-p --root-prefix|-r --cwd:folder
  commands: {run: *run}
  examples: {conda run -n work twine upload: {runs: twine upload}}
pip:
  manual: pip.pypa.io/en/stable/cli
  flags: --upgrade|-U --user --yes|-y --quiet|-q --dry-run
  values: >-
    --requirement|-r:read --editable|-e --index-url|-i|--extra-index-url:url --target|-t:write --constraint|-c:read
    --python --log:write --report:write --cache-dir --proxy --timeout --trusted-host --prefix|--root:write
  help: -h
  commands: {install: {}, uninstall: *names}
  examples: {python3 -m pip --timeout 9 install -r a: {reads: a, runs: pip install}}
bundle composer:
  manual: bundler.io/man/bundle-exec.1.html, getcomposer.org/doc/03-cli.md
  names: bundler
  ignores: _*_ # a version, as in `bundle _2.5.6_`
  commands: {exec|e: *run}
  examples: {bundle _2.5.6_ exec rails db:drop: {runs: "rails db:drop"}}
cargo:
  manual: doc.rust-lang.org/cargo/commands
  ignores: +*
  values: --package|-p --manifest-path --registry --features|-F --config --color -Z -C:folder
  help: -h
  commands:
    publish: {flags: --dry-run|-n}
    install: {}
    vendor: {values: --sync|-s, operands: format..., default: vendor}
    fmt:
      operands: text...
      default: "{src,tests,examples,benches,crates}" # it follows the crates' modules, and so skips vendored code
      suffixes: rs
      obeys: .gitignore
      dry: --check
      when: {"*check": {dry: "*"}} # as an operand, in `cargo fmt -- --check`
  examples:
    cargo +stable publish: {runs: cargo publish}
    cargo publish -n: {spares: cargo publish}
    cargo vendor: {with: vendor/m.rs, writes: vendor/m.rs, needs: a crate}
    cargo vendor d: {with: vendor/m.rs, writes: d/c, needs: a crate}
    cargo fmt --all: {with: src/m.rs d/m.rs, writes: src/m.rs, needs: a crate}
    cargo fmt -- --check: {with: src/m.rs, needs: a crate}
gem dotnet twine brew apt apt-get dnf yum apk systemctl:
  manual: >-
    guides.rubygems.org/command-reference, learn.microsoft.com/dotnet/core/tools, twine.readthedocs.io, brew(1),
    apt(8), apt-get(8), dnf(8), apk(8), systemctl(1)
  ordered: true
  examples: {gem list push: {spares: gem push}, apt-get -y install x: {runs: apt-get install}}
