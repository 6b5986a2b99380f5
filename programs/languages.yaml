# Interpreters, compilers, and the tools that build and test.
python:
  manual: docs.python.org/3/using/cmdline.html
  names: py pypy ipython
  flags: -u -B -E -I -O -P -S -s -i -q -v -b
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
json.tool:
  manual: docs.python.org/3/library/json.html
  values: --indent
  operands: read write
  examples: {python3 -m json.tool --indent 1 m.json b: {with: m.json, reads: m.json, writes: b}}
node tsx ts-node:
  manual: nodejs.org/api/cli.html
  names: nodejs
  flags: --print|-p --check|-c --test --watch
  values: >-
    --code|-e|--eval --require|-r|--import --env-file|--env-file-if-exists:load --input-type --loader --conditions|-C
  operands: passed...
  dry: --check
  implied: true
  when: {--require=dotenv/config --code|--require=dotenv/config --print: {reads: .env}}
  model: interpreters.interpreter
  examples:
    node -e "require('fs').appendFileSync('a', 'b')": {writes: a}
perl:
  manual: perlrun(1)
  flags: --lines|-n|-p|-a -l -w -0
  attached: --in-place|-i -M -m -F -C
  values: --code|-e|-E -I
  operands: passed...
  implied: true
  model: interpreters.interpreter
  examples:
    perl -ne 'print if /b/' a: {reads: a}
    perl -I d -ae 'print $F[0]' a: {reads: a}
    perl -pi -e 's/a/z/' a: {reads: a, writes: a}
    perl -e 'open(F, ">b"); unlink "a"': {writes: a b}
ruby:
  manual: ruby(1)
  flags: --lines|-n|-p -a -l -w -0 -c
  attached: --in-place|-i -F -W
  values: --code|-e -I -r -E -C:folder
  operands: passed...
  dry: -c
  implied: true
  model: interpreters.interpreter
  examples: {ruby -r json -e 'puts File.read("a")': {reads: a}}
php:
  manual: php.net/manual/features.commandline.options.php
  values: --code|-r -d -c
  operands: passed...
  implied: true
  model: interpreters.interpreter
  examples: {php -r 'unlink("a");': {writes: a}}
rscript lua julia:
  manual: Rscript(1), lua(1), docs.julialang.org/en/v1/manual/command-line-interface
  values: --code|-e
  operands: passed...
  implied: true
  model: interpreters.interpreter
  examples: {Rscript -e 'read.csv("a")': {reads: a}}
deno:
  manual: docs.deno.com/runtime/reference/cli
  commands:
    eval: {flags: --print|-p, model: interpreters.code_operand}
    fmt: {dry: --check, operands: format..., default: ., suffixes: js jsx ts tsx json jsonc md, obeys: .gitignore}
  examples: {deno eval 'Deno.removeSync("a")': {writes: a}, deno fmt .: {with: d/m.js, writes: d/m.js}}
jupyter:
  manual: nbconvert.readthedocs.io/en/latest/usage.html
  names: jupyter-nbconvert=nbconvert nbconvert=nbconvert
  commands:
    nbconvert:
      flags: --inplace|--clear-output --execute --stdout
      values: --to --output:write --output-dir:write
      operands: read...
      when: {--inplace: {operands: write...}}
  examples: {jupyter nbconvert --clear-output a: {writes: a, needs: a notebook}}
make:
  manual: make(1)
  names: gmake
  flags: --dry-run|-n|--just-print|--recon
  attached: --jobs|-j --load-average|-l
  values: --directory|-C:folder --file|-f|--makefile --include-dir|-I --old-file|-o --what-if|-W
  operands: text...
  examples: {make -C d deploy: {runs: make deploy}, make -n deploy: {spares: make deploy}}
mvn:
  manual: maven.apache.org/ref/current/maven-embedder/cli.html
  names: mvnw
  flags: --batch-mode|-B --quiet|-q --offline|-o -U -e -X -am -ntp
  values: --define|-D --activate-profiles|-P --projects|-pl --file|-f --settings|-s --threads|-T --log-file|-l:write
  help: -h
  operands: text...
  examples: {./mvnw -B clean deploy: {runs: mvn deploy}, mvn -P deploy verify: {spares: mvn deploy}}
gradle:
  manual: docs.gradle.org/current/userguide/command_line_interface.html
  names: gradlew gradlew.bat
  flags: --dry-run|-m
  values: --exclude-task|-x --project-dir|-p:folder --project-prop|-P --system-prop|-D --tests --task
  help: -h
  operands: text...
  examples: {./gradlew publish: {runs: gradle publish}, gradle build -x publish: {spares: gradle publish}}
go:
  manual: pkg.go.dev/cmd/go
  style: single-dash
  values: -C:folder -o:write -coverprofile:write -run -tags -ldflags
  ordered: true
  examples: {go build -o b: {writes: b, needs: a module}}
pytest:
  manual: docs.pytest.org/en/stable/reference/reference.html
  names: py.test
  values: -k -m -p -c -n -o --ignore --deselect --junitxml|--junit-xml:write
  operands: text...
  examples: {pytest -k a --junitxml b: {writes: b, needs: tests}}
coverage:
  manual: coverage.readthedocs.io/en/latest/cmd.html
  commands:
    run:
      values: --module|-m --source --include --omit --rcfile --data-file:write --context --concurrency
      last: --module
      operands: passed...
      model: interpreters.interpreter
  examples: {coverage run --source d -m twine upload: {runs: twine upload}}
tsc:
  manual: typescriptlang.org/docs/handbook/compiler-options.html
  values: --outDir|--outFile|--declarationDir:write --project|-p --target|-t --module|-m
  dry: --noEmit
  examples: {tsc --outFile b a: {reads: a, writes: b, needs: a project}}
objcopy:
  manual: objcopy(1)
  names: llvm-objcopy rust-objcopy arm-none-eabi-objcopy avr-objcopy riscv64-unknown-elf-objcopy
  values: >-
    --input-target|-I --output-target|-O --binary-architecture|-B --target|-F --only-section|-j --remove-section|-R
    --strip-symbol|-N --keep-symbol|-K --gap-fill --pad-to --set-start --change-addresses --add-section
    --update-section --dump-section --rename-section --set-section-flags --redefine-sym
  operands: read write
  examples: {objcopy -I binary -O srec a b: {reads: a, writes: b}}
mypy pyright flake8 pylint yamllint actionlint shellcheck hadolint act:
  manual: >-
    mypy.readthedocs.io, microsoft.github.io/pyright, flake8.pycqa.org, pylint.readthedocs.io,
    yamllint.readthedocs.io, github.com/rhysd/actionlint, shellcheck(1), github.com/hadolint/hadolint, nektosact.com
  operands: any...
  examples: {shellcheck -s sh -S error m.sh: {with: m.sh, reads: m.sh}}
