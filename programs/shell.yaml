# Shells and their own commands.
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
    bash -nc 'rm a': {}
source .:
  manual: bash(1)
  style: none
  builtin: true
  model: interpreters.source
  examples: {. ./e: {before: echo x=1 > e, reads: e}}
eval: {manual: bash(1), style: none, builtin: true, model: interpreters.evaluate, examples: {eval cat a: {reads: a}}}
trap: {manual: bash(1), flags: -l -p, builtin: true, model: interpreters.trap, examples: {trap 'rm a' 0: {writes: a}}}
cd pushd popd: {manual: bash(1), flags: -L -P, model: builtins.change_folder, examples: {cd d; cat c: {reads: d/c}}}
export declare typeset local readonly:
  manual: bash(1)
  flags: -p -x -a -A -f -F -g -i -n -r
  model: builtins.declare
  examples: {export x=a; cat $x: {reads: a}}
unset: {manual: bash(1), flags: -f -v, model: builtins.unset, examples: {x=a; unset x; cat $x b: {reads: b}}}
set: {manual: bash(1), style: none, model: builtins.set_options, examples: {set -- a b; cat $2: {reads: b}}}
shopt: {manual: bash(1), flags: -s -u -q, model: builtins.shopt}
shift: {manual: bash(1), model: builtins.shift, examples: {set -- a b; shift; cat $1: {reads: b}}}
read:
  manual: bash(1)
  flags: -r -s -e
  values: -a -d -i -n -N -p -t -u
  model: builtins.read
  examples: {read -r x <<< b; cat $x: {reads: b}}
mapfile readarray:
  manual: bash(1)
  flags: -t
  values: -c -C -d -n -O -s -u
  model: builtins.mapfile
  examples: {mapfile -t x <<< b; cat $x: {reads: b}}
echo: {manual: bash(1), style: none, model: builtins.echo, names: write-output write-host, examples: {echo a: {}}}
printf:
  manual: bash(1)
  values: -v
  operands: passed...
  model: builtins.printf
  examples: {printf -v x %s/c d; cat $x: {reads: d/c}}
pwd: {manual: bash(1), model: builtins.pwd, names: get-location, examples: {cat "$(pwd)/a": {reads: a}}}
exit return continue break: {manual: bash(1), operands: text..., exits: true}
"test [ false":
  manual: bash(1)
  names: test-path
  style: none
  operands: text...
  tests: true
  examples: {test -s a: {}}
"true : sleep wait kill jobs umask ulimit hash alias unalias let getopts history type":
  manual: bash(1)
  style: none
  operands: text...
  examples: {true a: {}}
command:
  manual: bash(1)
  flags: -p -v -V
  operands: command...
  builtin: true
  implied: true
  model: interpreters.command
  examples: {command cat a: {reads: a}, command -v cat a: {}}
builtin time noglob:
  manual: bash(1)
  flags: -p -v
  values: -f|--format -o|--output:write # those of /usr/bin/time
  operands: command...
  builtin: true
  implied: true
  examples: {builtin cd d; cat c: {reads: d/c}}
exec:
  manual: bash(1)
  flags: -c -l
  values: -a
  operands: command...
  implied: true
  examples: {exec -a cat cat a: {reads: a}}
printenv: {manual: printenv(1), flags: --null|-0, model: builtins.printenv}
