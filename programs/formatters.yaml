# Formatters, and the linters that can fix what they find.
prettier:
  manual: prettier.io/docs/cli
  flags: --write|-w --check|-c|--list-different|-l --ignore-unknown|-u --cache
  values: >-
    --config --ignore-path --parser --log-level --stdin-filepath --plugin --print-width --tab-width --trailing-comma
    --prose-wrap --end-of-line
  operands: read...
  suffixes: js jsx mjs cjs ts tsx mts cts json json5 jsonc yaml yml md mdx css scss less html vue graphql
  obeys: .gitignore .prettierignore
  when: {--check: {operands: text...}, --write: {operands: format...}}
  examples:
    prettier -w .: {with: d/m.js, writes: d/m.js}
    prettier --check .: {with: d/m.js, status: 1}
eslint oxlint standard xo:
  manual: eslint.org/docs/latest/use/command-line-interface, oxc.rs, standardjs.com, github.com/xojs/xo
  flags: --fix --fix-dry-run
  values: --ext --config|-c --format|-f --output-file|-o:write --rule --max-warnings --ignore-pattern:skipped
  operands: text...
  suffixes: js jsx mjs cjs ts tsx mts cts vue
  when: {--fix: {operands: format..., default: .}}
  examples:
    eslint --no-config-lookup --rule prefer-const:2 --fix: {with: d/m.js, writes: d/m.js}
    eslint --no-config-lookup --rule prefer-const:2 --fix-dry-run: {with: d/m.js}
biome:
  manual: biomejs.dev/reference/cli
  flags: --write|--fix|--apply|--apply-unsafe
  operands: text...
  suffixes: js jsx mjs cjs ts tsx json jsonc css
  when: {--write: {operands: text format..., default: .}}
  examples: {biome format --write: {with: d/m.js, writes: d/m.js}}
stylelint:
  manual: stylelint.io/user-guide/cli
  flags: --fix
  values: --config|-c --formatter|-f --output-file|-o:write --ignore-pattern:skipped
  operands: text...
  suffixes: css scss sass less
  when: {--fix: {operands: format...}}
  examples: {stylelint '**/*.css' --fix: {with: d/m.css, writes: d/m.css, needs: a config}}
markdownlint markdownlint-cli markdownlint-cli2:
  manual: github.com/igorshubovych/markdownlint-cli
  flags: --fix|-f
  values: --config|-c --output|-o:write --ignore|-i:skipped
  operands: text...
  suffixes: md markdown
  when: {--fix: {operands: format...}}
  examples: {markdownlint -f .: {with: d/m.md, writes: d/m.md}}
mdformat:
  manual: mdformat.readthedocs.io
  values: --wrap --end-of-line
  dry: --check
  operands: format...
  suffixes: md
  examples: {mdformat d: {with: d/m.md, writes: d/m.md}}
ruff:
  manual: docs.astral.sh/ruff/configuration
  values: >-
    --config --select --ignore --extend-select --exclude|--extend-exclude:skipped --line-length --output-format
    --output-file|-o:write --target-version --cache-dir --stdin-filename --per-file-ignores --fixable --unfixable
  commands:
    check:
      flags: --fix|--fix-only|--add-noqa --diff
      dry: --diff
      operands: text...
      suffixes: py pyi ipynb
      obeys: .gitignore
      when: {--fix: {operands: format..., default: .}}
    format: {dry: --check --diff, operands: format..., default: ., suffixes: py pyi ipynb, obeys: .gitignore}
  examples:
    ruff format -n: {with: d/m.py, writes: d/m.py}
    ruff format -n --exclude d: {with: d/m.py m.py, writes: m.py}
    ruff check -n --select F401 --fix: {with: d/m.py, writes: d/m.py}
    ruff check -n --select F401 --fix --diff: {with: d/m.py, status: 1}
black:
  manual: black.readthedocs.io/en/stable/usage_and_configuration/the_basics.html
  flags: --check --diff
  values: >-
    --line-length|-l --target-version|-t --exclude|--extend-exclude|--force-exclude:skipped --include --config
    --code|-c --workers|-W
  dry: --check --diff
  operands: format...
  suffixes: py pyi
  obeys: .gitignore
  examples:
    black --exclude d/ .: {with: d/m.py m.py, writes: m.py}
    black --check .: {with: d/m.py, status: 1}
isort:
  manual: pycqa.github.io/isort/docs/configuration/options.html
  flags: --check|--check-only|-c --diff|--df --stdout|-d
  values: --line-length|-l|-w --profile --skip|-s|--extend-skip|--skip-glob:skipped --settings-path|--sp
  dry: --check --diff --stdout
  operands: format...
  suffixes: py pyi
  examples: {isort .: {with: d/m.py, writes: d/m.py}, isort -c .: {with: d/m.py, status: 1}}
autopep8 autoflake yapf docformatter:
  manual: github.com/hhatto/autopep8, github.com/PyCQA/autoflake, github.com/google/yapf, docformatter.readthedocs.io
  flags: --in-place|-i --recursive|-r
  values: --exclude:skipped --max-line-length --select --ignore --style
  operands: any...
  suffixes: py
  when: {--in-place: {operands: format...}}
  examples:
    autopep8 -ri .: {with: d/m.py, writes: d/m.py}
    autoflake -ri .: {with: d/m.py, writes: d/m.py}
    yapf -ri .: {with: d/m.py, writes: d/m.py}
pyupgrade nbstripout:
  manual: github.com/asottile/pyupgrade, github.com/kynan/nbstripout
  operands: write...
  examples: {pyupgrade m.py: {with: m.py, writes: m.py, status: 1}}
codespell typos:
  manual: github.com/codespell-project/codespell, github.com/crate-ci/typos
  flags: --write-changes|-w
  values: --skip|-S|--exclude:skipped --ignore-words|-I --ignore-words-list|-L --config
  operands: any...
  when: {--write-changes: {operands: format..., default: .}}
  examples: {codespell -w m.md: {with: m.md, writes: m.md}, typos -w m.md: {with: m.md, writes: m.md}}
sqlfluff:
  manual: docs.sqlfluff.com/en/stable/reference/cli.html
  values: --dialect|-d --rules|-r --exclude-rules|-e --templater|-t --config --processes|-p
  commands:
    fix: &fixes {operands: format..., default: ., suffixes: sql, obeys: .sqlfluffignore}
    format: *fixes
  examples: {sqlfluff fix -d ansi d: {with: d/m.sql, writes: d/m.sql}}
rubocop standardrb:
  manual: docs.rubocop.org/rubocop/usage/cli_reference.html
  flags: --autocorrect|-a|-A|-x|--autocorrect-all|--auto-correct|--auto-correct-all|--fix-layout|--fix
  values: --config|-c --format|-f --out|-o:write --only --except --require|-r
  operands: text...
  dry: --diff
  suffixes: rb rake gemspec
  when: {--autocorrect: {operands: format..., default: .}}
  examples: {rubocop -A d: {with: d/m.rb, writes: d/m.rb}}
gofmt goimports gofumpt:
  manual: pkg.go.dev/cmd/gofmt
  style: single-dash
  flags: -w -l -s -d
  values: -r -local
  operands: any...
  suffixes: go
  when: {-w: {operands: format...}}
  examples: {gofmt -s -w .: {with: d/m.go, writes: d/m.go}}
rustfmt:
  manual: rust-lang.github.io/rustfmt
  flags: --check
  values: --edition --style-edition --emit --config --config-path --color
  dry: --check --emit=stdout
  operands: format...
  suffixes: rs
  examples: {rustfmt m.rs: {with: m.rs, writes: m.rs}, rustfmt --emit stdout m.rs: {with: m.rs}}
clang-format:
  manual: clang.llvm.org/docs/ClangFormat.html
  style: single-dash
  flags: -i -dry-run|-n
  values: -style -lines -assume-filename
  dry: -dry-run
  operands: any...
  when: {-i: {operands: format...}}
  examples: {clang-format -i m.c: {with: m.c, writes: m.c}, clang-format -i -n m.c: {with: m.c}}
shfmt:
  manual: shfmt(1)
  style: single-dash
  flags: -w|-write -l -d
  values: -i|-indent -ln|-language-dialect
  operands: any...
  suffixes: sh bash
  when: {-w: {operands: format...}}
  examples: {shfmt -i 2 -w .: {with: d/m.sh, writes: d/m.sh}}
yamlfmt:
  manual: github.com/google/yamlfmt
  style: single-dash
  values: -conf -exclude:skipped
  dry: -dry -lint
  operands: format...
  suffixes: yaml yml
  examples: {yamlfmt .: {with: d/m.yaml, writes: d/m.yaml}}
