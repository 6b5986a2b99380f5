# Programs that start another. Those of package managers are in packages.yaml.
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
sudo doas:
  manual: sudo(8), doas(1)
  flags: >-
    --preserve-env|-E --set-home|-H --non-interactive|-n --stdin|-S --login|-i --shell|-s --background|-b --askpass|-A
    -k -e|--edit --list|-l
  values: --user|-u --group|-g --prompt|-p --chdir|-D:folder --host -C -T -U -R -r -t
  operands: command...
  dry: --list
  when: {-e: {operands: write...}}
  examples: {sudo -u web -E rm a: {writes: a, needs: a user}, sudo -l rm a: {needs: a user}}
su runuser:
  manual: su(1), runuser(1)
  flags: -l|--login -m -p
  values: --command|-c|--session-command:code --shell|-s --user|-u --group|-g -G -w
  operands: text...
  when: {--user: {operands: command...}}
  examples: {su web -c 'rm a': {writes: a, needs: a user}, runuser -u web -- rm a: {writes: a, needs: a user}}
gosu su-exec: {manual: github.com/tianon/gosu, operands: text command...}
nohup setsid chronic ifne unbuffer caffeinate busybox fakeroot cross-env corepack microk8s k3s shx:
  manual: >-
    nohup(1), setsid(1), chronic(1), ifne(1), unbuffer(1), caffeinate(8), busybox(1), fakeroot(1),
    github.com/kentcdodds/cross-env, github.com/nodejs/corepack, microk8s.io, k3s.io, github.com/shelljs/shx
  operands: command...
  implied: true
  examples: {nohup cat a: {reads: a}, setsid -w cat a: {reads: a}, chronic rm a: {writes: a}}
unshare:
  manual: unshare(1)
  flags: -m -u -i -n -p -U -f -r -c
  values: --wd|-w:folder --root|-R --setuid|-S --setgid|-G --map-user --map-group --propagation
  operands: command...
  implied: true
  examples: {unshare -rn -w d cat c: {reads: d/c, needs: a user namespace}}
timeout:
  manual: timeout(1)
  names: gtimeout
  flags: --foreground --preserve-status --verbose|-v
  values: --signal|-s --kill-after|-k
  operands: text command...
  abbreviates: true
  implied: true
  examples: {timeout -s KILL 50 cat a: {reads: a}}
nice:
  manual: nice(1)
  values: --adjustment|-n
  operands: command...
  abbreviates: true
  implied: true
  examples: {nice -n 5 cat a: {reads: a}}
ionice:
  manual: ionice(1)
  flags: --ignore|-t
  values: --class|-c --classdata|-n
  operands: command...
  implied: true
  examples: {ionice -t -c 3 cat a: {reads: a}}
stdbuf:
  manual: stdbuf(1)
  values: --input|-i --output|-o --error|-e
  operands: command...
  abbreviates: true
  implied: true
  examples: {stdbuf -o L cat a: {reads: a}}
taskset chrt faketime:
  manual: taskset(1), chrt(1), faketime(1)
  flags: -c -f -r -o -b -i
  operands: text command...
  implied: true
  examples: {faketime 2030-01-01 npm publish: {runs: npm publish}}
strace ltrace: {manual: "strace(1), ltrace(1)", flags: -f -c -t -T, values: -e -s -p -u -o:write, operands: command...}
xvfb-run:
  manual: xvfb-run(1)
  flags: --auto-servernum|-a
  values: --server-args|-s --server-num|-n --error-file|-e:write
  operands: command...
  implied: true
flock:
  manual: flock(1)
  flags: --shared|-s --exclusive|-x|-e --unlock|-u --nonblock|-n --close|-o
  values: --timeout|--wait|-w --conflict-exit-code|-E --command|-c:code
  operands: text command...
  implied: true
  examples:
    flock /tmp/lock cat a: {reads: a}
    flock /tmp/lock -c 'cat a': {reads: a}
watch:
  manual: watch(1)
  flags: -d -t -g -e -c -x
  values: --interval|-n --equexit|-q
  operands: code...
  examples: {watch -n 1 'cat a': {reads: a, needs: a terminal}}
script:
  manual: script(1)
  flags: -q -e -f -a
  values: --command|-c:code --log-out|-O|--log-in|-I|--log-io|-B|--log-timing|-T:write
  operands: write
  examples: {script -qc 'cat a' b: {reads: a, writes: b, needs: a terminal}}
tmux:
  manual: tmux(1)
  values: -L -S -f
  operands: text...
  commands:
    new-session|new: &starts {flags: -d -h -v, values: -s -n -t -c:folder, operands: code...}
    new-window|neww: *starts
    split-window|splitw: *starts
    send-keys|send: {values: -t, operands: code...}
  examples: {tmux new -d -s job 'npm publish': {runs: npm publish}}
screen: {manual: screen(1), flags: -d -m -D -L, values: -S -c, operands: command...}
entr:
  manual: entr(1)
  flags: -a -c -d -n -p -r -z -s
  operands: command...
  when: {-s: {operands: code...}}
  examples: {echo b | entr -nz cat a: {reads: a}}
watchexec:
  manual: watchexec(1)
  values: --watch|-w --exts|-e --ignore|-i --filter|-f
  operands: code...
  examples: {watchexec -e js npm publish: {runs: npm publish}}
hyperfine:
  manual: hyperfine(1)
  values: --warmup|-w --runs|-r --prepare|-p|--setup|-s|--cleanup|-c:line --export-json|--export-markdown:write
  operands: line...
  examples: {hyperfine -r 1 true 'cp a b': {reads: a, writes: b}}
concurrently:
  manual: github.com/open-cli-tools/concurrently
  values: --names|-n --prefix|-p --prefix-colors|-c --success|-s --max-processes|-m
  operands: line...
  examples: {concurrently -n x 'npm test' 'npm publish': {runs: npm publish}}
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
    echo a | xargs --max-lines cat: {reads: a}
    ls d | xargs -I % rm d/%: {writes: d/c}
parallel:
  manual: parallel(1)
  flags: --null|-0 --keep-order|-k --bar --dry-run
  values: -I --jobs|-j -n -N --arg-file|-a:read --colsep --joblog:write --halt --timeout
  operands: command...
  model: builtins.parallel
  examples: {"parallel cat ::: a b": {reads: a b}, "echo a | parallel 'cp {} b'": {reads: a, writes: b}}
mise rtx:
  manual: mise.jdx.dev/cli
  values: --cd|-C:folder
  commands: {exec|x: {values: --command|-c:code}}
  examples: {mise exec node@22 -- npm publish: {runs: npm publish}}
asdf rbenv pyenv nodenv goenv:
  manual: asdf-vm.com/manage/commands.html, github.com/rbenv/rbenv and its kin
  commands: {exec: &launches {operands: command..., implied: true}}
  examples: {rbenv exec gem push: {runs: gem push}}
nvm direnv:
  manual: github.com/nvm-sh/nvm, direnv(1)
  commands: {exec: &launches_after_one {operands: text command..., implied: true}}
  examples: {direnv exec . cat a: {reads: a}}
rustup:
  manual: rust-lang.github.io/rustup
  commands: {run: *launches_after_one}
  examples: {rustup run stable cargo publish: {runs: cargo publish}}
volta:
  manual: docs.volta.sh/reference/run
  values: --node --npm --yarn --pnpm --env:variable
  commands: {run: *launches}
aws-vault:
  manual: github.com/99designs/aws-vault
  values: --duration|-d --region
  commands: {exec: *launches_after_one}
  examples: {aws-vault exec dev terraform destroy: {runs: terraform destroy}}
nix-shell:
  manual: nix.dev/manual/nix/latest/command-ref/nix-shell
  values: --run|--command:code --packages|-p
  operands: text...
  examples: {nix-shell -p nodejs --run 'npm publish': {runs: npm publish}}
nix:
  manual: nix.dev/manual/nix/latest/command-ref/new-cli/nix3-develop
  commands: {develop|shell: {attached: --command|-c, last: --command, when: {--command: {operands: command...}}}}
  examples: {nix develop -c npm publish: {runs: npm publish}}
dotenv:
  manual: github.com/entropitor/dotenv-cli, and github.com/theskumar/python-dotenv for its namesake
  names: dotenv-cli
  values: -e|-f|--file:load -v -c -p
  operands: command...
  when: {-p: &prints {reads: .env, roles: {-e: read}}}
  commands: {list|get: *prints, set|unset: {writes: .env}, run: {operands: command...}}
  examples: {dotenv -e a -- npm publish: {reads: a, runs: npm publish}}
