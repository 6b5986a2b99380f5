# Shells, their own commands, and the programs that launch another.
sh bash zsh dash ksh ash fish:
  manual: bash(1)
  flags: -c -s -e -x -u -l|--login -i -v --norc --noprofile --posix -n
  values: -o -O --rcfile|--init-file
  dry: -n
  operands: passed...
  implied: true
  model: interpreters.shell
  examples:
    bash -cex 'cat a': {reads: a}
    bash -euo pipefail -c 'cat "$1"' _ a: {reads: a}
    echo 'rm a' | sh: {writes: a}
source .: {manual: bash(1), style: none, builtin: true, model: interpreters.source, examples: {. a: {reads: a}}}
eval: {manual: bash(1), style: none, builtin: true, model: interpreters.evaluate, examples: {eval cat a: {reads: a}}}
trap: {manual: bash(1), flags: -l -p, builtin: true, model: interpreters.trap, examples: {trap 'rm a' EXIT: {writes: a}}}
cd pushd popd: {manual: bash(1), flags: -L -P, model: builtins.change_folder, examples: {cd d; cat c: {reads: d/c}}}
export declare typeset local readonly: {manual: bash(1), flags: -p -x -a -A -f -F -g -i -n -r, model: builtins.declare}
unset: {manual: bash(1), flags: -f -v, model: builtins.unset}
set: {manual: bash(1), style: none, model: builtins.set_options}
shopt: {manual: bash(1), flags: -s -u -q, model: builtins.shopt}
shift: {manual: bash(1), model: builtins.shift}
read: {manual: bash(1), flags: -r -s -e, values: -a -d -n -N -p -t -u, model: builtins.read}
mapfile readarray: {manual: bash(1), flags: -t, values: -d -n -O -s -u, model: builtins.mapfile}
echo: {manual: bash(1), style: none, model: builtins.echo, names: write-output write-host}
printf: {manual: bash(1), values: -v, operands: passed..., model: builtins.printf}
pwd: {manual: bash(1), model: builtins.pwd, names: get-location}
exit return continue break: {manual: bash(1), operands: text..., exits: true}
"test [ false": {manual: bash(1), style: none, operands: text..., tests: true, names: test-path}
"true : sleep wait kill jobs umask ulimit hash alias unalias let getopts history type": {manual: bash(1), style: none, operands: text...}
command:
  manual: bash(1)
  flags: -p -v -V
  operands: command...
  builtin: true
  implied: true
  model: interpreters.command
  examples: {command cat a: {reads: a}, command -v a: {}}
builtin time noglob: {manual: bash(1), flags: -p -v, values: -f -o:write, operands: command..., builtin: true, implied: true}
exec: {manual: bash(1), flags: -c -l, values: -a, operands: command..., implied: true}
env:
  manual: env(1)
  flags: --ignore-environment|-i --null|-0 --debug|-v
  values: --unset|-u --chdir|-C:folder --split-string|-S:code
  operands: command...
  abbreviates: true
  implied: true
  model: builtins.env
  examples:
    env -S 'cat a': {reads: a}
    env -C d X=1 cat c: {reads: d/c}
printenv: {manual: printenv(1), flags: --null|-0, model: builtins.printenv}
sudo doas:
  manual: sudo(8)
  flags: --preserve-env|-E --set-home|-H --non-interactive|-n --stdin|-S --login|-i --shell|-s --background|-b --askpass|-A -k -e|--edit
  values: --user|-u --group|-g --prompt|-p --chdir|-D:folder --host -C -T -U
  operands: command...
  when: {-e: {operands: write...}}
su runuser: {manual: su(1), flags: -l|--login -m -p, values: --command|-c:code --shell|-s --user|-u, operands: text...}
nohup setsid chronic unbuffer caffeinate busybox cross-env corepack microk8s k3s unshare:
  manual: each one's own
  operands: command...
  implied: true
  examples: {nohup cat a: {reads: a}}
timeout:
  manual: timeout(1)
  names: gtimeout
  flags: --foreground --preserve-status --verbose|-v
  values: --signal|-s --kill-after|-k
  operands: text command...
  implied: true
  examples: {timeout -s KILL 5 cat a: {reads: a}}
nice ionice: {manual: nice(1), values: -n|--adjustment -c|--class, operands: command..., implied: true, examples: {nice -n 5 cat a: {reads: a}}}
stdbuf: {manual: stdbuf(1), values: --input|-i --output|-o --error|-e, operands: command..., implied: true}
taskset chrt: {manual: taskset(1), flags: -c -f -r, operands: text command..., implied: true}
strace ltrace: {manual: strace(1), flags: -f -c -t -T, values: -e -s -p -o:write, operands: command...}
flock:
  manual: flock(1)
  flags: --shared|-s --exclusive|-x|-e --unlock|-u --nonblock|-n --close|-o
  values: --timeout|--wait|-w --conflict-exit-code|-E --command|-c:code
  operands: text command...
  implied: true
  examples:
    flock /tmp/lock cat a: {reads: a}
    flock /tmp/lock -c 'cat a': {reads: a}
watch: {manual: watch(1), flags: -d -t -g -e -c -x, values: --interval|-n, operands: code...}
script: {manual: script(1), flags: -q -e -f -a, values: --command|-c:code, operands: write}
xargs:
  manual: xargs(1)
  flags: --null|-0 --no-run-if-empty|-r --verbose|-t --interactive|-p --exit|-x --open-tty|-o
  attached: --replace|-i --eof|-e --max-lines|-l
  values: -I|-J -E -L --max-args|-n --max-procs|-P --max-chars|-s --delimiter|-d --arg-file|-a:read
  operands: command...
  abbreviates: true
  model: builtins.xargs
  examples:
    echo a b | xargs -n 1 cat: {reads: a b}
    ls d | xargs -I % rm d/%: {writes: d/c}
parallel: {manual: parallel(1), flags: --null|-0 --keep-order|-k --bar, values: -I --jobs|-j -n, operands: command..., model: builtins.xargs}
ssh:
  manual: ssh(1)
  flags: -4 -6 -A -C -f -N -n -q -T -t -v -X -Y
  values: -b -c -D -E:write -F -i -J -L -l -o -p -R -S -W
  operands: url code...
  machine: remote
mise rtx: {manual: mise.jdx.dev/cli, values: --cd|-C:folder, commands: {exec|x: {values: --command|-c:code}}}
asdf rbenv pyenv nodenv: {manual: each one's own, commands: {exec: {operands: command..., implied: true}}}
nvm: {manual: github.com/nvm-sh/nvm, commands: {exec: {operands: text command..., implied: true}}}
direnv: {manual: direnv(1), commands: {exec: {operands: text command..., implied: true}}}
aws-vault: {manual: github.com/99designs/aws-vault, commands: {exec: {values: --duration|-d --region, operands: text command..., implied: true}}}
nix-shell: {manual: nix.dev/manual, values: --run|--command:code --packages|-p, operands: text...}
dotenv:
  manual: github.com/entropitor/dotenv-cli
  names: dotenv-cli
  values: -e|-f|--file:read -v -c -p
  operands: command...
  when: {-p: {reads: .env}}
  commands: {list|get: {reads: .env}, set|unset: {writes: .env}, run: {operands: command...}}
