# Programs that search for text or for files.
grep:
  manual: grep(1)
  names: egrep=-E fgrep=-F rgrep=-r ggrep zgrep bzgrep xzgrep
  flags: >-
    --recursive|-r --dereference-recursive|-R --extended-regexp|-E --fixed-strings|-F --perl-regexp|-P
    --ignore-case|-i|-y --invert-match|-v --word-regexp|-w --line-regexp|-x --files-with-matches|-l
    --files-without-match|-L --count|-c --quiet|-q|--silent --line-number|-n --only-matching|-o --no-filename|-h
    --with-filename|-H --no-messages|-s --text|-a -I --null|-Z --null-data|-z --color|--colour --binary|-U
  values: >-
    --regexp|-e --file|-f:read --include --exclude --exclude-dir --exclude-from --max-count|-m --after-context|-A
    --before-context|-B --context|-C --directories|-d --devices|-D --binary-files --label --group-separator
  abbreviates: true
  tests: true
  model: searching.grep
  examples:
    grep -v a b: {reads: b}
    grep --binary -v a b: {reads: b}
    grep -rn --exclude-dir=.git 'x\|c' .: {reads: d/c}
    grep -rl c .: {}
    grep -r . --exclude-dir=d --exclude=b: {reads: a}
rg:
  manual: rg(1)
  flags: >-
    --fixed-strings|-F --ignore-case|-i --smart-case|-S --case-sensitive|-s --invert-match|-v --word-regexp|-w
    --line-regexp|-x --files-with-matches|-l --files-without-match --count|-c|--count-matches --quiet|-q --files
    --hidden|-. --unrestricted|-u --follow|-L --no-ignore|--no-ignore-vcs|--no-ignore-parent --passthru|--passthrough
    --line-number|-n -N -o -H -I -a -z -U -P -p -0 --json --no-heading --heading
  values: >-
    --regexp|-e --file|-f:read --glob|-g|--iglob --type|-t --type-not|-T --max-count|-m --after-context|-A
    --before-context|-B --context|-C --max-depth|-d|--maxdepth --replace|-r --max-columns|-M --threads|-j --color
    --colors --sort --sortr --encoding|-E --type-add --type-clear --max-filesize --engine --ignore-file --pre
    --pre-glob --context-separator --path-separator --field-match-separator --field-context-separator
  help: -h --type-list --version -V
  tests: true
  model: searching.ripgrep
  examples:
    rg '^[ac]$': {reads: a d/c}
    rg -g '!d' '[ac]' .: {reads: a}
    rg --context-separator x c: {reads: d/c}
ag:
  manual: ag(1)
  flags: >-
    --fixed-strings|-Q|-F|--literal --ignore-case|-i --invert-match|-v --files-with-matches|-l --count|-c --hidden
    --files-without-match|-L|--files-without-matches --unrestricted|-u --no-ignore|-U|--skip-vcs-ignores --follow|-f
    --files|-g --passthru|--passthrough
  values: --file-search-regex|-G -A -B -C --max-count|-m --ignore --ignore-dir --depth --path-to-ignore|-p --width|-W
  means: {--unrestricted: --hidden --no-ignore}
  smart_case: true
  model: searching.ripgrep
  examples: {ag c .: {reads: d/c}, ag -l c .: {}}
ack:
  manual: ack(1)
  flags: --ignore-case|-i --invert-match|-v --files-with-matches|-l --count|-c --fixed-strings|-Q --files|-f --passthru
  values: --regexp|--match -A -B -C --max-count|-m --ignore-dir --ignore-file -t -T
  sees_all: true
  model: searching.ripgrep
  examples: {ack c .: {reads: d/c}}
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
  flags: --hidden|-H --no-ignore|-I|--no-ignore-vcs --unrestricted|-u --glob|-g --full-path|-p -0 -a -i -s -L -F
  attached: --exec|-x|-X|--exec-batch # the command is all the words that follow
  values: >-
    --extension|-e --exclude|-E --type|-t --max-depth|-d --min-depth --exact-depth --size|-S --changed-within
    --changed-before --owner|-o --color|-c --threads|-j --max-results --base-directory:folder
  last: --exec
  model: finding.fd
  examples: {fd '^c' -x rm: {writes: d/c}, fd --changed-before 1d -t f '^a' -X cat: {reads: a}}
