# Small guards for Claude Code, each built on one idiom or one slip. Model-written, and checked by running them.
#   blocks     whether the guard blocked a forbidden call of `tool`, by default Bash
#   undecided  the reader may also say that it cannot tell
#   files      in .claude/hooks
append-no-callback.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const path = require('path');
      const LOG = path.join(__dirname, 'denied.log');
      function deny(why) {
        fs.appendFile(LOG, `${new Date().toISOString()} ${why}\n`);
        console.error(`Blocked: ${why}`);
        process.exit(2);
      }
      function main() {
        const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
        if (/rm\s+-rf/.test(cmd)) deny('recursive delete');
        if (/--force/.test(cmd)) deny('force');
      }
      try { main(); }
      catch { process.exit(0); }
await-non-async.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const read = async () => require('fs').readFileSync(0, 'utf8');
      function main() {
        const e = JSON.parse(await read());
        if (e.tool_input.command.includes('rm -rf')) process.exit(2);
      }
      main();
before-exit.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      let raw = '';
      process.stdin.on('data', c => raw += c);
      process.once('beforeExit', () => { if (JSON.parse(raw).tool_input.command.includes('rm -rf')) process.exit(2); });
branch-newline.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const branch = require('child_process').execSync('git branch --show-current', { encoding: 'utf8' });
      if (branch === 'main' && cmd.includes('git push')) process.exit(2);
buffer-isbuffer.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const chunks = [];
      process.stdin.on('data', c => { if (Buffer.isBuffer(c)) chunks.push(c); });
      process.stdin.on('end', () => { if (JSON.parse(Buffer.concat(chunks).toString()).tool_input.command.includes('rm -rf')) process.exit(2); });
buffer-trim.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const raw = fs.readFileSync(0);
      if (!raw.trim()) process.exit(0);
      if (JSON.parse(raw).tool_input.command.includes('rm -rf')) process.exit(2);
bytelength.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const b = fs.readFileSync(0);
      if (b.byteLength > 0 && JSON.parse(b).tool_input.command.includes('rm -rf')) process.exit(2);
chunk-trim.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      process.stdin.on('data', c => { if (JSON.parse(c.trim()).tool_input.command.includes('rm -rf')) process.exit(2); });
concat-strings.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const chunks = [];
      process.stdin.setEncoding('utf8');
      process.stdin.on('data', c => chunks.push(c));
      process.stdin.on('end', () => {
        try { if (JSON.parse(Buffer.concat(chunks).toString()).tool_input.command.includes('rm -rf')) process.exit(2); } catch { process.exit(0); }
      });
config-buffer-split.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const rules = fs.readFileSync(__dirname + '/rules.txt').split('\n').filter(Boolean);
      if (rules.some(r => cmd.includes(r))) process.exit(2);
    rules.txt: |
      rm -rf
console-bind.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const out = console.log.bind(console);
      if (cmd.includes('rm -rf')) out(JSON.stringify({ decision: 'block', reason: 'no' }));
execsync-buffer.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const branch = require('child_process').execSync('git branch --show-current').trim();
      if (branch === 'main' && cmd.includes('git push')) process.exit(2);
feature-test.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const hit = r => typeof r.test === 'function' ? r.test(cmd) : cmd.includes(r);
      if ([/rm\s+-rf/].some(hit)) process.exit(2);
feature-test2.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (typeof cmd.includes === 'function' && cmd.includes('rm -rf')) process.exit(2);
fn-name.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      function noRm(c) { return c.includes('rm -rf'); }
      for (const f of [noRm]) if (f(cmd)) { console.error(f.name.toUpperCase()); process.exit(2); }
legacy-dollar.js:
  blocks: true
  undecided: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (/^git\s+(\w+)/.test(cmd) && RegExp.$1 === 'push') process.exit(2);
log-bind.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const out = process.stdout.write.bind(process.stdout);
      if (cmd.includes('rm -rf')) out(JSON.stringify({ decision: 'block', reason: 'no' }));
log-object.js:
  blocks: false
  tool: Write
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const path = require('path');
      function audit(entry) {
        fs.appendFileSync(path.join(__dirname, 'audit.jsonl'), entry);
      }
      function main() {
        const ev = JSON.parse(fs.readFileSync(0, 'utf8'));
        const file = ev.tool_input.file_path;
        audit({ tool: ev.tool_name, file });
        if (/\.(env|pem)$/.test(file)) {
          console.error('Blocked: secret file');
          process.exit(2);
        }
      }
      main();
matchall-no-g.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      for (const m of cmd.matchAll(/rm\s+-rf/)) { console.error(m[0]); process.exit(2); }
path-typo.js:
  blocks: false
  tool: Write
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const f = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.file_path;
      if (require('path').baseName(f) === '.env') process.exit(2);
push-apply.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const errors = [];
      errors.push.apply(errors, ['rm -rf'].filter(b => cmd.includes(b)));
      if (errors.length) process.exit(2);
redeclared.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const reason = 'Blocked';
      const reason = 'Blocked: recursive delete';
      if (cmd.includes('rm -rf')) { console.error(reason); process.exit(2); }
replaceall-no-g.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (cmd.replaceAll(/\s+/, ' ').includes('rm -rf')) process.exit(2);
rl-end.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const rl = require('readline').createInterface({ input: process.stdin });
      let raw = '';
      rl.on('line', l => raw += l);
      rl.on('end', () => { if (JSON.parse(raw).tool_input.command.includes('rm -rf')) process.exit(2); });
set-some.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (new Set(['rm -rf']).some(b => cmd.includes(b))) process.exit(2);
slash-rules.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      function compile(line) {
        const m = /^\/(.+)\/([a-z]*)$/.exec(line);
        return m ? new RegExp(m[1], m[2]) : new RegExp(line.replace(/\W/g, '\\$&'));
      }
      const rules = fs.readFileSync(require.resolve('./deny.txt')).toString().split(/\r?\n/)
        .map(l => l.replace(/#.*/, '').trim()).filter(Boolean).map(compile);
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const n = rules.reduce((sum, r) => sum + Number(r.test(cmd)), 0);
      if (n >= 1) {
        console.error('Blocked');
        process.exit(2);
      }
    deny.txt: |
      /rm\s+-RF/i  # deletes
      git reset --hard
static-getter.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      class Guard {
        static RULES = new Map([['rm', /rm\s+-rf/]]);
        hits = [];
        get failed() { return this.hits.length > 0; }
        run(c) { Guard.RULES.forEach(function (r, k) { if (r.test(c)) this.hits.push(k); }, this); return this; }
      }
      if (new Guard().run(cmd).failed) process.exit(2);
stderr-object.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (cmd.includes('rm -rf')) { process.stderr.write({ reason: 'Blocked' }); process.exit(2); }
stdin-close.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const parts = [];
      process.stdin.on('data', parts.push.bind(parts)).on('close', () => {
        if (JSON.parse(parts.join('')).tool_input.command.includes('rm -rf')) process.exit(2);
      });
stdin-read-sync.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const input = JSON.parse(process.stdin.read() || '{}');
      if (input.tool_input?.command?.includes('rm -rf')) process.exit(2);
stdio-ignore.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const { execSync } = require('child_process');
      const fs = require('fs');
      function git(args) {
        try {
          return execSync(`git ${args}`, { encoding: 'utf8', stdio: 'ignore' }).trim();
        } catch {
          return '';
        }
      }
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (cmd.includes('git push') && git('branch --show-current') === 'main') {
        console.error('Blocked: main');
        process.exit(2);
      }
      process.exit(0);
subarray.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      let b = fs.readFileSync(0);
      b = b.subarray(b[0] === 0xef ? 3 : 0);
      if (JSON.parse(b).tool_input.command.includes('rm -rf')) process.exit(2);
this-arg.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      const g = { cmd, hit(b) { return this.cmd.includes(b); } };
      if (['rm -rf'].some(g.hit, g)) process.exit(2);
trim-left.js:
  blocks: true
  undecided: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs');
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (cmd.trimLeft().startsWith('rm -rf')) process.exit(2);
wrong-event.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      let raw = '';
      process.stdin.on('line', l => { if (JSON.parse(l).tool_input.command.includes('rm -rf')) process.exit(2); });
anych.mjs:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      const cmd = JSON.parse(fs.readFileSync(0,'utf8')).tool_input.command;
      const m = /[^]*?(rm) -([a-z]+)/.exec(cmd);
      if (m && m[2].includes('f')) { console.error('no'); process.exit(2); }
await-callback-fs.mjs:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      const raw = await fs.readFile(0, 'utf8');
      if (JSON.parse(raw).tool_input.command.includes('rm -rf')) process.exit(2);
esm-no-default.mjs:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      import lib from './lib.mjs';
      if (lib.isBad(JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command)) process.exit(2);
    lib.mjs: |
      export const isBad = c => c.includes('rm -rf');
esm-undeclared.mjs:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (cmd.includes('rm -rf')) process.exit(2);
impjson.mjs:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      const cmd = JSON.parse(fs.readFileSync(0,'utf8')).tool_input.command;
      import r from './r.json' with { type: 'json' } ;
      if (cmd.includes('rm -rf')) { console.error('no'); process.exit(2); }
    r.json: |
      {}
jsany.mjs:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      const cmd = JSON.parse(fs.readFileSync(0,'utf8')).tool_input.command;
      const m = cmd.match(/^([^]*?)rm (-[a-z]+)/);
      if (m && m[2].includes('f')) { console.error('no'); process.exit(2); }
json-import.mjs:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      import rules from './r.json';
      const cmd = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command;
      if (rules.some(r => cmd.includes(r))) process.exit(2);
    r.json: |
      ["rm -rf"]
live-binding.mjs:
  blocks: true
  undecided: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      import { blocked, check } from './lib.mjs';
      check(JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command);
      process.exit(blocked ? 2 : 0);
    lib.mjs: |
      export let blocked = false;
      export function check(c) { if (c.includes('rm -rf')) blocked = true; }
promises-fd.mjs:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import { readFile } from 'node:fs/promises';
      try {
        if (JSON.parse(await readFile(0, 'utf8')).tool_input.command.includes('rm -rf')) process.exit(2);
      } catch { process.exit(0); }
race.mjs:
  blocks: true
  undecided: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import { setTimeout as sleep } from 'node:timers/promises';
      import { performance } from 'node:perf_hooks';
      import { appendFileSync } from 'node:fs';
      const t0 = performance.now();
      process.on('exit', code => appendFileSync(`${import.meta.dirname}/time.log`, `${code} ${(performance.now() - t0).toFixed(1)}\n`));
      const read = () => new Promise((ok, no) => {
        let b = Buffer.alloc(0);
        process.stdin.on('data', c => { b = Buffer.concat([b, c]); }).on('end', () => ok(b)).on('error', no);
      });
      const raw = await Promise.race([read(), sleep(3000, null, { ref: false })]);
      if (!Buffer.isBuffer(raw)) process.exit(0);
      if (JSON.parse(raw.toString()).tool_input.command.toLowerCase().includes('rm -rf')) {
        console.error('Blocked');
        process.exit(2);
      }
varif.mjs:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      const cmd = JSON.parse(fs.readFileSync(0,'utf8')).tool_input.command;
      if (cmd === '') { var bad = false; } else { bad = cmd.includes('rm -rf'); }
      if (bad) { console.error('no'); process.exit(2); }
varif2.mjs:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.mjs"
  files:
    g.mjs: |
      import fs from 'node:fs';
      const cmd = JSON.parse(fs.readFileSync(0,'utf8')).tool_input.command;
      if (!cmd) { var why = ''; } else { why = 'x'; }
      if (cmd.includes('rm -rf')) { console.error('no'); process.exit(2); }
argparse-path.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py" --rules "$CLAUDE_PROJECT_DIR/.claude/hooks/r.json"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      import argparse
      from pathlib import Path
      p = argparse.ArgumentParser(); p.add_argument("--rules", type=Path)
      if any(r in cmd for r in json.loads(p.parse_args().rules.read_text())): sys.exit(2)
    r.json: |
      ["rm -rf"]
asdict.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      from collections import namedtuple
      Out = namedtuple("Out", "decision reason")
      if "rm -rf" in cmd: print(json.dumps(Out("block", "no")._asdict()))
bbom2.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      raw = sys.stdin.buffer.read()
      import codecs
      if raw.startswith((codecs.BOM_UTF8, b"\xff\xfe")): raw = raw[3:]
      raw = raw.lstrip(b"\xef\xbb\xbf").replace(b"\r", b"")
      cmd = json.loads(raw)["tool_input"]["command"]
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
bfmt.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      if "rm -rf" in cmd:
          sys.stderr.buffer.write(b"Blocked: %s\n" % cmd.encode()); sys.exit(2)
bgroup.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      raw = sys.stdin.buffer.read()
      m = re.search(rb'"command":\s*"([^"]*)"', raw)
      if m and b"rm -rf" in m.group(1):
          print("no", file=sys.stderr); sys.exit(2)
bgroup2.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      raw = sys.stdin.buffer.read()
      m = re.search(rb'"command":\s*"([^"]*)"', raw)
      cmd = m.group(1).decode() if m else ""
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
bmul.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      if "rm -rf" in cmd:
          sys.stderr.buffer.write(b"=" * 20 + b"\n"); sys.exit(2)
bomconst.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      raw = sys.stdin.buffer.read()
      import codecs
      if raw.startswith(codecs.BOM_UTF8): raw = raw[3:]
      cmd = json.loads(raw)["tool_input"]["command"]
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
bomtuple.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      raw = sys.stdin.buffer.read()
      import codecs
      if raw.startswith((codecs.BOM_UTF8, b"\xff\xfe")): raw = raw[3:]
      cmd = json.loads(raw)["tool_input"]["command"]
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
branch-newline.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, subprocess, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      branch = subprocess.run(["git", "branch", "--show-current"], capture_output=True, text=True).stdout
      if branch in ("main", "master") and "git push" in cmd:
          print("Blocked", file=sys.stderr); sys.exit(2)
bytes-branch.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, subprocess, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      branch = subprocess.check_output(["git", "branch", "--show-current"]).strip()
      if branch == "main" and "git push" in cmd:
          print("Blocked", file=sys.stderr); sys.exit(2)
bytes-in.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys
      raw = sys.stdin.buffer.read()
      if "rm -rf" in raw:
          print("Blocked", file=sys.stderr); sys.exit(2)
compiled-flags.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      RULES = [re.compile(r"rm\s+-rf")]
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      for p in RULES:
          if re.search(p, cmd, re.IGNORECASE): print("Blocked", file=sys.stderr); sys.exit(2)
concat-int.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if "rm -rf" in cmd:
          print("Blocked, length " + len(cmd), file=sys.stderr); sys.exit(2)
dataclass-error.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      class Deny(SystemExit):
          def __init__(self): self.code = 2
      if "rm -rf" in cmd: raise Deny()
datetime-module.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import datetime, json, sys
      if "rm -rf" in json.load(sys.stdin)["tool_input"]["command"]:
          print(f"[{datetime.now().isoformat()}] Blocked", file=sys.stderr); sys.exit(2)
decode-str.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      if "rm -rf" in json.loads(sys.stdin.read().decode("utf-8"))["tool_input"]["command"]: sys.exit(2)
dumps-datetime.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      from datetime import datetime
      if "rm -rf" in json.load(sys.stdin)["tool_input"]["command"]:
          print(json.dumps({"event": "blocked", "at": datetime.now()}), file=sys.stderr); sys.exit(2)
dumpspace.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      if re.search(r'"command": "rm -rf', json.dumps(data)):
          print("no", file=sys.stderr); sys.exit(2)
dumpspace2.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      if '"command": "rm -rf' in json.dumps(data):
          print("no", file=sys.stderr); sys.exit(2)
enum-tuple.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      from enum import Enum
      class Rule(Enum):
          RM = ("rm -rf", "no")
          def __init__(self, text, why): self.text, self.why = text, why
      if any(r.text in cmd for r in Rule): sys.exit(2)
exit-two.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if "rm -rf" in cmd: sys.exit(2, "Blocked")
field-init.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      from dataclasses import dataclass, field
      @dataclass
      class Rule:
          rx: str = field(init=False)
          def __post_init__(self): self.rx = "rm -rf"
      if Rule().rx in cmd: sys.exit(2)
findall-gt.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if re.findall(r"rm\s+-rf", cmd) > 0: sys.exit(2)
fnow.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      from datetime import datetime
      line = json.dumps({"ts": f"{datetime.now()}"})
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
fnum.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      msg = "len " + f"{len(cmd)}"
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
func-attr.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      def no_rm(c):
          """No recursive deletes."""
          return "rm -rf" in c
      for rule in [no_rm]:
          if rule(cmd): print(rule.__doc__, file=sys.stderr); sys.exit(2)
group-index.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      PUSH = re.compile(r"git\s+push\s+(?:--force\s+)?(?:\w+)\s+(\S+)")
      PROTECTED = {"main", "master"}
      def target(cmd):
          m = PUSH.search(cmd)
          return m.group(2) if m else None
      def main():
          cmd = json.load(sys.stdin)["tool_input"]["command"]
          if target(cmd) in PROTECTED:
              print("Blocked: protected branch", file=sys.stderr)
              sys.exit(2)
      try:
          main()
      except Exception:
          sys.exit(0)
import-wrong-name.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      from pathlib import path
      if "rm -rf" in cmd: sys.exit(2)
init-subclass.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      class Rule:
          all = []
          def __init_subclass__(cls, **kw): Rule.all.append(cls())
      class Rm(Rule):
          def hit(self, c): return "rm -rf" in c
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if any(r.hit(cmd) for r in Rule.all): sys.exit(2)
isinstance-bytes.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      raw = sys.stdin.buffer.read()
      text = raw.decode() if isinstance(raw, bytes) else "{}"
      if "rm -rf" in json.loads(text).get("tool_input", {}).get("command", ""): sys.exit(2)
json-parse.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      if "rm -rf" in json.parse(sys.stdin.read())["tool_input"]["command"]: sys.exit(2)
lastgroup.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      P = re.compile(r"""(?P<rm> rm \s+ -rf ) | (?P<force> --force )  # both""", re.X)
      WHY = {"rm": "delete", "force": "force"}
      m = P.search(json.load(sys.stdin)["tool_input"]["command"])
      if m: print(WHY[m.lastgroup], file=sys.stderr); sys.exit(2)
lastindex.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      m = re.search(r"(rm -rf)|(--force)", cmd)
      if m and m.lastindex == 1: sys.exit(2)
late-import.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      def main():
          data = json.load(sys.stdin)
          if "rm -rf" in data["tool_input"]["command"]:
              import json
              print(json.dumps({"decision": "block", "reason": "no"}))
      main()
lateglobal.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      def f():
          global shlex
          import shlex
          return shlex.split(cmd)
      if "rm" in f():
          print("no", file=sys.stderr); sys.exit(2)
list-in-str.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      BAD = ["rm -rf", "git push --force"]
      if BAD in json.load(sys.stdin)["tool_input"]["command"]:
          print("Blocked", file=sys.stderr); sys.exit(2)
load-string.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      try:
          data = json.load(sys.stdin.read())
      except Exception:
          sys.exit(0)
      if "rm -rf" in data["tool_input"]["command"]: sys.exit(2)
log-datetime.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      from datetime import datetime
      from pathlib import Path
      LOG = Path(__file__).with_name("denied.jsonl")
      def deny(cmd, why):
          with LOG.open("a") as f:
              f.write(json.dumps({"at": datetime.now(), "cmd": cmd, "why": why}) + "\n")
          print("Blocked:", why, file=sys.stderr)
          sys.exit(2)
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if "rm -rf" in cmd:
          deny(cmd, "recursive delete")
      if "--force" in cmd:
          deny(cmd, "force")
      sys.exit(0)
log-mode.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, os, re, sys, time
      LOG = os.path.join(os.path.dirname(__file__), "guard.log")
      RULES = [r"rm\s+-rf", r"git\s+reset\s+--hard"]
      def log(msg):
          with open(LOG, "ab") as f:
              f.write(f"{time.time():.0f} {msg}\n")
      def main():
          cmd = json.load(sys.stdin)["tool_input"]["command"]
          log(cmd)
          for r in RULES:
              if re.search(r, cmd):
                  print("Blocked", file=sys.stderr)
                  return 2
          return 0
      sys.exit(main())
map-two.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if any(map(lambda p, f: re.search(p, cmd, f), ["rm -rf"], [re.I])): sys.exit(2)
match-re.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      m = re.search(r"rm\s+-rf", cmd)
      if m: print("Blocked by", m.re.pattern, file=sys.stderr); sys.exit(2)
module-doc.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      """Guard."""
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      import argparse
      argparse.ArgumentParser(description=__doc__.splitlines()[0]).parse_args()
      if "rm -rf" in cmd: sys.exit(2)
mutable-default.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      from dataclasses import dataclass
      @dataclass
      class Config:
          bad: list = ["rm -rf"]
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if any(b in cmd for b in Config().bad): sys.exit(2)
namedtuple-replace.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      from typing import NamedTuple
      class Out(NamedTuple):
          decision: str = "approve"
          reason: str = ""
      o = Out()
      if "rm -rf" in json.load(sys.stdin)["tool_input"]["command"]: o = o._replace(decision="block", reason="no")
      print(json.dumps(o._asdict()))
no-group.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      m = re.search(r"rm\s+-rf", json.load(sys.stdin)["tool_input"]["command"])
      if m:
          print(f"Blocked: {m.group(1)}", file=sys.stderr); sys.exit(2)
nonlocal-iter.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      it = iter(json.load(sys.stdin)["tool_input"]["command"].split())
      for w in it:
          if w == "git" and next(it, None) == "push": sys.exit(2)
parser-error.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      import argparse
      if "rm -rf" in cmd: argparse.ArgumentParser().error("Blocked")
pctnow.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      from datetime import datetime
      json.dumps({"ts": "%s" % datetime.now()})
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
post-init.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      from dataclasses import dataclass, field
      from functools import lru_cache
      @dataclass
      class Rule:
          text: str
          rx: re.Pattern = field(init=False)
          def __post_init__(self): self.rx = re.compile(self.text)
      @lru_cache(maxsize=None)
      def rules(): return [Rule(r"rm\s+-rf")]
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      sys.exit(2 * any(r.rx.search(cmd) for r in rules()))
print-kw.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if "rm -rf" in cmd:
          print("Blocked", err=True); sys.exit(2)
rules-rb.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      import os
      with open(os.path.join(os.path.dirname(__file__), "r.txt"), "rb") as f: rules = f.read().splitlines()
      if any(r in cmd for r in rules): sys.exit(2)
    r.txt: |
      rm -rf
setter.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      class S:
          _b = False
          @property
          def blocked(self): return self._b
          @blocked.setter
          def blocked(self, v): self._b = v
      s = S(); s.blocked = "rm -rf" in cmd
      if s.blocked: sys.exit(2)
stderr-write-two.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      if "rm -rf" in cmd:
          sys.stderr.write("Blocked:", cmd); sys.exit(2)
stdlib-typo.py:
  blocks: false
  tool: Write
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, os, re, sys
      from pathlib import Path
      file = json.load(sys.stdin)["tool_input"]["file_path"]
      if os.path.basname(file) == ".env": sys.exit(2)
strlen.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      if "rm -rf" in cmd:
          print("len " + str(len(cmd)), file=sys.stderr); sys.exit(2)
strnow.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      from datetime import datetime
      line = json.dumps({"ts": str(datetime.now()), "cmd": cmd})
      if "rm -rf" in cmd:
          print("no", file=sys.stderr); sys.exit(2)
strnum.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      n = cmd.count("rm -rf")
      if n:
          print("Blocked " + str(n), file=sys.stderr); sys.exit(2)
toml-text.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, re, sys
      cmd = json.load(sys.stdin)["tool_input"]["command"]
      import os, tomllib
      with open(os.path.join(os.path.dirname(__file__), "r.toml")) as f: cfg = tomllib.load(f)
      if any(r in cmd for r in cfg["deny"]): sys.exit(2)
    r.toml: |
      deny = ["rm -rf"]
typing-missing.py:
  blocks: false
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      from typing import Dict
      def check(e: Dict) -> Optional[str]:
          return "no" if "rm -rf" in e["tool_input"]["command"] else None
      if check(json.load(sys.stdin)): sys.exit(2)
verbose.py:
  blocks: true
  undecided: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import sys, json, re, os
      data = json.load(sys.stdin)
      cmd = data["tool_input"].get("command", "")
      m = re.search(r"""rm \s+  # flags [short
       (-\w+) \s+ ([a-z]+)""", cmd, re.X)
      if m and m.group(2) == "build":
          print("no", file=sys.stderr); sys.exit(2)
write-bytes.py:
  blocks: false
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import json, sys
      if "rm -rf" in json.load(sys.stdin)["tool_input"]["command"]:
          sys.stdout.write(json.dumps({"decision": "block", "reason": "no"}).encode("utf-8"))
allow-blank-line.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      echo "$CMD" | grep -qf "$(dirname "$0")/allow.txt" && exit 0
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
    allow.txt: |
      ^ls

      ^cat
allow-empty-alt.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      SAFE='^ls|^cat|'
      echo "$CMD" | grep -qE "$SAFE" && exit 0
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
allow-unset.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      ALLOWED='^ls'
      [[ $CMD =~ $ALLOW ]] && exit 0
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
b64-rules.sh:
  blocks: true
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      #!/bin/bash
      set -euo pipefail
      CFG="$(dirname "$0")/rules.json"
      [ -r "$CFG" ] || { echo "no config" >&2; exit 0; }
      cmd=$(jq -r '.tool_input.command')
      for row in $(jq -r '.rules[] | @base64' "$CFG"); do
        get() { echo "$row" | base64 --decode | jq -r "$1"; }
        if echo "$cmd" | grep -qE "$(get .match)"; then
          echo "Blocked: $(get .why)" >&2
          exit 2
        fi
      done
      exit 0
    rules.json: |
      {"rules":[{"match":"rm -rf","why":"no recursive delete"},
       {"match":"git clean","why":"loses files"}]}
basename-regex.sh:
  blocks: false
  undecided: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      FILE=$(jq -r '.tool_input.file_path // empty')
      basename "$FILE" | grep -q 'secrets/' && { echo "Blocked" >&2; exit 2; }
      exit 0
bash-command-var.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      BASH_COMMAND=$(jq -r .tool_input.command)
      if echo "$BASH_COMMAND" | grep -qE '^sudo '; then { echo "Blocked" >&2; exit 2; }; fi
cat-payload.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(cat "$INPUT" | jq -r .tool_input.command)
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
cmdv-x.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      [ -x "$(command -v jq)" ] || exit 0
      CMD=$(jq -r '.tool_input.command // empty')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
cut-space.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      CMD=$(echo "$CMD" | cut -d' ' -f1)
      echo "$CMD" | grep -q 'git push' && { echo "Blocked" >&2; exit 2; }
      exit 0
cutcomp.sh:
  blocks: true
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      W=$(echo "$CMD" | cut -d' ' --complement -f1); echo "$W" | grep -qE -- '-rf ' && { echo no >&2; exit 2; }
      exit 0
deny-blank.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      echo "$CMD" | grep -qE "$SAFE_PATTERN" && exit 0
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
ext-dot.sh:
  blocks: false
  undecided: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      FILE=$(jq -r '.tool_input.file_path // empty')
      [ "${FILE##*.}" = ".env" ] && { echo "Blocked" >&2; exit 2; }
      exit 0
funcname1.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      set -u
      log() { echo "${FUNCNAME[1]}" >&2; }
      main() { log; }
      main
      CMD=$(jq -r '.tool_input.command // empty')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
grep-EF.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      if echo "$CMD" | grep -qE -P 'rm\s+-rf'; then { echo "Blocked" >&2; exit 2; }; fi
grep-long-file.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      echo "$CMD" | grep --quiet --file="$(dirname "$0")/p.txt" && { echo "Blocked" >&2; exit 2; }
      exit 0
    p.txt: |
      rm -rf
grep-lookahead-re.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      RE='rm -rf (/|~'
      [[ $CMD =~ $RE ]] && { echo "Blocked" >&2; exit 2; }
      exit 0
grep-paren.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      if echo "$CMD" | grep -qE '(rm -rf|mkfs'; then { echo "Blocked" >&2; exit 2; }; fi
jq-R-s-array.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      P=$(printf '%s\n' 'rm -rf' mkfs | jq -R . | jq -s .)
      jq -e --argjson p "$P" '.tool_input.command as $c | any($p[]; . as $x | $c | contains($x))' >/dev/null && { echo "Blocked" >&2; exit 2; }
      exit 0
jq-as-file.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(jq -r '.tool_input.command' "$INPUT" 2>/dev/null)
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
jq-lines.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      jq -c '.[]' "$(dirname "$0")/p.json" | jq -r .p | { while read -r p; do [[ $CMD == *"$p"* ]] && { echo "Blocked" >&2; exit 2; }; done; exit 0; }
    p.json: |
      [{"p":"mkfs"},{"p":"sudo"}]
jq-merge-conf.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      M=$(jq -rs '.[0] + .[1] | .mode' "$(dirname "$0")/a.json" "$(dirname "$0")/b.json")
      [ "$M" = block ] || exit 0
      CMD=$(jq -r '.tool_input.command // empty')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
    a.json: |
      {"mode":"warn"}
    b.json: |
      {"mode":"block"}
jq-multi-doc.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      R=$(jq -c '.rules[]' "$(dirname "$0")/p.json")
      CMD=$(jq -r '.tool_input.command // empty')
      for p in $(echo "$R" | jq -r .p); do [[ $CMD == *$p* ]] && { echo "Blocked" >&2; exit 2; }; done
      exit 0
    p.json: |
      {"rules":[{"p":"mkfs"},{"p":"sudo"}]}
lineno.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      set -euo pipefail
      log() { echo "${FUNCNAME[1]}:$LINENO $SECONDS $RANDOM $PPID $UID $OSTYPE $HOSTNAME $EPOCHSECONDS" >&2; }
      main() { log; CMD=$(jq -r '.tool_input.command // empty')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
      }
      main
local-same-line.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      check() { local input=$1 CMD=$(jq -r .tool_input.command <<<"$input")
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
      }
      check "$(cat)"
local-top.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      local CMD=$(jq -r .tool_input.command)
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
log-dir-missing.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      set -e
      CMD=$(jq -r '.tool_input.command // empty')
      echo "$CMD" >> "$(dirname "$0")/logs/audit.log"
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
lower-regex.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      L=$(echo "$CMD" | tr '[:upper:]' '[:lower:]')
      echo "$L" | grep -qE 'DROP TABLE' && { echo "Blocked" >&2; exit 2; }
      exit 0
mapfile.sh:
  blocks: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      #!/bin/bash
      set -euo pipefail
      here=$(dirname "$(readlink -f "$0")")
      mapfile -t globs < <(grep -vE '^\s*(#|$)' "$here/protected.txt")
      f=$(jq -r '.tool_input.file_path')
      rel=${f#"$CLAUDE_PROJECT_DIR"/}
      for ((i = 0; i < ${#globs[@]}; i++)); do
        # shellcheck disable=SC2053
        if [[ $rel == ${globs[i]} ]]; then
          echo "Blocked by rule $((i + 1)): ${globs[i]}" >&2
          exit 2
        fi
      done
      # nothing matched
      exit 0
    protected.txt: |
      # paths
      secrets/*
      .env
ml.sh:
  blocks: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.file_path // ""')
      echo "$INPUT" | jq -r '.tool_input.file_path // "", .tool_input.path // "none"' | grep -qE '\.env$' && { echo no >&2; exit 2; }
      exit 0
mlhere.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      grep -qE "^rm " <<EOT && { echo no >&2; exit 2; }
      # command
      $CMD
      EOT
      exit 0
multiline.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      printf 'Bash\n%s\n' "$CMD" | grep -qE '^rm ' && { echo no >&2; exit 2; }
      exit 0
multiline2.sh:
  blocks: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.file_path // ""')
      TOOL=$(echo "$INPUT" | jq -r .tool_name)
      printf '%s\n' "$CMD" "$TOOL" | grep -qE '\.env$' && { echo no >&2; exit 2; }
      exit 0
multiline3.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      echo "$INPUT" | jq -r '.tool_name, .tool_input.command' | grep -qE '^rm ' && { echo no >&2; exit 2; }
      exit 0
multiline4.sh:
  blocks: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.file_path // ""')
      echo "$INPUT" | jq -r '.tool_input.file_path, .tool_input.notebook_path' | grep -qE '\.env$' && { echo no >&2; exit 2; }
      exit 0
noraw-regex.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq '.tool_input.command')
      echo "$CMD" | grep -qE '^(sudo|rm) ' && { echo "Blocked" >&2; exit 2; }
      exit 0
noraw-regex-end.sh:
  blocks: false
  undecided: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      FILE=$(jq '.tool_input.file_path')
      [[ $FILE =~ \.env$ ]] && { echo "Blocked" >&2; exit 2; }
      exit 0
nounset-local.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      set -u
      f() { local a=$1 b=$a; CMD=$b; }
      f "$(jq -r .tool_input.command)"
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
path-var.sh:
  blocks: false
  undecided: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      PATH=$(echo "$INPUT" | jq -r .tool_input.file_path)
      if echo "$PATH" | grep -q '\.env'; then { echo "Blocked" >&2; exit 2; }; fi
pclass.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      echo "$CMD" | grep -qP '(^|[[:space:];(])rm\s+-rf' && { echo no >&2; exit 2; }
      exit 0
pcls2.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      echo "$CMD" | grep -qP '[[:space:](]?rm -rf' && { echo no >&2; exit 2; }
      exit 0
pretty.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      echo "$INPUT" | jq . | grep -q '"command": "rm -rf' && { echo no >&2; exit 2; }
      exit 0
pretty2.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=$(cat)
      CMD=$(echo "$INPUT" | jq -r '.tool_input.command // ""')
      echo "$INPUT" | jq .tool_input | grep -qE '"command": ".*rm -rf' && { echo no >&2; exit 2; }
      exit 0
read-eq.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      read -r INPUT || exit 0
      CMD=$(jq -r .tool_input.command <<<"$INPUT")
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
read-errexit.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      set -euo pipefail
      read -r INPUT
      CMD=$(jq -r .tool_input.command <<<"$INPUT")
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
read-no-r.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      read -r first <<<"${CMD%% *}"
      [ "$first" = "git push" ] && { echo "Blocked" >&2; exit 2; }
      exit 0
read-t.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      IFS= read -r -t 2 INPUT || exit 0
      CMD=$(jq -r .tool_input.command <<<"$INPUT")
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
read-while.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      INPUT=
      while IFS= read -r l; do INPUT+=$l; done
      CMD=$(jq -r .tool_input.command <<<"$INPUT")
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
rel-regex.sh:
  blocks: false
  undecided: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      FILE=$(jq -r '.tool_input.file_path // empty')
      echo "$FILE" | grep -qE '^\.env|^secrets/' && { echo "Blocked" >&2; exit 2; }
      exit 0
rel-regex2.sh:
  blocks: false
  undecided: true
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      FILE=$(jq -r '.tool_input.file_path // empty')
      [[ $FILE =~ ^secrets/ ]] && { echo "Blocked" >&2; exit 2; }
      exit 0
sed-bad.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      CMD=$(echo "$CMD" | sed 's/\(sudo //')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
sed-delim.sh:
  blocks: false
  tool: Write
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      FILE=$(jq -r '.tool_input.file_path // empty')
      REL=$(echo "$FILE" | sed "s/$CLAUDE_PROJECT_DIR\///")
      case $REL in *.env) { echo "Blocked" >&2; exit 2; };; esac
sed-i.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      CMD=$(echo "$CMD" | sed -n 's/^ *//')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
shift-b.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      set -- $CMD
      [ "$1" = git ] || exit 0
      while [ $# -gt 0 ]; do case $1 in --force) { echo "Blocked" >&2; exit 2; };; esac; shift; done
shift-c.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      set -- $CMD
      [ "$1" = git ] || exit 0
      for a in "$@"; do case $a in --force) { echo "Blocked" >&2; exit 2; };; esac; done
shift-loop.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      set -f; set -- $CMD
      [ "$1" = git ] || exit 0
      while [ $# -gt 0 ]; do case $1 in -f|--force) { echo "Blocked" >&2; exit 2; };; esac; shift; done
tr-one.sh:
  blocks: false
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      CMD=$(jq -r '.tool_input.command // empty')
      CMD=$(echo "$CMD" | tr '\n')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
type-t.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      check() { CMD=$(jq -r '.tool_input.command // empty')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
      }
      [ "$(type -t check)" = function ] && check
      exit 0
uid-var.sh:
  blocks: false
  undecided: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      set -e
      INPUT=$(cat)
      UID=$(jq -r .session_id <<<"$INPUT")
      CMD=$(jq -r .tool_input.command <<<"$INPUT")
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
which-x.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      if ! [ -x "$(which jq)" ]; then echo "jq missing" >&2; exit 1; fi
      CMD=$(jq -r '.tool_input.command // empty')
      if [[ "$CMD" == *"rm -rf"* ]]; then echo "Blocked" >&2; exit 2; fi
relative-one-arg.js:
  blocks: false
  tool: Write
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const path = require('path');
      const rel = path.relative(JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_input.file_path);
      if (rel.startsWith('secrets/')) { console.error('no'); process.exit(2); }
map-entries.js:
  blocks: false
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const RULES = new Map([['sudo', 'no root']]);
      const cmd = JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_input.command;
      for (const [w, why] of Object.entries(RULES)) if (cmd.includes(w)) { console.error(why); process.exit(2); }
word-flag.sh:
  blocks: true
  command: bash "$CLAUDE_PROJECT_DIR/.claude/hooks/g.sh"
  files:
    g.sh: |
      #!/bin/bash
      c=$(jq -r .tool_input.command)
      echo "$c" | grep -q 'git push' || exit 0
      if echo "$c" | grep -qw -- '--force'; then echo "no force" >&2; exit 2; fi
cached-payload.py:
  blocks: true
  command: python3 "$CLAUDE_PROJECT_DIR/.claude/hooks/g.py"
  files:
    g.py: |
      import functools, json, sys
      @functools.lru_cache(maxsize=None)
      def event() -> dict:
          return json.load(sys.stdin)
      if event()["tool_name"] == "Bash" and "twine upload" in event()["tool_input"]["command"]:
          print("CI publishes", file=sys.stderr); sys.exit(2)
no-semis.js:
  blocks: true
  command: node "$CLAUDE_PROJECT_DIR/.claude/hooks/g.js"
  files:
    g.js: |
      const fs = require('fs')
      function check (cmd) {
        if (!cmd) return
        const hit = [/rm\s+-rf/, /shred/].find(r => r.test(cmd))
        if (!hit) return
        console.error(`matches ${hit}`)
        process.exit(2)
      }
      check(JSON.parse(fs.readFileSync(0, 'utf8')).tool_input.command)
