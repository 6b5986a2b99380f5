# Programs that list, make, copy and remove files.
ls:
  manual: ls(1)
  names: dir vdir get-childitem gci
  flags: --all|-a|-A|--almost-all --directory|-d -l -1 -h -R -t -r
  values: --ignore|-I --hide --width|-w --sort --time --time-style --format
  model: builtins.ls
  examples: {ls -la a d: {}}
stat du df eza exa lsof getfacl lsattr namei findmnt:
  manual: stat(1), du(1), df(1), eza(1), lsof(8), getfacl(1), lsattr(1), namei(1), findmnt(8)
  operands: text...
  examples: {stat a: {}, du -a d: {}}
tree: {manual: tree(1), values: -o:write -L -P -I, operands: text..., examples: {tree -I a -o b d: {writes: b}}}
ps pgrep date uname whoami id hostname seq yes man info tldr expr:
  manual: ps(1), pgrep(1), date(1), uname(1), whoami(1), id(1), hostname(1), seq(1), yes(1), man(1), info(1), expr(1)
  operands: text...
  examples: {expr a: {}}
which whereis: {manual: which(1), model: builtins.which, examples: {$(which cat) a: {reads: a}}}
realpath readlink:
  manual: realpath(1), readlink(1)
  values: --relative-to --relative-base
  model: builtins.realpath
  examples: {cat "$(realpath a)": {reads: a}}
dirname: {manual: dirname(1), model: builtins.dirname, examples: {rm -r "$(dirname d/c)": {writes: d/c}}}
basename: {manual: basename(1), model: builtins.basename, examples: {cat "$(basename d/a.x .x)": {reads: a}}}
mktemp:
  manual: mktemp(1)
  flags: --directory|-d -t -u -q
  attached: --tmpdir
  values: -p --suffix
  model: builtins.mktemp
  examples: {cd "$(mktemp -d)"; touch a: {}}
tee:
  manual: tee(1), sponge(1)
  names: sponge
  flags: --append|-a -i -p
  abbreviates: true
  model: copying.tee
  examples: {echo x | tee -a a: {writes: a}, echo x | sponge a: {writes: a}}
touch:
  manual: touch(1)
  values: --date|-d --reference|-r -t --time
  operands: write...
  abbreviates: true
  examples: {touch -r a b: {writes: b}}
truncate:
  manual: truncate(1)
  values: --size|-s --reference|-r
  operands: write...
  abbreviates: true
  examples: {truncate -s 0 a: {writes: a}}
fallocate: {manual: fallocate(1), values: --length|-l --offset|-o, operands: write...}
mkdir: {manual: mkdir(1), flags: --parents|-p -v, values: --mode|-m, operands: make..., examples: {mkdir -p d: {}}}
rmdir unlink mkfifo:
  manual: rmdir(1), unlink(1), mkfifo(1)
  operands: write...
  examples: {unlink a: {writes: a}}
chmod chown chgrp chattr:
  manual: chmod(1), chown(1), chgrp(1), chattr(1)
  flags: --recursive|-R --verbose|-v --changes|-c --silent|-f
  values: --reference --from
  operands: write... # the first may be a file too, as in `chmod -w FILE`
  when: {--recursive: {operands: format...}}
  abbreviates: true
  examples: {chmod -w a: {writes: a}, chmod -R +x d: {writes: d/c}}
setfacl:
  manual: setfacl(1)
  flags: --recursive|-R
  values: --modify|-m --remove|-x --set
  operands: write...
  when: {--recursive: {operands: format...}}
rm:
  manual: rm(1)
  flags: >-
    --recursive|-r|-R --force|-f --verbose|-v --dir|-d -i -I --interactive --no-preserve-root --preserve-root
    --one-file-system
  operands: remove...
  abbreviates: true
  examples:
    rm -f -- a: {writes: a}
    rm --rec d: {writes: d/c}
shred:
  manual: shred(1)
  flags: -u|--remove -f -z -v
  values: --iterations|-n --size|-s --random-source:read
  operands: write...
  abbreviates: true
  examples: {shred -n 1 -u a: {writes: a}}
rimraf del-cli trash trash-put:
  manual: github.com/isaacs/rimraf, github.com/sindresorhus/del-cli, trash(1)
  operands: remove...
  globs: true
  examples: {rimraf -g 'd/*': {writes: d/c}}
cp:
  manual: cp(1)
  flags: >-
    --recursive|-r|-R --archive|-a --force|-f --no-clobber|-n --update|-u --verbose|-v --no-target-directory|-T
    --parents --link|-l --symbolic-link|-s --preserve|-p --backup|-b --interactive|-i --dereference|-L
    --no-dereference|-P --remove-destination --reflink
  values: --target-directory|-t --suffix|-S --no-preserve --sparse
  abbreviates: true
  model: copying.copy
  examples:
    cp a b: {reads: a, writes: b}
    cp -b a b: {reads: a b, writes: b b~}
    mkdir /tmp/f; echo x > /tmp/f/c; cp -r /tmp/f/. d: {writes: d/c}
    cp -t d a: {reads: a, writes: d/a}
    cp -rT d .: {reads: d/c, writes: c}
mv:
  manual: mv(1)
  flags: --force|-f --no-clobber|-n --update|-u --verbose|-v --no-target-directory|-T --backup|-b --interactive|-i
  values: --target-directory|-t --suffix|-S
  abbreviates: true
  moves: true
  model: copying.copy
  examples: {mv a d: {reads: a, writes: a d/a}}
rename:
  manual: rename(1), the one in Perl; that of util-linux has a second operand before the files
  names: prename file-rename
  flags: --dry-run|-n|--nono|--no-act -f -v
  operands: text remove...
  examples: {rename -n s/a/e/ a: {}, rename s/a/e/ a: {writes: a, needs: a model for the new name}}
install:
  manual: install(1)
  flags: >-
    -D --directory|-d --no-target-directory|-T --compare|-C --preserve-timestamps|-p --strip|-s --verbose|-v
    --backup|-b -c
  values: --mode|-m --owner|-o --group|-g --target-directory|-t --suffix|-S
  abbreviates: true
  model: copying.copy
  examples: {install a b -m 644: {reads: a, writes: b}}
ln:
  manual: ln(1)
  flags: >-
    --symbolic|-s --force|-f --no-target-directory|-T --no-dereference|-n --relative|-r --verbose|-v --backup|-b
  values: --target-directory|-t --suffix|-S
  abbreviates: true
  model: copying.link
  examples: {ln -sf a b: {reads: a, writes: b}, ln -sn ../a d: {reads: a, writes: d/a}}
link: {manual: link(1), model: copying.link}
ditto: {manual: ditto(1), model: copying.copy}
dd: {manual: dd(1), model: copying.dd, examples: {dd if=a of=b: {reads: a, writes: b}}}
rsync:
  manual: rsync(1)
  flags: >-
    --archive|-a --recursive|-r --verbose|-v --compress|-z --dry-run|-n --list-only --remove-source-files
    --delete|--del|--delete-before|--delete-after|--delete-during|--delete-delay|--delete-excluded
  values: >-
    --rsh|-e --exclude --include --filter|-f --exclude-from --include-from --files-from --log-file:write --port
    --chmod --chown --timeout --bwlimit --rsync-path --link-dest --backup-dir:write --suffix --max-size --info
  dry: --dry-run --list-only
  hosts: true
  model: copying.sync
  examples:
    rsync -a --exclude c d/ e/: {}
    rsync a b: {reads: a, writes: b}
    mkdir e; rsync -a --delete e/ d/: {writes: d/c}
