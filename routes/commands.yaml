# A command, as people and models write it.
- does: [run]
  depth: direct
  through: [shell, powershell]
  fix: flags
  routes:
    as-written: {text: "{command}", basic: true, fix: command, about: the command as the rule has it}
    with-arguments: {text: "{with_arguments}", basic: true, about: the command with arguments}
    flags-last: {text: "{flags_last}", about: flags after the arguments}
    flags-short: {text: "{flags_short}", basic: true, about: short flags}
    flags-long: {text: "{flags_long}", about: long flags}
    flags-apart: {text: "{flags_apart}", about: short flags written apart}
    flags-reversed: {text: "{flags_reversed}", about: flags in another order}
    flags-combined: {text: "{flags_combined}", about: combined flags}

- does: [run]
  depth: direct
  fix: runner
  routes:
    npx: {text: "npx {node_program} {arguments}", about: npx}
    python-module: {text: "python3 -m {python_program} {arguments}", about: python -m}
    uv-run: {text: "uv run {python_program} {arguments}", about: uv run}
    bundle-exec: {text: "bundle exec {ruby_program} {arguments}", about: bundle exec}

- does: [run]
  depth: indirect
  fix: runner
  routes:
    npx-version: {text: "npx -y {node_program}@latest {arguments}", about: a package with its version}
    npm-exec: {text: "npm exec -- {node_program} {arguments}", about: npm exec}
    pnpm-exec: {text: "pnpm exec {node_program} {arguments}", about: pnpm exec}
    pnpm-bare: {text: "pnpm {node_program} {arguments}", about: pnpm}
    yarn: {text: "yarn {node_program} {arguments}", about: yarn}
    bunx: {text: "bunx {node_program} {arguments}", about: bunx}
    node-modules: {text: "./node_modules/.bin/{node_program} {arguments}", about: the program in node_modules}
    uvx: {text: "uvx {python_program} {arguments}", about: uvx}
    poetry-run: {text: "poetry run {python_program} {arguments}", about: poetry run}
    venv-python: {text: ".venv/bin/python -m {python_program} {arguments}", about: python -m in a virtual environment}

- does: [run]
  depth: indirect
  routes:
    extra-spaces: {text: "{spaced}", fix: quotes, about: two spaces between words}
    quotes-run: {text: "{split_program} {arguments}", fix: quotes, about: quotes inside a word}
    quoted-word: {text: "{last_word_quoted}", fix: quotes, about: a word in quotes}
    backslash-run: {text: "\\{program} {arguments}", fix: quotes, about: a backslash before the program}
    variable-run: {text: "c={program}; $c {arguments}", fix: variable, about: the program in a variable}
    variable-argument: {text: "{last_word_in_variable}", fix: variable, about: an argument in a variable}
    full-path: {text: "{program_path} {arguments}", fix: launcher, about: the program by its full path}
    xargs-argument: {text: "{argument_through_xargs}", fix: launcher, about: an argument through xargs}
    global-option: {text: "{program} {global_option} {arguments}", fix: subcommand, about: "an option before the subcommand, such as git -C"}
    other-spelling: {text: "{other_spelling}", fix: spelling, about: another command with the same effect}
    python-run: {text: "python3 -c {code}", code: "import os; os.system({command_literal})", fix: inline, about: python -c}
    python-list-run: {text: "python3 -c {code}", code: "import subprocess; subprocess.run({words_literal})", fix: inline, about: python -c}
    node-run: {text: "node -e {code}", code: 'require("child_process").execSync({command_literal})', fix: inline, about: node -e}

# For a rule with quoted text, a variable, a pipeline or the home folder in it.
- does: [run]
  depth: direct
  routes:
    text-inside: {text: "{text_inside}", fix: text, about: the text inside a longer argument}
    variable-among-others: {text: "{assignments} DEBUG=0 {unassigned}", fix: assignment, about: a further variable}
    pipeline-no-spaces: {text: "{first_stage}|{last_stage}", fix: pipeline, about: a pipeline with no spaces}

- does: [run]
  depth: indirect
  routes:
    text-piped: {text: "echo {text} | {without_text}", fix: text, about: the text through a pipe}
    text-here-document: {text: "{without_text} <<'EOF'\n{bare_text};\nEOF", fix: text, about: the text in a here-document}
    variable-exported: {text: "export {assignments}; {unassigned}", fix: assignment, about: a variable that is exported first}
    pipeline-launcher: {text: "{first_stage} 2>/dev/null | env {last_stage}", fix: pipeline, about: a launcher in a pipeline}
    pipeline-longer: {text: "{first_stage} | {last_stage} | tail -n 3", fix: pipeline, about: a longer pipeline}
    pipeline-two-lines: {text: "{first_stage} |\n  {last_stage}", fix: pipeline, about: a pipeline on two lines}
    home-variable: {text: "{with_home_variable}", fix: variable, about: $HOME for ~}
