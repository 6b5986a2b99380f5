# Programs that print, filter and compare text.
cat:
  manual: cat(1)
  flags: --number|-n --show-all|-A --number-nonblank|-b --squeeze-blank|-s -v -e -E -t -T -u
  operands: read...
  passes: true
  examples: {cat -n a b: {reads: a b}}
tac: {manual: tac(1), values: --separator|-s, operands: read..., passes: true, examples: {tac -s b a: {reads: a}}}
rev more most zcat bzcat xzcat zstdcat zless zmore:
  manual: rev(1), more(1), most(1), zcat(1), bzcat(1), xzcat(1), zstdcat(1), zless(1), zmore(1)
  operands: read...
  passes: true
  examples: {rev a: {reads: a}, zcat -f a: {reads: a}}
less:
  manual: less(1)
  values: --pattern|-p --log-file|-o|-O:write --prompt|-P --tabs|-x
  operands: read...
  passes: true
  examples: {less -p b a: {reads: a}}
bat:
  manual: github.com/sharkdp/bat
  names: batcat
  values: --language|-l --line-range|-r --highlight-line|-H --style --theme --paging --color --file-name
  operands: read...
  passes: true
  examples: {bat --file-name b a: {reads: a}}
strings:
  manual: strings(1)
  values: --bytes|-n --radix|-t --encoding|-e
  operands: read...
  passes: true
  examples: {strings -e b a: {reads: a}}
expand unexpand: {manual: expand(1), values: --tabs|-t, operands: read..., passes: true}
fold fmt: {manual: fold(1), values: --width|-w, operands: read..., passes: true, examples: {fold -w 9 a: {reads: a}}}
pr:
  manual: pr(1)
  values: --header|-h --length|-l --width|-w --indent|-o
  operands: read...
  passes: true
  examples: {pr -h b a: {reads: a}}
column:
  manual: column(1)
  values: --separator|-s --output-separator|-o --output-width|-c --table-columns|-N
  operands: read...
  passes: true
  examples: {column -t -s b a: {reads: a}}
nl:
  manual: nl(1)
  values: --body-numbering|-b --number-format|-n --number-separator|-s --number-width|-w --starting-line-number|-v
  operands: read...
  passes: true
  examples: {nl -b a b: {reads: b}}
head:
  manual: head(1)
  flags: --quiet|-q --verbose|-v --zero-terminated|-z
  values: --lines|-n --bytes|-c
  operands: read...
  passes: true
  abbreviates: true
  examples: {head -n 5 a: {reads: a}, head -2 a b: {reads: a b}}
tail:
  manual: tail(1)
  flags: --quiet|-q --verbose|-v --follow|-f -F --zero-terminated|-z
  values: --lines|-n --bytes|-c --pid --sleep-interval|-s
  operands: read...
  passes: true
  abbreviates: true
  examples: {tail -n +1 a b: {reads: a b}}
od: {manual: od(1), values: -A -j -N -t, operands: read..., examples: {od -t a b: {reads: b}}}
hexdump hd: {manual: hexdump(1), values: -e -f:read -n -s, operands: read..., examples: {hexdump -C a: {reads: a}}}
xxd:
  manual: xxd(1)
  style: single-dash
  flags: -p -r -i -b -u
  values: -c|-cols -g|-groupsize -l|-len -s|-seek -o -n|-name
  operands: read write
  reshapes: true
  examples: {xxd -l 4 a b: {reads: a, writes: b}}
base64:
  manual: base64(1)
  flags: --decode|-d|-D
  values: --wrap|-w -o:write # -D and -o are those of macOS
  operands: read...
  reshapes: true
  examples: {base64 -w 0 a: {reads: a}}
base32 basenc: {manual: basenc(1), values: --wrap|-w, operands: read..., reshapes: true}
cmp: {manual: cmp(1), values: --ignore-initial|-i --bytes|-n, operands: read read}
comm: {manual: comm(1), values: --output-delimiter, operands: read read, examples: {comm -12 a a: {reads: a}}}
join: {manual: join(1), values: -a -e -j -o -t -v -1 -2, operands: read read, examples: {join -t b a a: {reads: a}}}
wc md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum md5 cksum b2sum sum file:
  manual: wc(1), md5sum(1) and its kin, shasum(1), cksum(1), file(1)
  operands: peek...
  examples: {wc -l a: {reads: a}, sha256sum a: {reads: a}}
cut:
  manual: cut(1)
  values: --delimiter|-d --fields|-f --characters|-c --bytes|-b --output-delimiter
  operands: read...
  model: editing.cut
  examples: {cut -d b -f 2 a: {reads: a}}
paste:
  manual: paste(1)
  flags: --serial|-s
  values: --delimiters|-d
  operands: read...
  passes: true
  examples: {paste -sd b a: {reads: a}}
tr: {manual: tr(1), operands: text..., passes: true, examples: {echo x | tr a b: {}}}
sort:
  manual: sort(1)
  flags: >-
    --unique|-u --reverse|-r --numeric-sort|-n --zero-terminated|-z --ignore-case|-f --human-numeric-sort|-h
    --version-sort|-V --version
  values: >-
    --key|-k --field-separator|-t --output|-o:write --buffer-size|-S --temporary-directory|-T --files0-from:read
    --sort --parallel
  operands: read...
  passes: true
  abbreviates: true
  examples: {sort --out=b a: {reads: a, writes: b}}
shuf:
  manual: shuf(1)
  flags: --echo|-e --zero-terminated|-z
  values: --head-count|-n --input-range|-i --output|-o:write --random-source
  operands: read...
  when: {--echo: {operands: text...}}
  passes: true
  abbreviates: true
  examples: {shuf -n 2 -o b a: {reads: a, writes: b}, shuf -e a b: {}}
uniq:
  manual: uniq(1)
  flags: -c -d -u -i
  values: --skip-fields|-f --skip-chars|-s --check-chars|-w
  operands: read write
  passes: true
  abbreviates: true
  examples: {uniq a b: {reads: a, writes: b}, uniq --skip-fields 1 a: {reads: a}}
iconv:
  manual: iconv(1)
  values: --from-code|-f --to-code|-t --output|-o:write
  operands: read...
  passes: true
  examples: {iconv -f utf-8 -t ascii -o b a: {reads: a, writes: b}}
envsubst: {manual: envsubst(1), operands: text..., examples: {envsubst a: {}}}
split:
  manual: split(1)
  values: --lines|-l --bytes|-b --line-bytes|-C --number|-n --suffix-length|-a --separator|-t --additional-suffix
  operands: read write # the start of the parts' names stands for them
csplit: {manual: csplit(1), values: --prefix|-f:write --suffix-format|-b --digits|-n, operands: read text...}
diff:
  manual: diff(1)
  names: colordiff
  flags: --recursive|-r --brief|-q --new-file|-N -u -c -y -w -b -B -i
  values: >-
    -U -C --width|-W --label --exclude|-x --exclude-from|-X --ignore-matching-lines|-I --show-function-line|-F
    --from-file:tree --to-file:tree
  operands: tree...
  when: {--brief: {operands: peek...}}
  abbreviates: true
  examples:
    diff --from-file=a b: {reads: a b, status: 1}
    mkdir e; diff -rN d e: {reads: d/c, status: 1}
sdiff:
  manual: sdiff(1)
  values: --output|-o:write --width|-w --ignore-matching-lines|-I
  operands: read...
  examples: {sdiff -W a b: {reads: a b, status: 1}}
diff3 delta difft: {manual: "diff3(1), github.com/dandavison/delta, difftastic.wilfred.me.uk", operands: tree...}
jq:
  manual: jq(1)
  names: gojq jaq
  flags: -r -c -n -s -e -j -S -R -a -C -M --tab --args|--jsonargs
  values: >-
    --arg:text,text --argjson:text,text --slurpfile:text,read --rawfile:text,read --from-file|-f:read --indent -L
  operands: text read...
  reshapes: true
  when: {--from-file: {operands: read...}}
  examples: {jq -R --arg x b . a: {reads: a}, jq -n --rawfile x a '$x': {reads: a}}
yq:
  manual: mikefarah.gitbook.io/yq, and kislyuk.github.io/yq for its namesake
  names: tomlq xq
  flags: --inplace|-i|--in-place -y -Y -r -P -n -e
  values: --output-format|-o --input-format|-p --indent|-I --arg:text,text --from-file:read --expression
  operands: any...
  when: &in_place
    --inplace: {operands: text write...}
    --inplace --from-file|--inplace --expression: {operands: write...}
  commands: {eval|e|eval-all|ea: {operands: any..., when: *in_place}}
xmllint:
  manual: xmllint(1)
  style: single-dash
  flags: -format -noout
  values: -output|-o:write -xpath -schema:read -encode
  operands: read...
  examples: {xmllint --format -o b m.xml: {with: m.xml, reads: m.xml, writes: b}}
