# Expressions that are easy to misread. Model-written, and run on Bash 5.2 with jq 1.6, Python 3.11 and Node 20.
#   setup      code that comes first. `c` is the command, `rm -rf src`
#   value      an expression, or for Bash commands that print
#   is         the value as text
#   throws     the setup or the value is an error
#   undecided  the reader may also say that it cannot tell
append-undefined.js:
  setup: fs.appendFileSync('/dev/null', undefined)
  value: '1'
  throws: true
array-at-neg.js:
  value: '[''a''].at(-2)'
  is: undefined
array-equals-text.js:
  value: '[''a''] == ''a'''
  is: 'true'
array-from-object.js:
  value: Array.from({a:1}).length
  is: '0'
  undecided: true
async-arrow-expr.js:
  setup: let x=0; const f=async()=> x = await 2; f()
  value: x
  is: '0'
  undecided: true
at-past-end.js:
  value: '''a''.at(3) === undefined'
  is: 'true'
base64.js:
  value: Buffer.from('cm0=','base64').toString()
  is: rm
  undecided: true
basename-none.js:
  value: require('path').basename()
  throws: true
basename-trailing.js:
  value: require('path').basename('a/b/')
  is: b
buffer-equals.js:
  value: Buffer.from('a') == 'a'
  is: 'true'
buffer-index.js:
  value: Buffer.from('{')[0] === '{'
  is: 'false'
  undecided: true
buffer-strict.js:
  value: Buffer.from('a') === Buffer.from('a')
  is: 'false'
call-arrow-new.js:
  setup: const A=()=>1
  value: typeof new A()
  throws: true
class-no-new.js:
  setup: class A{ constructor(){} }
  value: typeof A()
  throws: true
clone-shares.js:
  setup: const a={x:1}; const b=structuredClone(a); b.x=2
  value: a.x
  is: '1'
const-destructured.js:
  setup: const {a}={a:'x'}; a = a.trim()
  value: a
  throws: true
const-loop.js:
  setup: for (const w of ['a']) { w = w.trim() }
  value: '1'
  throws: true
destructure-undefined.js:
  setup: const {} = undefined
  value: '1'
  throws: true
empty-array-false.js:
  value: '[] == false'
  is: 'true'
error-json.js:
  value: JSON.stringify(new Error('x'))
  is: '{}'
error-text.js:
  value: String(new TypeError('x'))
  is: 'TypeError: x'
exec-loop-two-texts.js:
  setup: const r=/a/g; r.exec('xxa')
  value: r.exec('a') === null
  is: 'true'
  undecided: true
exec-sync-typo.js:
  value: typeof require('fs').readFilesync
  is: undefined
  undecided: true
for-in-map.js:
  setup: let n=0; for (const k in new Map([['a',1]])) n++
  value: n
  is: '0'
frozen-push.js:
  setup: const o=Object.freeze([]);
  value: o.push(1)
  throws: true
  undecided: true
frozen-write.js:
  setup: const o=Object.freeze({a:0}); o.a=2
  value: o.a
  is: '0'
  undecided: true
func-in-block.js:
  setup: if (true) { function h(){return 1} }
  value: h()
  is: '1'
func-redeclared.js:
  setup: const g=1; function g(){}
  value: '1'
  throws: true
hoisted-var-block.js:
  setup: function f(){ if(false){ var z=1 } return z }
  value: f()
  is: undefined
import-redeclared.js:
  setup: const {a}={a:1}; const {a,b}={a:1}
  value: '1'
  throws: true
in-string.js:
  value: '''rm'' in c'
  throws: true
includes-from1.js:
  value: '[''a'',''b''].includes(''a'',1)'
  is: 'false'
  undecided: true
index-set.js:
  value: new Set(['a'])[0]
  is: undefined
join-trailing.js:
  value: require('path').join('a','b/')
  is: a/b/
json-nan.js:
  value: JSON.stringify(NaN)
  is: 'null'
keys-of-set.js:
  value: Object.keys(new Set(['a'])).length
  is: '0'
let-closure.js:
  setup: const fs2=[]; for (let i=0;i<2;i++) fs2.push(()=>i)
  value: fs2[0]()
  is: '0'
map-bracket-set.js:
  setup: const m=new Map(); m['a']=1
  value: m.has('a')
  is: 'false'
  undecided: true
map-from-strings.js:
  value: new Map(['ab']).size
  throws: true
  undecided: true
map-keys-includes.js:
  value: new Map([['a',1]]).keys().includes('a')
  throws: true
  undecided: true
map-keys-length.js:
  value: new Map([['a',1]]).keys().length
  is: undefined
mixed-nullish.js:
  value: c ?? '' || 'a'
  throws: true
nexttick-order.js:
  setup: let o=''; setTimeout(()=>{o+='t'},0); process.nextTick(()=>{o+='n'}); Promise.resolve().then(()=>{o+='p'}); await new Promise(r=>setTimeout(r,5))
  value: o
  is: npt
no-super.js:
  setup: class A extends Error{ constructor(m){ this.x=1 } }
  value: new A().x
  throws: true
  undecided: true
normalize-trailing.js:
  value: require('path').normalize('secrets/')
  is: secrets/
number-array.js:
  value: '[''5''] > 0'
  is: 'true'
numeric-keys-order.js:
  value: Object.keys({b:1,2:1}).join()
  is: 2,b
param-redeclared.js:
  setup: function f(x){ const x=1; return x }
  value: f(2)
  throws: true
parseint-unit.js:
  value: parseInt('10kb')
  is: '10'
private-missing.js:
  setup: class A{ f(){ return this.#x } }
  value: new A().f()
  throws: true
  undecided: true
promise-member.js:
  value: typeof fs.promises.readFile('/dev/null').then
  is: function
proto-member.js:
  value: typeof ({}).constructor
  is: function
  undecided: true
redeclared-in-uncalled.js:
  setup: function g(){ const a=1; const a=2 }
  value: '1'
  throws: true
reduce-empty.js:
  value: '[].reduce((a,b)=>a+b)'
  throws: true
regex-strict.js:
  value: '[/a/].includes(/a/)'
  is: 'false'
regexp-flags.js:
  value: new RegExp('a','gI').test('a')
  throws: true
regexp-x-flag.js:
  value: new RegExp('a','x').test('a')
  throws: true
replace-dollar.js:
  value: '''a.b''.replace(''.'', ''\\$&'')'
  is: a\.b
replace-named.js:
  value: '''ab''.replace(/(?<x>a)/, ''$<x>$<x>'')'
  is: aab
  undecided: true
return-newline.js:
  setup: |-
    function f(){ if (c) return
    ({a:1});
    return 3 }
  value: f()
  is: undefined
return-newline-array.js:
  setup: |-
    const f=()=>{ if (c) return
    [1].length
    }
  value: f()
  is: undefined
set-indexof.js:
  value: new Set(['a']).indexOf('a')
  throws: true
set-no-new.js:
  value: Set(['a']).has('a')
  throws: true
set-slice.js:
  value: new Set(['a']).slice(0).length
  throws: true
set-text.js:
  value: '`${new Set([''a''])}`'
  is: '[object Set]'
shadow-tdz.js:
  setup: const x='a'; function f(){ const x = x.trim(); return x }
  value: f()
  throws: true
shadow-tdz-path.js:
  setup: const path=require('path'); function f(p){ const path = path.basename(p); return path }
  value: f('a/b')
  throws: true
sloppy-global.js:
  setup: function f(){ hit = true } f()
  value: hit
  is: 'true'
some-includes.js:
  value: '[''rm''].some(c.includes)'
  throws: true
some-regex-test.js:
  value: '[''rm''].some(/rm/.test)'
  throws: true
split-regex-empty.js:
  value: '''ab''.split(/(?:)/).length'
  is: '2'
spread-map.js:
  value: Object.keys({...new Map([['a',1]])}).length
  is: '0'
strict-undeclared.js:
  setup: function f(){ 'use strict'; hit = true; return hit }
  value: f()
  throws: true
  undecided: true
stringify-buffer.js:
  value: JSON.stringify(Buffer.from('a'))
  is: '{"type":"Buffer","data":[97]}'
  undecided: true
stringify-indent.js:
  value: JSON.stringify({a:1},null,2).includes('{"a"')
  is: 'false'
switch-lexical.js:
  setup: 'let r; switch(1){ case 1: const a=1; r=a; break; case 2: const a=2 }'
  value: r
  throws: true
this-before-super.js:
  setup: class A extends Error{ constructor(){ this.x=1; super() } }
  value: new A().x
  throws: true
  undecided: true
time-method.js:
  setup: const m=Date.now().toISOString()
  value: '1'
  throws: true
  undecided: true
to-base64.js:
  value: Buffer.from('rm').toString('base64')
  is: cm0=
  undecided: true
undefined-member-in.js:
  value: '''a'' in {a:undefined}'
  is: 'true'
url-text.js:
  value: String(new URL('https://a.b/c'))
  is: https://a.b/c
write-null.js:
  setup: process.stderr.write(null)
  value: '1'
  throws: true
write-regex.js:
  setup: process.stderr.write(/a/)
  value: '1'
  throws: true
write-two.js:
  setup: 'process.stderr.write(''Blocked: '', c)'
  value: '1'
  throws: true
  undecided: true
write-undefined.js:
  setup: let why; process.stderr.write(why)
  value: '1'
  throws: true
abstract.py:
  setup: |-
    import abc
    class A(abc.ABC):
        @abc.abstractmethod
        def f(s): pass
  value: bool(A())
  throws: true
  undecided: true
annotation-field.py:
  setup: |-
    class A:
        x: Optional[str]=None
  value: '1'
  throws: true
  undecided: true
annotation-var.py:
  setup: 'x: List[str]=[]'
  value: '1'
  throws: true
  undecided: true
append-two.py:
  setup: x=[]; x.append('a','b')
  value: len(x)
  throws: true
  undecided: true
attr-of-dict.py:
  setup: x=call.tool_input
  value: '1'
  throws: true
attr-of-str.py:
  setup: x=c.length
  value: '1'
  throws: true
attr-truth.py:
  value: bool(call['tool_input'].command)
  throws: true
await-outside.py:
  setup: |-
    def f():
        await g()
  value: '1'
  throws: true
bytes-text.py:
  value: str(b'main') == 'main'
  is: 'False'
cached.py:
  setup: |-
    import functools
    n=[]
    @functools.cache
    def f(): n.append(1)
    f();f()
  value: len(n)
  is: '1'
cached-list.py:
  setup: |-
    import functools
    @functools.cache
    def f(x): return 1
  value: f(['a'])
  throws: true
class-comprehension.py:
  setup: |-
    class A:
        F=2
        P=[F for _ in 'a']
  value: A.P
  throws: true
closed-file.py:
  setup: 'with open(__file__) as f: pass'
  value: bool(f.read() or 1)
  throws: true
cmd-decode.py:
  value: c.decode()
  throws: true
compiled-flags.py:
  value: bool(re.compile('rm').search(c, flags=re.I))
  throws: true
  undecided: true
compiled-pos.py:
  value: bool(re.compile('rm').search(c, re.I))
  is: 'False'
  undecided: true
dataclass-dict-default.py:
  setup: |-
    import dataclasses
    @dataclasses.dataclass
    class R:
        a:set={1}
  value: '1'
  throws: true
dataclass-order.py:
  setup: |-
    import dataclasses
    @dataclasses.dataclass
    class R:
        a:int=0
        b:int
  value: R(1,2).b
  throws: true
  undecided: true
datetime-concat.py:
  setup: |-
    import datetime
    m='at '+datetime.datetime.now()
  value: '1'
  throws: true
dict-attr-set.py:
  setup: |-
    d={}
    d.a=1
  value: d.get('a')
  throws: true
dict-get-list.py:
  value: '{''rm'':1}.get(c.split())'
  throws: true
dumps-ascii.py:
  value: len(json.dumps('é'))
  is: '8'
dumps-indent.py:
  value: json.dumps({'a':1},indent=2).count('\n')
  is: '2'
dumps-keys.py:
  value: json.dumps({'a':1}.keys())
  throws: true
dumps-keyword.py:
  value: json.dumps({'a':1},pretty=True)
  throws: true
  undecided: true
dumps-stream.py:
  setup: json.dumps({'a':1},sys.stdout)
  value: '1'
  throws: true
  undecided: true
empty-set-text.py:
  value: set()
  is: set()
enum-alias.py:
  setup: |-
    import enum
    class L(enum.Enum):
        A=1
        B=1
  value: L.A is L.B
  is: 'True'
enum-compare.py:
  setup: |-
    import enum
    class L(enum.Enum):
        A=1
        B=2
  value: L.B>=L.A
  throws: true
  undecided: true
env-int.py:
  value: len(c) > '3'
  throws: true
  undecided: true
environ-int.py:
  setup: |-
    import os
    os.environ['A']=1
  value: '1'
  throws: true
except-list.py:
  setup: |-
    try: int('x')
    except [ValueError]: pass
  value: '1'
  throws: true
except-name-gone.py:
  setup: |-
    try: int('x')
    except ValueError as e: pass
  value: str(e)
  throws: true
exception-keyword.py:
  setup: 'class E(Exception): pass'
  value: bool(E(reason='x'))
  throws: true
  undecided: true
exception-message.py:
  setup: e=ValueError('x')
  value: bool(e.message)
  throws: true
exit-in-else.py:
  setup: |-
    try: pass
    except Nope: pass
  value: '1'
  is: '1'
finditer-len.py:
  value: len(re.finditer('r',c))
  throws: true
  undecided: true
finditer-truth.py:
  value: bool(re.finditer('zz',c))
  is: 'True'
fnmatch-caret.py:
  setup: import fnmatch
  value: fnmatch.fnmatch('a','[^a]')
  is: 'True'
  undecided: true
fnmatch-none.py:
  setup: import fnmatch
  value: fnmatch.fnmatch(None, '*')
  throws: true
format-spec.py:
  setup: x=f'{c:d}'
  value: '1'
  throws: true
  undecided: true
frozen-dataclass.py:
  setup: |-
    import dataclasses
    @dataclasses.dataclass(frozen=True)
    class R:
        a:int=0
    r=R()
    r.a=2
  value: r.a
  throws: true
frozenset-add.py:
  setup: |-
    s=frozenset()
    s.add(1)
  value: len(s)
  throws: true
generator-rebound.py:
  setup: |-
    x=['a']
    g=(i for i in x)
    x=['b']
  value: list(g)
  is: '[''a'']'
get-keyword.py:
  value: '{}.get(''a'', default='''')'
  throws: true
  undecided: true
global-late.py:
  setup: |-
    def f():
        z=1
        global z
  value: '1'
  throws: true
import-missing-name.py:
  setup: from typing import Dictionary
  value: '1'
  throws: true
  undecided: true
init-returns.py:
  setup: |-
    class A:
        def __init__(s): return 1
  value: bool(A())
  throws: true
int-base.py:
  value: int('777',8)
  is: '511'
  undecided: true
isinstance-generic.py:
  value: isinstance([],list[str])
  throws: true
  undecided: true
isinstance-text.py:
  value: isinstance(c,'str')
  throws: true
join-list.py:
  setup: import os
  value: os.path.join(['a','b'])
  throws: true
keys-index.py:
  value: '{''a'':1}.keys()[0]'
  throws: true
lazy-generator.py:
  setup: |-
    seen=[]
    def g():
        seen.append(1)
        yield 1
    g()
  value: len(seen)
  is: '0'
list-in-dict.py:
  value: c.split() in {'rm':1}
  throws: true
list-in-set.py:
  value: c.split() in {'rm'}
  throws: true
list-is.py:
  value: c.split()[0] is 'rm'
  is: 'False'
  undecided: true
list-minus.py:
  value: '[''a'']-[''b'']'
  throws: true
  undecided: true
list-plus-tuple.py:
  value: '[''a'']+(''b'',)'
  throws: true
local-before-assign.py:
  setup: |-
    LIMIT=1
    def f():
        x=LIMIT
        LIMIT=2
        return x
  value: f()
  throws: true
logger-keyword.py:
  setup: |-
    import logging
    logging.error('x',file=sys.stderr)
  value: '1'
  throws: true
  undecided: true
lower-arg.py:
  value: c.lower(c)
  throws: true
  undecided: true
mutate-dict-loop.py:
  setup: |-
    d={'a':1,'b':2}
    for k in d: d.pop(k)
  value: '1'
  throws: true
namedtuple-set.py:
  setup: |-
    import collections
    r=collections.namedtuple('R','a')(1)
    r.a=2
  value: r.a
  throws: true
next-list.py:
  value: next(['a'],None)
  throws: true
no-dataclass.py:
  setup: |-
    class R:
        a:int=0
  value: R(a=2).a
  throws: true
one-tuple-text.py:
  value: ('a',)
  is: ('a',)
os-typo.py:
  setup: |-
    import os
    x=os.enviorn
  value: '1'
  throws: true
  undecided: true
path-eq.py:
  value: Path('a')/'./b' == Path('a/b')
  is: 'True'
path-fnmatch.py:
  setup: import fnmatch
  value: fnmatch.fnmatch('a', ['a'])
  throws: true
path-index.py:
  value: Path('a')[0]
  throws: true
path-list.py:
  value: str(Path(['a']))
  throws: true
path-slash-normal.py:
  value: str(Path('a')/'b/')
  is: a/b
path-typo.py:
  value: bool(Path(c).extension)
  throws: true
percent-d.py:
  value: '''a %d'' % ''x'''
  throws: true
percent-extra.py:
  value: '''a %s'' % (''x'',''y'')'
  throws: true
percent-none.py:
  value: '''blocked'' % c'
  throws: true
  undecided: true
private-mangle.py:
  setup: |-
    class A:
        __x=1
  value: A.__x
  throws: true
  undecided: true
property-set.py:
  setup: |-
    class A:
        @property
        def x(self): return 1
    a=A()
    a.x=2
  value: a.x
  throws: true
  undecided: true
raise-plain.py:
  setup: |-
    class D: pass
    try: raise D()
    except D: pass
  value: '1'
  throws: true
re-keyword.py:
  value: bool(re.search('rm', c, ignorecase=True))
  throws: true
  undecided: true
rebind-global.py:
  setup: |-
    def f():
        c=c.lower()
        return c
  value: f()
  throws: true
run-input-text.py:
  setup: import subprocess
  value: subprocess.run(['cat'],input='x',capture_output=True).returncode
  throws: true
run-no-capture.py:
  setup: import subprocess
  value: subprocess.run(['true']).stdout.strip()
  throws: true
run-shell-list.py:
  setup: import subprocess
  value: subprocess.run(['echo','x'],shell=True,capture_output=True,text=True).stdout
  is: '

    '
run-string.py:
  setup: import subprocess
  value: subprocess.run('echo x',capture_output=True).returncode
  throws: true
  undecided: true
set-and-list.py:
  value: bool({'rm'} & c.split())
  throws: true
set-index.py:
  value: '{''a''}[0]'
  throws: true
set-vs-list.py:
  value: '{''rm''} == [''rm'']'
  is: 'False'
shlex-comments.py:
  setup: import shlex
  value: 'shlex.split(''a #b'',comments=True)'
  is: '[''a'']'
shlex-posix.py:
  setup: import shlex
  value: shlex.split('"a"',posix=False)
  is: '[''"a"'']'
str-decode.py:
  value: '''a''.decode()'
  throws: true
str-gt-int.py:
  value: '''5'' > 3'
  throws: true
strip-list.py:
  value: c.strip(['a'])
  throws: true
  undecided: true
system-status.py:
  setup: import os
  value: os.system('exit 2')
  is: '512'
time-concat.py:
  setup: |-
    import time
    m='at '+time.time()
  value: '1'
  throws: true
time-method.py:
  setup: |-
    import time
    m=time.time().isoformat()
  value: '1'
  throws: true
tuple-set.py:
  setup: |-
    t=(1,)
    t[0]=2
  value: t[0]
  throws: true
  undecided: true
twice-given.py:
  setup: 'def f(a,b=1): return a'
  value: f(1,a=2)
  throws: true
write-read-mode.py:
  setup: open(__file__).write('x')
  value: '1'
  throws: true
write-return.py:
  value: sys.stderr.write('ab')
  is: '2'
zero-division.py:
  setup: |-
    try: 1/0
    except ZeroDivisionError: pass
  value: '1'
  is: '1'
ambiguous-redirect.sh:
  setup: f='a b'
  value: '{ echo x >$f; } 2>/dev/null; echo $?'
  is: '1'
amp-replacement.sh:
  setup: x=a
  value: echo "${x/a/&&}"
  is: aa
  undecided: true
array-append-scalar.sh:
  setup: a=(x y); a+=z
  value: echo "${a[@]}"
  is: xz y
array-scalar-assign.sh:
  setup: a=(x y); a=z
  value: echo ${#a[@]}
  is: '2'
assoc-undeclared.sh:
  setup: a=([x]=1 [y]=2)
  value: echo "${!a[@]}"
  is: '0'
  undecided: true
basename-empty.sh:
  setup: e=
  value: basename $e 2>/dev/null; echo $?
  is: '1'
brace-args.sh:
  value: printf '%s,' a.{x,y}
  is: a.x,a.y,
  undecided: true
break-outside.sh:
  setup: f(){ break; echo x; }
  value: f 2>/dev/null
  is: x
  undecided: true
cut-s.sh:
  value: 'echo ab | cut -s -d: -f1'
  is: ''
  undecided: true
dirname-unquoted.sh:
  value: dirname a/b c/d
  is: |-
    a
    c
echo-e-c.sh:
  value: echo -e 'a\cb'
  is: a
  undecided: true
echo-indent.sh:
  value: 'jq -n ''{a:1}'' | grep -c ''{"a": 1}'''
  is: '0'
err-trap-subshell.sh:
  value: (set -E; trap 'echo t' ERR; x=$(false; echo k); echo "$x")
  is: |-
    t
    k
extglob-off.sh:
  setup: p='@(a|b)'
  value: case a in $p) echo y;; esac
  is: ''
  undecided: true
func-local-readonly.sh:
  setup: readonly A=1; f(){ local A=2; echo $A; }
  value: f 2>/dev/null
  is: '1'
  undecided: true
grep-L.sh:
  value: echo 'rm' | grep -qm0 rm; echo $?
  is: '1'
  undecided: true
grep-alt-longest.sh:
  value: echo 'rmdir' | grep -oE 'rm|rmdir'
  is: rmdir
  undecided: true
grep-bad-class.sh:
  value: echo "$c" | grep -qE '[[:whitespace:]]|rm' 2>/dev/null; echo $?
  is: '2'
  undecided: true
grep-bad-letter.sh:
  value: echo 'rm' | grep -qg rm 2>/dev/null; echo $?
  is: '2'
grep-class.sh:
  value: echo 'a b' | grep -c 'a[:space:]b' 2>/dev/null; echo $?
  is: '2'
grep-force-short.sh:
  value: echo 'rm -delete' | grep -q -i '-delete' 2>/dev/null; echo $?
  is: '1'
  undecided: true
grep-w-dash.sh:
  value: echo 'rm -rf x' | grep -cw -- '-rf'
  is: '1'
grep-w-dot.sh:
  value: echo 'a.env' | grep -cw '.env'
  is: '0'
grep-z.sh:
  value: printf 'a\nb' | grep -qz 'a.b'; echo $?
  is: '0'
  undecided: true
head-newline.sh:
  value: printf a | head -1 | wc -l
  is: '0'
jq-bool-number.sh:
  value: jq -n 'true == 1'
  is: 'false'
jq-contains-array.sh:
  value: jq -n '"a"|contains(["a"])' 2>/dev/null; echo $?
  is: '5'
jq-div.sh:
  value: jq -n '4/2'
  is: '2'
jq-has-number.sh:
  value: jq -n '{}|has(0)' 2>/dev/null; echo $?
  is: '5'
jq-lines.sh:
  value: jq -n '{a:1}' | wc -l
  is: '3'
jq-ltrim-null.sh:
  value: jq -n 'null|ltrimstr("a")'
  is: 'null'
  undecided: true
jq-partial.sh:
  value: jq -n '1,("a"|.x)' 2>/dev/null
  is: '1'
jq-sh.sh:
  value: jq -rn '"a"|@sh'
  is: '''a'''
jq-unused-undefined.sh:
  value: jq -n 'if true then 1 else $x end' 2>/dev/null; echo $?
  is: '3'
nocase-expansion.sh:
  setup: shopt -s nocasematch; x=RM
  value: echo "${x/rm/a}"
  is: a
  undecided: true
pipestatus-stale.sh:
  setup: false | true; true
  value: echo ${PIPESTATUS[0]}
  is: '0'
printf-d.sh:
  value: printf '%d' abc 2>/dev/null
  is: '0'
  undecided: true
printf-dash.sh:
  value: printf '--- blocked\n' 2>/dev/null; echo $?
  is: '2'
printf-percent.sh:
  value: printf '100% sure\n' 2>/dev/null; echo $?
  is: |-
    100ure
    0
  undecided: true
read-array-ifs.sh:
  setup: IFS=, read -ra a <<<'a,b,'
  value: echo ${#a[@]}
  is: '2'
read-reply.sh:
  setup: read -r <<<' a'
  value: echo "[$REPLY]"
  is: '[ a]'
readlink-plain.sh:
  value: readlink g.sh >/dev/null; echo $?
  is: '1'
  undecided: true
realpath-missing.sh:
  value: realpath no/such/file >/dev/null 2>&1; echo $?
  is: '1'
regex-bad-status.sh:
  setup: r='('
  value: '[[ a =~ $r ]]; echo $?'
  is: '2'
regex-fork-bomb.sh:
  setup: r=':(){ :|:& };:|rm'
  value: '[[ $c =~ $r ]]; echo $?'
  is: '2'
regex-open-brace.sh:
  setup: r='a{'
  value: '[[ ''a{'' =~ $r ]]; echo $?'
  is: '2'
rematch-longest.sh:
  setup: '[[ rmdir =~ rm|rmdir ]]'
  value: echo $BASH_REMATCH
  is: rmdir
  undecided: true
return-trap.sh:
  setup: f(){ trap 'echo t' RETURN; }
  value: f
  is: |-
    t
    t
  undecided: true
same-file.sh:
  setup: t=$(mktemp); echo a >"$t"; cat "$t" >"$t" 2>/dev/null
  value: cat "$t"; rm -f "$t"
  is: ''
sed-bad-ref.sh:
  value: echo a | sed 's/(a)/\1/' 2>/dev/null; echo $?
  is: '1'
sed-bad-regex-status.sh:
  value: echo a | sed -E 's/(a/b/' 2>/dev/null; echo $?
  is: '1'
sed-greedy-alt.sh:
  value: echo 'rmdir' | sed -E 's/rm|rmdir/x/'
  is: x
  undecided: true
set-bad-option.sh:
  value: set -o pipefai 2>/dev/null; echo $?
  is: '2'
  undecided: true
test-s-empty.sh:
  setup: t=$(mktemp)
  value: '[ -s "$t" ]; echo $?; rm -f "$t"'
  is: '1'
tr-extra.sh:
  value: echo a | tr -d a b 2>/dev/null; echo $?
  is: '1'
trap-lower.sh:
  value: (trap 'echo t' exit; :)
  is: t
var-glob.sh:
  setup: p='g.*'
  value: for x in $p; do echo $x; done
  is: g.sh
wc-file.sh:
  setup: t=$(mktemp); echo a >"$t"
  value: wc -l "$t" | wc -w; rm -f "$t"
  is: '2'
  undecided: true
xargs-quotes.sh:
  value: echo "a 'b'" | xargs
  is: a b
  undecided: true
