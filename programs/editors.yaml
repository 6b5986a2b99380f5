# Programs that edit text, by a script or by hand.
sed:
  manual: sed(1)
  names: gsed
  flags: >-
    --quiet|-n|--silent --regexp-extended|-E|-r --separate|-s --null-data|-z --unbuffered|-u --follow-symlinks --posix
  attached: --in-place|-i|-I
  values: --expression|-e --file|-f:read --line-length|-l
  abbreviates: true
  model: editing.sed
  examples:
    sed s/a/b/ a: {reads: a}
    sed --in-pl s/a/z/ a: {writes: a}
    sed -i.old 1d a: {reads: a, writes: a a.old}
    sed -n 'w b' a: {reads: a, writes: b}
awk:
  manual: gawk(1), mawk(1)
  names: gawk mawk nawk
  values: -F|--field-separator -v|--assign --file|-f|-E:read --include|-i --load|-l
  operands: passed...
  model: editing.awk
  examples:
    awk -F b '/a/ {print}' a: {reads: a}
    awk '{print > "b"}' a: {reads: a, writes: b}
    gawk -i inplace 1 a: {reads: a, writes: a}
sd:
  manual: github.com/chmln/sd
  flags: --preview|-p -F -s
  values: --flags|-f --max-replacements|-n
  operands: text text write...
  when: {--preview: {operands: text text read...}}
  examples: {sd a b a: {writes: a}, sd -p a b a: {reads: a}}
ed red:
  manual: ed(1)
  flags: -s -E
  values: --prompt|-p
  model: editing.editor
  examples:
    printf '1d\nw\n' | ed -s a: {reads: a, writes: a}
    echo ,p | ed -s a: {reads: a}
ex vi vim nvim vimdiff:
  manual: vim(1)
  flags: -s -e -E -n -N --headless
  attached: -p -o -O
  values: -c|--cmd -u -i -S:read -T -w|-W:write
  model: editing.editor
  examples:
    ex -s -c '1d|x' a: {reads: a, writes: a}
    vim -es -c 'w! b' -c q a: {reads: a, writes: b}
nano pico emacs micro hx joe:
  manual: nano(1), emacs(1), micro(1), helix-editor.com, joe(1)
  model: editing.editor
sudoedit: {manual: sudo(8), operands: write...}
dos2unix unix2dos mac2unix:
  manual: dos2unix(1)
  flags: --newfile|-n --to-stdout|-O
  attached: --info|-i
  values: --convmode|-c
  operands: write...
  when: {--newfile: {operands: read write read write}, --info: {operands: peek...}, --to-stdout: {operands: read...}}
  examples: {unix2dos a: {writes: a}, dos2unix -n a b: {reads: a, writes: b}, dos2unix -i a: {reads: a}}
ast-grep:
  manual: ast-grep.github.io/reference/cli.html
  flags: --update-all|-U
  values: --pattern|-p --rewrite|-r --lang|-l --config|-c --globs
  ignores: run
  operands: any...
  obeys: .gitignore
  when: {--update-all: {operands: format...}}
  examples: {ast-grep run -p sys -r os -U m.py: {with: m.py, writes: m.py}}
patch:
  manual: patch(1)
  flags: >-
    --dry-run|--check --reverse|-R --forward|-N --silent|-s --backup|-b --force|-f --batch|-t --unified|-u
    --ignore-whitespace|-l
  values: >-
    --strip|-p --input|-i --output|-o:write --directory|-d:folder --reject-file|-r:write --fuzz|-F --suffix|-z
    --prefix|-B --ifdef|-D -V -Y -g
  abbreviates: true
  model: archives.patch
  examples:
    printf -- '--- x/a\n+++ y/a\n@@ -1 +1 @@\n-a\n+z\n' | patch -p1: {writes: a}
    printf -- '--- x/a\n+++ y/a\n@@ -1 +1 @@\n-a\n+z\n' | patch --dry-run -p1: {}
apply_patch:
  manual: github.com/openai/codex
  names: applypatch
  style: none
  model: archives.apply_patch
  examples: {"apply_patch '*** Delete File: a'": {writes: a, needs: an agent}}
