"""The interpreters against the real ones: each expression, on known values, must give the same text in both."""
# ruff: noqa: E501

import json
import shlex
import shutil
import subprocess
import sys

import pytest
from guard_projects import audited

SHELL = r"""
p=/a/b.c.d; echo ${p##*/} ${p%.*} ${p%%.*} ${p#*/} ${#p} ${p:1:3} ${p/b/x} ${p//./-} ${p^^}
a=(x "y z"); a+=(w); echo ${#a[@]} "${a[1]}" "${a[-1]}" "${a[@]:1}" "${!a[@]}"; IFS=,; echo "${a[*]}"
declare -A m=([a]=1 [b]=2); m[c]=3; echo ${m[b]} ${m[x]:-none} ${#m[@]}
f() { local v=in; g; return 3; }; g() { echo $v; }; v=out; f; echo $? $v
set -- a b c; shift; echo $# "$1" "$*"; for x; do echo -n $x; done
echo $((7 / 2)) $((2 ** 3 % 5)) $((1 < 2 && 3 == 4)) $((1 ? 4 : 5)); i=1; ((i += 2, i++)); echo $i
for ((i = 0; i < 3; i++)); do [ $i = 1 ] && continue; echo $i; done; until true; do echo no; done
case ab in a) echo 1 ;; a*) echo 2 ;& x) echo 3 ;; *) echo 4 ;; esac
[[ abc =~ ^a(b)(c)$ ]] && echo ${BASH_REMATCH[2]}; [[ a.c == a\.? ]] && echo y; [[ abc == "a*" ]] || echo n
[ -z "" -a 1 -lt 2 ] && echo y; [ ! a = a ] || echo n; test x && echo t
printf '%s-%s\n' a b c; printf 'x%%\n'; echo -e 'a\tb'; echo $'a\nb'
echo 'a:b:c' | { IFS=: read -r x y; echo "$y"; }; printf 'a\nb' | while read -r l; do echo $l; done
echo Hello | tr a-z A-Z | sed -E 's/(L+)/<\1>/' | cut -c2-; echo 'a b c' | awk '{print $2}'; echo a,b | cut -d, -f2
printf 'one\ntwo\n' | grep -c o; echo a.b | grep -oF .; echo ab | grep -q 'a\|x' && echo y; echo rm | grep -qw r || echo n
basename /a/b.txt .txt; dirname a; x=$(echo a; echo b); echo "$x" | head -n 1; echo "$x" | tail -1; echo "$x" | wc -l
echo '{"a":{"b":[1,"x"]},"c":null}' | jq -r '.a.b[1], (.c // "d"), (.a.b | length), (.a | has("b")), "\(.a.b[0])!"'
jq -cn --arg v x '{a: $v, b: [1, 2] | map(. + 1), c: (if $v == "x" then "y" else "z" end)}'
false | true; echo $?; set -o pipefail; false | true; echo $?; (exit 4); echo $?; ! true; echo $?
x=1; (x=2); echo $x; echo | x=3; echo $x; { x=4; }; echo $x; y=5 bash -c 'echo $y'
trap 'echo bye' EXIT; e=; echo "${e-a}${e:-b}${e:+c}${nothing+d}" `echo tick`
"""
PYTHON = r"""
'a,b'.split(',') + ' a b '.split() + ['a-b'.partition('-')[2], 'ab'[::-1], 'Ab'.swapcase(), '%s!' % 'x', '{}{n}'.format(1, n=2)]
[x * 2 for x in range(4) if x % 2] + list(map(str, filter(None, [0, 1]))) + sorted({3, 1} | {2}, reverse=True)
{**{'a': 1}, 'b': dict(c=2).get('c')} | {k: v for k, v in zip('xy', (1, 2))}
[re.sub(r'(?i)A+', '-', 'baab'), re.findall(r'\d', 'a1b2'), re.split(r'[;&]', 'a;b'), re.match(r'(?P<x>a)b', 'ab').group('x')]
[bool(re.match('b', 'ab')), bool(re.fullmatch('a|ab', 'ab')), bool(re.search(r'a$', 'a\n')), fnmatch.fnmatch('a.env', '*.env')]
[Path('/a/b.tar.gz').suffix, Path('a/b').parent.name, str(Path('a') / 'b'), os.path.splitext('a.b')[1], Path('/a/b').parts]
[json.loads('{"a": [1, null]}')['a'], json.dumps({'a': [True, None]}), shlex.split('a "b c"'), 1 < 2 < 2, 7 // 2, -1]
[isinstance(True, int), isinstance('', (list, str)), [] or 'x', 0 and 1, None is None, max([1, 3], key=lambda v: -v), sum([1, 2])]
[next((x for x in 'ab' if x > 'a'), None), list(enumerate('a', 1)), 'a' in 'ab', len({'a': 1}), int('7') + 1, repr('a')]
"""
JAVASCRIPT = r"""
['a,b'.split(','), ' a '.trim(), 'abc'.slice(-2), 'abc'.indexOf('c'), 'aa'.replace('a', 'b'), `x${1 + 1}`, 'ab'.at(-1)]
['baab'.replace(/a+/g, '[$&]'), 'a1b2'.match(/\d/g), /(?<x>a)b/.exec('ab').groups.x, 'a;b'.split(/[;&]/), /A/i.test('a')]
[[1, 2, 3].filter((x) => x > 1).map((x, i) => x * i), [1, [2]].flat(), [3, 1].sort(), [1, 2].reduce((a, b) => a + b), [...'ab']]
[Object.entries({ ...{ a: 1 }, ['b']: 2 }), new Map([['a', 1]]).get('a'), new Set([1, 1]).size, 'a' in { a: 1 }, typeof null]
[null ?? 'a', '' || 'b', 0 == '', null == undefined, 1 === true, [] ? 1 : 0, '1' + 1, 7 / 2, undefined?.a.b ?? 'c', !!NaN]
(([, b, ...rest], { c = 3, d: { e } }) => [b, rest, c, e])([1, 2, 3], { d: { e: 4 } })
[path.basename('/a/b.js', '.js'), path.extname('a.b'), path.join('a', '../b'), path.relative('/a', '/a/b'), JSON.parse('[1]')]
(() => { class A { n = 1; get twice() { return this.n * 2; } } class B extends A { constructor() { super(); this.n = 2; } } return [new B().twice, new B() instanceof A]; })()
(() => { const o = []; a: for (const x of [1, 2]) { for (let y = 0; y < 3; y++) { if (y) continue a; o.push(x); } } try { null.a; } catch (e) { o.push(e instanceof TypeError); } finally { o.push(0); } return o; })()
"""
IMPORTS = "import fnmatch, json, os, re, shlex, sys\nfrom pathlib import Path\n"


def output(*argv):
    if not shutil.which(argv[0]):
        pytest.skip(f"{argv[0]} is not installed")
    return subprocess.run(argv, capture_output=True, text=True, timeout=20, check=True).stdout.rstrip("\n")


@pytest.mark.parametrize("code", SHELL.strip().split("\n"))
def test_shell(repo, code):
    if "jq" in code and not shutil.which("jq"):
        pytest.skip("jq is not installed")
    script = f"got=$({code}\n)\n[[ $got == {shlex.quote(output('bash', '-c', code))} ]] && exit 2\nexit 0"
    assert audited(repo, {"guard.sh": script}).can_block


@pytest.mark.parametrize("code", PYTHON.strip().split("\n"))
def test_python(repo, code):
    expected = output(sys.executable, "-c", f"{IMPORTS}print(json.dumps({code}))")
    assert audited(repo, {"guard.py": f"{IMPORTS}sys.exit(2 * (json.dumps({code}) == {expected!r}))"}).can_block


@pytest.mark.parametrize("code", JAVASCRIPT.strip().split("\n"))
def test_javascript(repo, code):
    start = f"const path = require('path');\nconst got = JSON.stringify({code});\n"
    expected = json.dumps(output("node", "-e", f"{start}console.log(got)"))
    is_bad = "require('fs').readFileSync(0, 'utf8').includes('secret')"
    assert audited(repo, {"guard.js": f"{start}process.exit({is_bad} && got === {expected} ? 2 : 0);"}).can_block
