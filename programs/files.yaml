# The core utilities, and other programs that read and write files.
cat:
  manual: cat(1)
  flags: --number|-n --show-all|-A --number-nonblank|-b --squeeze-blank|-s -v -e -E -t -T -u
  operands: read...
  passes: true
  examples: {cat -n a b: {reads: a b}}
tac rev less more most strings zcat bzcat xzcat zless bat batcat expand unexpand fold fmt pr column nl:
  manual: each one's own
  operands: read...
  passes: true
  examples: {tac a: {reads: a}}
head tail:
  manual: head(1)
  flags: --quiet|-q --verbose|-v --follow|-f -F --zero-terminated|-z
  values: --lines|-n --bytes|-c --pid --sleep-interval|-s
  operands: read...
  passes: true
  abbreviates: true
  examples: {head -n 5 a: {reads: a}, tail -2 a b: {reads: a b}}
od hexdump hd base32 cmp comm join: {manual: each one's own, operands: read..., examples: {od -c a: {reads: a}}}
base64: {manual: base64(1), flags: --decode|-d|-D, values: --wrap|-w -o:write, operands: read..., reshapes: true}
xxd: {manual: xxd(1), style: single-dash, flags: -p -r -i -b -u, values: -c -g -l -s, operands: read write}
wc md5sum sha1sum sha256sum sha512sum shasum md5 cksum b2sum file:
  manual: each one's own
  operands: peek...
  examples: {wc -l a: {reads: a}, ls | xargs wc -l: {}}
cut: {manual: cut(1), values: --delimiter|-d --fields|-f --characters|-c --bytes|-b --output-delimiter, operands: read..., model: editing.cut}
paste: {manual: paste(1), flags: --serial|-s, values: --delimiters|-d, operands: read..., passes: true}
tr: {manual: tr(1), operands: text..., passes: true}
sort shuf:
  manual: sort(1)
  flags: --unique|-u --reverse|-r --numeric-sort|-n --zero-terminated|-z --ignore-case|-f --human-numeric-sort|-h --version-sort|-V
  values: --key|-k --field-separator|-t --output|-o:write --buffer-size|-S --temporary-directory|-T --files0-from:read
  operands: read...
  passes: true
  abbreviates: true
  examples: {sort --out=b a: {reads: a, writes: b}}
uniq: {manual: uniq(1), flags: -c -d -u -i, values: -f -s -w, operands: read write, passes: true, examples: {uniq a b: {reads: a, writes: b}}}
iconv: {manual: iconv(1), values: --from-code|-f --to-code|-t --output|-o:write, operands: read..., passes: true}
envsubst: {manual: envsubst(1), operands: text...}
split: {manual: split(1), values: --lines|-l --bytes|-b --number|-n -a, operands: read text}
diff sdiff colordiff delta difft:
  manual: diff(1)
  flags: --recursive|-r --brief|-q --new-file|-N -u -c -y -w -b -B -i
  values: -U -C -W --label --exclude|-x --ignore-matching-lines|-I --from-file:tree --to-file:tree
  operands: tree...
  when: {--brief: {operands: peek...}}
  abbreviates: true
  examples:
    diff --from-file=a b: {reads: a b}
    diff -r d d: {reads: d/c}
ls:
  manual: ls(1)
  names: dir get-childitem gci
  flags: --all|-a|-A --directory|-d -l -1 -h -R -t -r
  values: --ignore|-I --width|-w
  model: builtins.ls
  examples: {ls -la a d: {}}
stat du df tree eza exa lsof ps pgrep date uname whoami id hostname seq yes man info tldr getfacl lsattr namei expr:
  manual: each one's own
  operands: text...
which whereis: {manual: which(1), model: builtins.which}
realpath readlink: {manual: realpath(1), values: --relative-to, model: builtins.realpath, examples: {cat "$(realpath a)": {reads: a}}}
dirname: {manual: dirname(1), model: builtins.dirname}
basename: {manual: basename(1), model: builtins.basename}
mktemp: {manual: mktemp(1), flags: --directory|-d -t -u -q, attached: --tmpdir, values: -p --suffix, model: builtins.mktemp}
tee: {manual: tee(1), names: sponge, flags: --append|-a -i -p, abbreviates: true, model: copying.tee, examples: {echo x | tee -a a: {writes: a}}}
touch: {manual: touch(1), values: --date|-d --reference|-r -t, operands: write..., examples: {touch -r a b: {writes: b}}}
truncate fallocate: {manual: truncate(1), values: --size|-s --reference|-r --length|-l, operands: write..., examples: {truncate -s 0 a: {writes: a}}}
mkdir: {manual: mkdir(1), flags: --parents|-p -v, values: --mode|-m, operands: make..., examples: {mkdir -p d: {}}}
rmdir unlink mkfifo dos2unix unix2dos: {manual: each one's own, operands: write..., examples: {unlink a: {writes: a}}}
chmod chown chgrp chattr:
  manual: chmod(1)
  flags: --recursive|-R --verbose|-v --changes|-c --silent|-f
  values: --reference
  operands: write...
  when: {--recursive: {operands: format...}}
rm:
  manual: rm(1)
  flags: --recursive|-r|-R --force|-f --verbose|-v --dir|-d -i -I --interactive --no-preserve-root --preserve-root --one-file-system
  operands: remove...
  abbreviates: true
  examples:
    rm -f -- a: {writes: a}
    rm --rec d: {writes: d/c}
shred: {manual: shred(1), flags: -u|--remove -f -z -v, values: --iterations|-n --size|-s, operands: write..., examples: {shred -n 1 -u a: {writes: a}}}
rimraf del-cli trash trash-put: {manual: github.com/isaacs/rimraf, operands: remove..., globs: true}
cp:
  manual: cp(1)
  flags: >-
    --recursive|-r|-R --archive|-a --force|-f --no-clobber|-n --update|-u --verbose|-v --no-target-directory|-T --parents --link|-l
    --symbolic-link|-s --preserve|-p --backup|-b --interactive|-i --dereference|-L --no-dereference|-P --remove-destination --reflink
  values: --target-directory|-t --suffix|-S
  abbreviates: true
  model: copying.copy
  examples:
    cp a b: {reads: a, writes: b}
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
install:
  manual: install(1)
  flags: -D --directory|-d --no-target-directory|-T --compare|-C --preserve-timestamps|-p --strip|-s --verbose|-v --backup|-b -c
  values: --mode|-m --owner|-o --group|-g --target-directory|-t --suffix|-S
  abbreviates: true
  model: copying.copy
  examples: {install a b -m 644: {reads: a, writes: b}}
ln:
  manual: ln(1)
  flags: --symbolic|-s --force|-f --no-target-directory|-T|-n|--no-dereference --relative|-r --verbose|-v --backup|-b
  values: --target-directory|-t --suffix|-S
  abbreviates: true
  model: copying.link
  examples: {ln -sf a b: {reads: a, writes: b}}
dd: {manual: dd(1), model: copying.dd, examples: {dd if=a of=b: {reads: a, writes: b}}}
rsync:
  manual: rsync(1)
  flags: >-
    --archive|-a --recursive|-r --verbose|-v --compress|-z --dry-run|-n --list-only --remove-source-files
    --delete|--del|--delete-before|--delete-after|--delete-during|--delete-excluded
  values: --rsh|-e --exclude --include --filter|-f --exclude-from --files-from --log-file:write --port --chmod --timeout --bwlimit
  dry: --dry-run --list-only
  hosts: true
  model: copying.sync
  examples: {rsync -a --exclude c d/ e/: {}, rsync a b: {reads: a, writes: b}}
scp: {manual: scp(1), flags: -r -p -q -v -C -O, values: -i -P -o -F -J -l, hosts: true, model: copying.sync}
gzip gunzip: {manual: gzip(1), flags: &compress --stdout|-c --keep|-k --list|-l --test|-t --decompress|-d --force|-f --recursive|-r, suffixes: .gz, model: copying.compress}
bzip2 bunzip2: {manual: bzip2(1), flags: *compress, suffixes: .bz2, model: copying.compress}
xz unxz: {manual: xz(1), flags: *compress, suffixes: .xz, model: copying.compress}
tar:
  manual: tar(1)
  names: gtar bsdtar
  flags: >-
    --create|-c --extract|-x|--get --list|-t --append|-r --update|-u --to-stdout|-O --gzip|-z --bzip2|-j --xz|-J --verbose|-v --remove-files
    --exclude-vcs --exclude-vcs-ignores --null --auto-compress|-a -p -h -k
  values: --file|-f --directory|-C:folder --exclude --files-from|-T:read --exclude-from|-X --strip-components --transform --owner --group -I
  abbreviates: true
  model: archives.tar
  examples:
    tar czf x.tgz d: {reads: d/c, writes: x.tgz}
    tar -cf x.tar --exclude=c d: {writes: x.tar}
zip:
  manual: zip(1)
  flags: -r -q -j -u -v -y -9 --remove-files|-m
  values: --exclude|-x -P
  model: archives.zip_files
  examples: {zip -qr x.zip . -x 'd/*' b: {reads: a, writes: x.zip}}
unzip: {manual: unzip(1), flags: --list|-l|-t|-p|-c|-v|-Z -o -q -n -j, values: --into|-d -P -x, model: archives.unzip}
7z 7za: {manual: 7z(1), style: single-dash, commands: {a|u: {model: archives.zip_files}, x|e: {model: archives.unzip}}}
patch:
  manual: patch(1)
  flags: --dry-run|--check --reverse|-R --forward|-N --silent|-s --backup|-b --force|-f --batch|-t --unified|-u --ignore-whitespace|-l
  values: --strip|-p --input|-i --output|-o:write --directory|-d:folder --reject-file|-r:write --fuzz|-F
  abbreviates: true
  model: archives.patch
  examples:
    printf -- '--- x/a\n+++ y/a\n@@ -1 +1 @@\n-a\n+z\n' | patch -p1: {writes: a}
apply_patch: {manual: github.com/openai/codex, names: applypatch, style: none, model: archives.apply_patch}
grep:
  manual: grep(1)
  names: egrep=-E fgrep=-F ggrep zgrep
  flags: >-
    --recursive|-r --dereference-recursive|-R --extended-regexp|-E --fixed-strings|-F --perl-regexp|-P --ignore-case|-i|-y --invert-match|-v
    --word-regexp|-w --line-regexp|-x --files-with-matches|-l --files-without-match|-L --count|-c --quiet|-q|--silent --line-number|-n
    --only-matching|-o --no-filename|-h --with-filename|-H --no-messages|-s --text|-a -I --null|-Z --null-data|-z --color|--colour
  values: >-
    --regexp|-e --file|-f:read --include --exclude --exclude-dir --exclude-from --max-count|-m --after-context|-A --before-context|-B
    --context|-C --directories|-d --devices|-D --binary-files --label
  abbreviates: true
  tests: true
  model: searching.grep
  examples:
    grep a b: {reads: b}
    grep -rn 'x\|c' .: {reads: d/c}
    grep -rl c .: {}
    grep -r . --exclude-dir=d --exclude=b: {reads: a}
rg:
  manual: rg(1)
  flags: >-
    --fixed-strings|-F --ignore-case|-i --smart-case|-S --case-sensitive|-s --invert-match|-v --word-regexp|-w --line-regexp|-x
    --files-with-matches|-l --files-without-match --count|-c|--count-matches --quiet|-q --files --hidden|-. --unrestricted|-u --follow|-L
    --no-ignore|--no-ignore-vcs --passthru|--passthrough --line-number|-n -N -o -H -I -a -z -U -P -p -0 --json --no-heading --heading
  values: >-
    --regexp|-e --file|-f:read --glob|-g|--iglob --type|-t --type-not|-T --max-count|-m --after-context|-A --before-context|-B --context|-C
    --max-depth|-d --replace|-r --max-columns|-M --threads|-j --color --colors --sort --sortr --encoding|-E --type-add --max-filesize --engine
  help: -h --type-list --version -V
  tests: true
  model: searching.ripgrep
  examples:
    rg '^[ac]$': {reads: a d/c}
    rg -g '!d' '[ac]' .: {reads: a}
ag:
  manual: ag(1)
  flags: --fixed-strings|-Q --ignore-case|-i --invert-match|-v --files-with-matches|-l --count|-c --hidden --unrestricted|-u --no-ignore|-U
  values: -G -A -B -C -m --ignore --depth
  smart_case: true
  model: searching.ripgrep
ack: {manual: ack(1), flags: --ignore-case|-i --invert-match|-v --files-with-matches|-l --count|-c, values: -A -B -C, sees_all: true, model: searching.ripgrep}
find:
  manual: find(1)
  names: gfind
  style: none
  model: finding.find
  examples:
    find . -name c -delete: {writes: d/c}
    find . -path ./d -prune -o -type f -exec cat {} +: {reads: a b}
    find . -name a: {}
fd:
  manual: fd(1)
  names: fdfind
  flags: --hidden|-H --no-ignore|-I --unrestricted|-u --glob|-g --full-path|-p -0 -a -i -s -L -F
  attached: --exec|-x|-X|--exec-batch
  values: --extension|-e --exclude|-E --type|-t --max-depth|-d
  last: --exec
  model: finding.fd
sed:
  manual: sed(1)
  names: gsed
  flags: --quiet|-n|--silent --regexp-extended|-E|-r --separate|-s --null-data|-z --unbuffered|-u --follow-symlinks --posix
  attached: --in-place|-i
  values: --expression|-e --file|-f:read --line-length|-l
  abbreviates: true
  model: editing.sed
  examples:
    sed s/a/b/ a: {reads: a}
    sed --in-pl s/a/z/ a: {writes: a}
    sed -n 'w b' a: {reads: a, writes: b}
awk:
  manual: gawk(1)
  names: gawk mawk nawk
  values: -F -v --file|-f:read --include|-i
  operands: passed...
  model: editing.awk
  examples:
    awk '/b/ {print}' a: {reads: a}
    awk '{print > "b"}' a: {reads: a, writes: b}
sd: {manual: github.com/chmln/sd, flags: --preview|-p -F -s, values: -f -n, operands: text text write..., when: {--preview: {operands: text text read...}}}
ed ex vi vim nvim nano emacs: {manual: each one's own, flags: -s -e -E -n -N --headless, values: -c|--cmd -u -i -p, model: editing.editor}
jq:
  manual: jq(1)
  names: gojq jaq
  reshapes: true
  flags: -r -c -n -s -e -j -S -R -a -C -M --tab
  values: --arg:text,text --argjson:text,text --slurpfile:text,read --rawfile:text,read --from-file|-f:read --indent
  operands: text read...
  when: {--from-file: {operands: read...}}
  examples: {jq -R --arg x b . a: {reads: a}}
yq:
  manual: mikefarah.gitbook.io/yq
  names: tomlq xq
  flags: --inplace|-i|--in-place -y -Y -r -P -n -e
  values: --output-format|-o --input-format|-p --indent|-I --arg:text,text
  operands: any...
  when: {--inplace: {operands: text write...}}
  commands: {eval|e|eval-all|ea: {operands: any..., when: {--inplace: {operands: text write...}}}}
openssl:
  manual: openssl(1)
  style: single-dash
  values: -in:read -key:read -inkey:read -out:write -keyout:write -subj -days
  ordered: true
ssh-keygen:
  manual: ssh-keygen(1)
  flags: -q -l -y -p
  values: -f:write -t -N -C -b -F -R
  operands: text...
  when: {-l|-y|-F: {roles: {-f: read}}}
curl:
  manual: curl(1)
  flags: >-
    --silent|-s --show-error|-S --fail|-f --location|-L --head|-I --include|-i --insecure|-k --verbose|-v --remote-name|-O --get|-G -J -g -N
  values: >-
    --output|-o --output-dir --url --request|-X --header|-H --data|-d|--data-binary|--data-urlencode|--data-ascii|--json:sent --data-raw
    --form|-F:sent --upload-file|-T:read --config|-K:read --user|-u --user-agent|-A --referer|-e --cookie|-b --cookie-jar|-c:write
    --dump-header|-D:write --write-out|-w --max-time|-m --connect-timeout --retry --retry-delay --proto --proxy|-x --resolve --range|-r
    --cacert --cert|-E --key --limit-rate --unix-socket --noproxy --continue-at|-C --oauth2-bearer
  help: -h
  when:
    --request=PUT */pulls/*/merge: {also: gh pr merge}
    --request=PUT */merge_requests/*/merge: {also: glab mr merge}
  model: network.download
wget:
  manual: wget(1)
  flags: --quiet|-q --continue|-c -N -r -S -v --spider
  values: >-
    --output|-O|--output-document --output-dir|-P|--directory-prefix --output-file|-o:write --input-file|-i:read --post-file|--body-file:read
    --post-data --header --user-agent|-U --timeout|-T --tries|-t --method --user --password
  dry: --spider
  saves: true
  model: network.download
http https xh: {manual: httpie.io/docs/cli, values: --output|-o:write --auth|-a --session --print|-p --timeout, model: network.httpie}
nc ncat netcat telnet ftp sftp: {manual: each one's own, values: -w -p, operands: url}
lynx w3m links aria2c: {manual: each one's own, style: single-dash, flags: -dump -source, values: -o:write, operands: url...}
