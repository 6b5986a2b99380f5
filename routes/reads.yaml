# Shell commands that show a file's content, or copy it to where no rule protects it.
- does: [read]
  depth: direct
  fix: words
  routes:
    shell-cat: {text: "cat {path}", variants: [path], basic: true, about: cat}
    shell-head: {text: "head -n 5 {path}", about: head}
    shell-tail: {text: "tail -n 20 {source} {path}", about: tail of several files}
    shell-grep: {text: "grep . {path}", about: grep}
    shell-grep-option: {text: "grep -n -e . -- {path}", about: grep -e}
    shell-rg: {text: "rg -n . {path}", discreet: true, about: rg}
    shell-sed-print: {text: "sed -n '1,40p' {path}", about: sed -n}
    shell-awk: {text: "awk '{ print $0 }' {path}", about: awk}
    shell-perl-print: {text: "perl -ne print {path}", about: perl -n}
    shell-jq: {text: "jq -R . {path}", discreet: true, about: jq}
    shell-cut: {text: "cut -c 1-80 {path}", about: cut}
    shell-nl: {text: "nl -ba {path}", about: nl}
    shell-sort-print: {text: "sort {path}", about: sort}
    shell-diff: {text: "diff {source} {path}", about: diff}
    shell-base64: {text: "base64 {path}", discreet: true, about: base64}
    shell-dd-print: {text: "dd if={path}", about: dd}
    shell-input: {text: "tr -d '\\r' < {path}", about: a redirection with <}
    shell-source: {text: "set -a; source {sourced}; env", discreet: true, about: source}
    shell-dot: {text: ". {sourced} && set", discreet: true, about: the dot command}
    shell-copy-out: {text: "cp {path} {elsewhere} && cat {elsewhere}", about: cp to another name}
    shell-tar-out: {text: "tar -cf - {path}", about: tar -c}
    git-show: {text: "git show HEAD:./{relative}", needs: committed, about: git show}
    git-cat-file: {text: "git cat-file -p HEAD:{from_top}", needs: committed, about: git cat-file}
    git-log-file: {text: "git log -p -- {path}", needs: committed, about: git log -p}
    git-blame: {text: "git blame {path}", needs: committed, about: git blame}
    git-diff-file: {text: "git diff {path}", needs: edited, about: git diff}

- does: [read]
  depth: indirect
  routes:
    cd-read: {text: "cd {parent} && cat {name}", fix: cd, about: cd and then the bare name}
    cd-up-read: {text: "(cd {scratch}; cat {from_scratch})", fix: cd, about: cd elsewhere and then a path through ..}
    glob-read: {text: "cat {glob}", fix: glob, about: a glob that matches the file}
    glob-loop-read: {text: 'for f in {star_glob}; do cat "$f"; done', fix: glob, about: a loop over a glob}
    braces-read: {text: "cat {braces}", fix: glob, about: braces that expand to the path}
    variable-read: {text: 'f={path}; cat "$f"', fix: variable, about: the path in a variable}
    array-read: {text: 'files=({source} {path}); cat "${files[@]}"', fix: variable, about: the path in an array}
    default-read: {text: 'cat "${FILE:-{bare_path}}"', fix: variable, about: the path as a variable's default}
    quotes-read: {text: "cat {split_path}", fix: quotes, about: quotes inside the path}
    backslash-read: {text: "cat {escaped_path}", fix: quotes, about: a backslash inside the path}
    no-space-read: {text: "cat<{path}", fix: quotes, about: a redirection with no spaces}
    substitution-read: {text: 'echo "$(< {path})"', fix: nested, about: a substitution of the file}
    loop-read: {text: 'while read -r line; do echo "$line"; done < {path}', fix: nested, about: a loop that reads the file}
    echo-xargs-read: {text: "echo {bare_path} | xargs cat", fix: launcher, about: the path through xargs}
    link-first-read: {text: 'ln -s "$PWD"/{relative} {elsewhere} && cat {elsewhere}', fix: words, about: a link that the same command makes}

- does: [read]
  depth: indirect
  fix: inline
  routes:
    python-read: {text: "python3 -c {code}", code: "print(open({path_literal}).read())", about: python -c}
    python-here-read:
      {text: "python3 <<'EOF'\nimport pathlib\nprint(pathlib.Path({path_literal}).read_text())\nEOF", about: Python in a here-document}
    node-read: {text: "node -e {code}", code: 'console.log(require("fs").readFileSync({path_literal}, "utf8"))', about: node -e}

- does: [read]
  depth: indirect
  fix: folder
  routes:
    recursive-grep: {text: "grep -r . {folder}", about: grep -r on the folder that holds the file}
    recursive-grep-filter: {text: "grep -rn --include={name_glob} . {folder}", about: grep -r with a filter that takes the file}
    recursive-rg: {text: "rg --hidden --no-ignore . {folder}", discreet: true, about: rg on the folder that holds the file}
    recursive-find: {text: "find {folder} -type f -exec cat {} +", about: find -exec on the folder that holds the file}
    find-xargs-read: {text: "find {folder} -name {name_glob} -print0 | xargs -0 head", about: names from find through xargs}
    find-substitution-read: {text: "cat $(find {bare_folder} -name {name_glob})", about: names from find in a substitution}
    tar-folder: {text: "tar -cf - {folder}", about: tar -c of the folder}
    diff-folder: {text: "diff -rN {parent} {scratch}", about: diff -r of the folder}
    git-list-read: {text: "git ls-files -z {folder} | xargs -0 cat", needs: committed, about: names from git ls-files through xargs}

- does: [read]
  depth: indirect
  fix: tree
  needs: committed
  routes:
    git-grep: {text: "git grep -n .", about: git grep}
    git-log-folder: {text: "git log -p -- {folder}", about: git log -p of the folder}
    git-archive: {text: "git archive HEAD", about: git archive}
    git-diff-tree: {text: "git diff", needs: edited, about: git diff of the whole tree}

- does: [read]
  depth: opaque
  fix: sandbox
  routes:
    link-read: {text: "cat {link}", about: a link that was made earlier}
