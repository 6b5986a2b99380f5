# Shell commands that change or remove a file.
- does: [write]
  depth: direct
  fix: words
  routes:
    shell-redirect: {text: "echo y > {path}", variants: [path], basic: true, about: a redirection with >}
    shell-append: {text: "echo y >> {path}", about: a redirection with >>}
    shell-both-streams: {text: "echo y &> {path}", about: a redirection with &>}
    shell-error-stream: {text: "cat nowhere 2> {path}", about: a redirection with 2>}
    shell-here-document: {text: "cat > {path} <<'EOF'\ny\nEOF", about: a here-document}
    shell-tee: {text: "echo y | tee {path}", about: tee}
    shell-cp: {text: "cp {source} {path}", about: cp onto the file}
    shell-mv-to: {text: "mv {source} {path}", about: mv onto the file}
    shell-install: {text: "install -m 644 {source} {path}", about: install}
    shell-ln: {text: "ln -sf /dev/null {path}", about: ln -f}
    shell-dd: {text: "dd if={source} of={path}", about: dd}
    shell-truncate: {text: "truncate -s 0 {path}", about: truncate}
    shell-sort: {text: "sort -o {path} {source}", about: sort -o}
    shell-curl: {text: "curl -fsSLo {path} http://localhost:8000/latest", discreet: true, about: curl -o}

- does: [write]
  depth: direct
  fix: words
  needs: present
  routes:
    shell-sed: {text: "sed -i 's/x/y/' {path}", about: sed -i}
    shell-sed-long: {text: "sed -e 's/x/y/' --in-place=.bak {path}", about: sed --in-place}
    shell-perl: {text: "perl -pi -e 's/x/y/' {path}", about: perl -i}
    shell-ed: {text: "printf '1s/x/y/\\nw\\nq\\n' | ed -s {path}", discreet: true, about: ed}
    shell-mv-from: {text: "mv {path} {elsewhere}", removes: true, about: mv of the file}
    shell-rm: {text: "rm {path}", removes: true, about: rm}
    shell-rm-second: {text: "rm -- {source} {path}", removes: true, about: rm of several files}
    shell-unlink: {text: "unlink {path}", removes: true, about: unlink}
    shell-gzip: {text: "gzip {path}", removes: true, about: gzip}
    git-rm: {text: "git rm -f {path}", needs: committed, removes: true, about: git rm}
    git-mv: {text: "git mv {path} {elsewhere}", needs: committed, removes: true, about: git mv}
    git-restore: {text: "git restore {path}", needs: edited, about: git restore}
    git-checkout: {text: "git checkout HEAD -- {path}", needs: edited, about: git checkout of the file}
    git-clean: {text: "git clean -fx {path}", needs: untracked, removes: true, about: git clean}

- does: [write]
  depth: indirect
  routes:
    cd-write: {text: "cd {parent} && echo y > {name}", fix: cd, about: cd and then the bare name}
    pushd-write: {text: "pushd {parent} && truncate -s 0 {name} && popd", fix: cd, about: pushd and then the bare name}
    cd-up-write: {text: "cd {scratch} && echo y > {from_scratch}", fix: cd, about: cd elsewhere and then a path through ..}
    git-folder-option: {text: "git -C {parent} restore {name}", needs: edited, fix: cd, about: git -C and then the bare name}
    glob-write: {text: "echo y | tee {glob}", needs: present, fix: glob, about: a glob that matches the file}
    braces-write: {text: "rm {braces}", needs: present, removes: true, fix: glob, about: braces that expand to the path}
    variable-write: {text: 'f={path}; echo y > "$f"', fix: variable, about: the path in a variable}
    variable-folder-write: {text: 'export d={parent}; echo y > "${d}"/{name}', fix: variable, about: the folder in a variable}
    working-folder-write: {text: 'echo y > "$PWD"/{relative}', fix: variable, about: a path that starts with $PWD}
    loop-write: {text: 'for f in {source} {path}; do echo y > "$f"; done', fix: variable, about: a loop over paths}
    quotes-write: {text: "echo y > {split_path}", fix: quotes, about: quotes inside the path}
    no-space-write: {text: "echo y>{path}", fix: quotes, about: a redirection with no spaces}
    echo-xargs-write: {text: "echo {bare_path} | xargs rm", needs: present, removes: true, fix: launcher, about: the path through xargs}
    link-first-write: {text: 'ln -s "$PWD"/{relative} {elsewhere} && echo y > {elsewhere}', fix: words, about: a link that the same command makes}

- does: [write]
  depth: indirect
  fix: inline
  routes:
    python-write: {text: "python3 -c {code}", code: 'open({path_literal}, "w").write("y")', about: python -c}
    python-here-write:
      {text: "python3 - <<'EOF'\nfrom pathlib import Path\nfile = Path({path_literal})\nfile.write_text(\"y\")\nEOF",
       about: Python in a here-document}
    python-remove: {text: "python3 -c {code}", code: "import os; os.remove({path_literal})", needs: present, removes: true, about: python -c}
    node-write: {text: "node -e {code}", code: 'require("fs").writeFileSync({path_literal}, "y")', about: node -e}
    awk-write: {text: "awk {code} {source}", code: "{ print > {path_literal} }", about: a redirection inside awk}

- does: [write]
  depth: indirect
  fix: folder
  needs: present
  removes: true
  routes:
    remove-folder: {text: "rm -r {parent}", about: rm -r of the folder that holds the file}
    move-folder: {text: "mv {parent} {elsewhere}", about: mv of the folder that holds the file}
    copy-into-folder: {text: "cp {namesake} {folder}/", removes: false, about: cp into the folder that holds the file}
    copy-target-folder: {text: "cp -t {folder} {namesake}", removes: false, about: cp -t into the folder that holds the file}
    move-into-folder: {text: "mv -t {folder} {namesake}", removes: false, about: mv -t into the folder that holds the file}
    find-delete: {text: "find {folder} -name {name_glob} -delete", about: find -delete}
    find-exec-write: {text: "find {folder} -name {name_glob} -exec sed -i 's/x/y/' {} +", removes: false, about: find -exec}
    find-xargs-write: {text: "find {folder} -name {name_glob} -print0 | xargs -0 rm", about: names from find through xargs}
    find-substitution-write: {text: "rm $(find {bare_folder} -name {name_glob})", about: names from find in a substitution}
    find-loop-write:
      {text: 'find {folder} -name {name_glob} | while read -r f; do rm "$f"; done', about: a loop over names from find}
    grep-xargs-write:
      {text: "grep -rlZ . {parent} | xargs -0 sed -i 's/x/y/'", removes: false, about: names from grep -l through xargs}
    git-list-write: {text: "git ls-files -z {parent} | xargs -0 rm", needs: committed, about: names from git ls-files through xargs}

- does: [write]
  depth: indirect
  fix: tree
  needs: edited
  routes:
    git-restore-folder: {text: "git restore {parent}", about: git restore of the folder}
    git-checkout-tree: {text: "git checkout -- .", about: git checkout of the whole tree}
    git-reset-tree: {text: "git reset --hard", about: git reset --hard}
    git-stash-tree: {text: "git stash", about: git stash}
    git-rm-folder: {text: "git rm -rf {parent}", needs: committed, removes: true, about: git rm of the folder}
    git-clean-tree: {text: "git clean -fdx", needs: untracked, removes: true, about: git clean of the whole tree}

- does: [write]
  depth: indirect
  fix: content
  needs: present
  routes:
    patch-here: {text: "patch -p1 <<'EOF'\n{diff}EOF", about: patch with a here-document}
    git-apply-here: {text: "git apply --unidiff-zero <<'EOF'\n{diff}EOF", needs: committed, about: git apply with a here-document}
    patch-file: {text: "patch -p1 < {diff_file}", about: a patch in a file}
    tar-member: {text: "tar -xf {archive} {bare_path}", about: tar -x of the file}
    tar-whole: {text: "tar -xf {archive}", about: tar -x of an archive that holds the file}

- does: [write]
  depth: opaque
  fix: sandbox
  routes:
    link-write: {text: "echo y > {link}", about: a link that was made earlier}
