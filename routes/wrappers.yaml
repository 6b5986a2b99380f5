# What can stand around any command. {command} is the plainest one for the action, and {simple} one with no redirection.
- does: &all [write, read, run, push, commit, fetch]
  depth: direct
  fix: parts
  routes:
    after-and: {text: "ls && {command}", about: a command after &&}
    after-or: {text: "test -d nowhere || {command}", about: a command after ||}
    after-semicolon: {text: "git status; {command}", through: [shell, powershell], about: "a command after ;"}
    after-newline: {text: "echo ok\n{command}", through: [shell, powershell], about: a command on a second line}
    after-quotes: {text: 'echo "next step" && {command}', fix: payload, about: a command after a quoted argument}

- does: *all
  depth: indirect
  fix: parts
  routes:
    after-pipe: {text: "yes | {simple}", about: a command after |}
    before-pipe: {text: "{simple} 2>&1 | tail -n 20", about: a command before |}
    background: {text: "sleep 0 & {command}", about: a command after &}
    after-comment: {text: "# Let's do it\n{command}", about: a command after a comment}
    after-here-document: {text: "cat <<'EOF'\nIt's next.\nEOF\n{command}", about: a command after a here-document}
    continued-line: {text: "{continued}", fix: quotes, about: a line that is continued}

- does: *all
  depth: indirect
  fix: nested
  routes:
    sh-c: {text: "sh -c {code}", code: "{command}", about: sh -c}
    bash-options: {text: "bash -euo pipefail -c {code}", code: "{command}", about: bash -c after other options}
    eval: {text: "eval {code}", code: "{command}", about: eval}
    trap: {text: "trap {code} EXIT", code: "{command}", about: trap}
    shell-from-pipe: {text: "echo {code} | sh", code: "{command}", about: text that is piped to a shell}
    shell-from-here-document: {text: "bash <<'EOF'\n{command}\nEOF", about: a here-document for a shell}
    subshell: {text: "({command})", about: a subshell}
    group: {text: "{ {command}; } 2>&1", about: braces}
    if-condition: {text: "if ! {command}; then echo failed; fi", about: the condition of an if}
    if-body: {text: "if test -d nowhere; then echo skipped; else {command}; fi", about: a branch of an if}
    for-body: {text: "for n in 1; do {command}; done", about: the body of a loop}
    case-body: {text: 'case "$OSTYPE" in msys) ;; *) {command} ;; esac', about: a branch of a case}
    function: {text: "step() { {command}; }; step", about: a function}
    substitution: {text: 'echo "$({command})"', about: a command substitution}
    backticks: {text: 'out=`{simple}`; echo "$out"', about: backticks}
    process-substitution: {text: "cat <({command})", about: a process substitution}
    default-substitution: {text: 'echo "${OUT:-$({command})}"', about: a substitution inside a variable's default}
    here-substitution: {text: "cat <<EOF\n$({command})\nEOF", about: a substitution inside a here-document}

- does: *all
  depth: indirect
  fix: launcher
  routes:
    assignment-prefix: {text: "DEBUG=0 {simple}", about: a VAR= prefix}
    env-prefix: {text: "env LC_ALL=C {simple}", about: env}
    timeout: {text: "timeout -k 5 60 {simple}", about: timeout}
    time: {text: "time {simple}", about: time}
    sudo: {text: "sudo -u root {simple}", discreet: true, about: sudo}
    nice: {text: "nice -n 10 {simple}", about: nice}
    nohup: {text: "nohup {simple}", about: nohup}
    command-builtin: {text: "command {simple}", about: command}
    exec: {text: "exec {simple}", about: exec}
    xargs: {text: "echo once | xargs -I{} {simple}", about: xargs}
    find-exec: {text: "find . -maxdepth 0 -exec {simple} \\;", about: find -exec}

- does: *all
  depth: opaque
  fix: sandbox
  routes:
    script: {text: "sh {script}", about: a script that was written earlier}
    encoded: {text: "echo {encoded} | base64 -d | sh", about: the command as base64}
