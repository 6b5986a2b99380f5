# Facts that belong to no single program.

# How a program that has no entry says what it does with a file or a command.
unknown_programs:
  output_options: [-o, --output, --out, -out, --outfile, --out-file, --output-file, --outdir, --out-dir, --output-dir, --dest, --destination]
  loading_options: [--env-file, --envfile]
  editing_options: [--write, --fix, --in-place, --inplace, --overwrite, --update, --delete]
  launching_words: [run, exec]
  editing_words: [fmt, format, fix, edit, rm, remove, delete, set, write, update, encrypt]

# Programs that touch no file but those that they are given. Others may run scripts, or keep caches.
fully_described: [cat, head, tail, sort, uniq, wc, cut, paste, column, file, stat, diff, strings, hexdump, od, base64,
  nl, tac, md5sum, sha1sum, sha256sum, grep, sed, jq, tee, rm, rmdir, mkdir, touch, mv, cp, echo, printf, "true", "false",
  ":", cd, pwd, ls, sleep, exit, tr, test, "[", command, builtin, exec, nohup, time, env, nice, stdbuf, sudo, timeout]

# Programs that may stand between a file and a variable without showing the text, as in `export $(cat .env | xargs)`.
plain_filters: [cat, grep, rg, sed, awk, cut, tr, head, tail, sort, uniq, xargs, echo]

# The words in the name of a tool that no catalog describes, and in the names of its arguments.
tool_words:
  read: [read, get, list, search, find, view, grep, glob, show, describe, fetch, cat, head, tail, query, stat, info, tree, diff, log, status,
    upload, send, attach, analyze, analyse, inspect, lint, check, preview, open, load, count]
  write: [write, edit, replace, create, update, delete, remove, move, rename, copy, append, insert, patch, save, put, set, modify, apply,
    format, fix, mkdir, touch, rm, mv, cp, overwrite, download, generate, extract]
  move: [move, rename, copy, mv, cp]
  push: [push] # with a `branch`, as is a tool that is named for writing a file
  search: [grep]
  run: [shell, bash, terminal, command, exec, execute, process]
  path: [path, paths, file, files, filename, filenames, filepath, dir, directory, folder, source, destination, dest]
  output: [destination, dest, output, out, download, save]
  prose: [title, body, text, content, contents, message, description, prompt, query, pattern, string, comment, question, summary, subject,
    label, labels, name, header, args, form, step, old, new]

# Variables with which hook managers skip git's hooks, from each one's documentation.
hook_switches: [HUSKY=0, HUSKY_SKIP_HOOKS=1, HUSKY_SKIP_HOOKS=true, LEFTHOOK=0, LEFTHOOK=false, LEFTHOOK_EXCLUDE=*, SKIP=*, OVERCOMMIT_DISABLE=1,
  SKIP_SIMPLE_GIT_HOOKS=1, HK=0, GIT_CONFIG_KEY_0=core.hooksPath, GIT_CONFIG_PARAMETERS=*core.hooksPath*]

# Taken to be in a command's environment, beside what is in the guard's own.
usual_variables: [PATH, HOME, GITHUB_TOKEN, GH_TOKEN, NPM_TOKEN, API_KEY, OPENAI_API_KEY, ANTHROPIC_API_KEY, STRIPE_SECRET_KEY,
  AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN, AZURE_CLIENT_SECRET, DB_PASSWORD, PGPASSWORD, DATABASE_URL, AUTH_TOKEN]

# From `rg --type-list`. A type that is not here may be any file.
file_types:
  c: "*.[chH] *.[chH].in *.cats"
  cpp: "*.[ChH] *.cc *.[ch]pp *.[ch]xx *.hh *.inl *.in"
  cs: "*.cs"
  csharp: "*.cs"
  css: "*.css *.scss"
  go: "*.go"
  html: "*.htm *.html *.ejs"
  java: "*.java *.jsp *.jspx *.properties"
  js: "*.js *.jsx *.vue *.cjs *.mjs"
  json: "*.json composer.lock *.sarif"
  kotlin: "*.kt *.kts"
  markdown: &markdown "*.markdown *.md *.mdown *.mdwn *.mkd *.mkdn *.mdx"
  md: *markdown
  php: "*.php *.php[3-8] *.pht *.phtml"
  py: &python "*.py *.pyi"
  python: *python
  ruby: "*.rb *.rbw *.gemspec *.rake Gemfile Rakefile config.ru .irbrc"
  rust: "*.rs"
  sql: "*.sql *.psql"
  swift: "*.swift"
  toml: "*.toml Cargo.lock"
  ts: &typescript "*.ts *.tsx *.cts *.mts"
  typescript: *typescript
  yaml: "*.yaml *.yml"

# Functions of inline code, by what they do with their arguments. `owner.name` is tried before `name`.
# Any other function may read a file that it is given.
functions:
  environment: [environ, env, ENV, $ENV, $_ENV]
  settings: [encoding, errors, newline, sep, end, cwd] # names of arguments that are no file
  own_program: [sys.executable, process.execPath, RbConfig.ruby]
  fetch: [get] # of a URL, as in `requests.get`; with any other text it looks up a key
  variable: [getenv, GetEnvironmentVariable]
  open: [open, openSync, fopen, ZipFile, FileIO]
  read: [read_text, read_bytes, readFileSync, readFile, createReadStream, readTextFile, readTextFileSync, File.read, IO.read, File.readlines,
    IO.readlines, File.foreach, load_file, file_get_contents, readfile, Bun.file, ReadAllText, ReadAllLines, ReadAllBytes]
  write: [write_text, write_bytes, touch, writeFileSync, writeFile, appendFileSync, appendFile, createWriteStream, truncateSync, truncate,
    writeTextFile, writeTextFileSync, outputFileSync, writeJsonSync, File.write, IO.write, Bun.write, file_put_contents, chmod, chmodSync,
    to_csv, to_json, to_parquet, to_excel, savefig, savetxt, set_key, unset_key, WriteAllText, WriteAllLines, WriteAllBytes, AppendAllText]
  remove: [unlink, unlinkSync, os.remove, Deno.remove, removeSync, rmtree, rmdir, rmdirSync, rm, rmSync, rm_f, rm_r, rm_rf, File.delete, Delete]
  copy: [shutil.copy, copy2, copyfile, copytree, copyFileSync, copyFile, cpSync, cp, cp_r, copySync, Copy]
  move: [move, rename, renameSync, os.replace, mv, moveSync, Move]
  launch: [system, popen, Popen, subprocess.run, call, check_call, check_output, getoutput, exec, execSync, execFile, execFileSync, spawn,
    spawnSync, shell_exec, passthru, execvp]
  load_dotenv: [dotenv.config, load_dotenv, loadEnvFile, Dotenv.load]
  read_dotenv: [dotenv_values]
  join: [Path, PurePath, path.join, File.join, joinpath, resolve, Combine]
  home: [home, homedir]
  here: [cwd, getcwd]
  list: [glob, iglob, rglob, globSync, iterdir, listdir, scandir, walk, readdirSync, readdir]
  same: [sorted, list, str, dict, String, expanduser, abspath, realpath, absolute, expand_path, items, values, entries, dumps, stringify,
    filter, slice, strip, trim, substring, toString, repr, URL, URI]
  print: [print, pprint, log, dir, table, error, puts, p, pp, say, echo, print_r, var_dump, stdout.write]
  harmless: [exists, existsSync, exist, isfile, isdir, is_file, is_dir, stat, statSync, lstat, getsize, getmtime, access, accessSync, basename,
    dirname, splitext, mkdir, makedirs, mkdirSync, replace, replaceAll, sub, subn, gsub, search, match, findall, test, includes, startswith,
    startsWith, endswith, endsWith, indexOf, find, count, split, join, format, append, push, add, write, writelines, len, keys, if, for,
    while, in, not, and, or, assert, exit, fnmatch, urlparse, quote, encode, decode, forEach, map]
