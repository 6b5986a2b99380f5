# Programs that pack and unpack files.
gzip gunzip pigz:
  manual: gzip(1)
  flags: &compress --stdout|-c|--to-stdout --keep|-k --list|-l --test|-t --decompress|-d --force|-f --recursive|-r
  values: --suffix|-S
  suffixes: .gz
  model: copying.compress
  examples: {gzip a: {reads: a, writes: a a.gz}, gzip -c a: {reads: a}}
bzip2 bunzip2:
  manual: bzip2(1)
  flags: *compress
  suffixes: .bz2
  model: copying.compress
  examples: {bzip2 -k a: {reads: a, writes: a.bz2}}
xz unxz:
  manual: xz(1)
  flags: *compress
  values: --threads|-T --suffix|-S --format|-F
  suffixes: .xz
  model: copying.compress
  examples: {xz -0 -T 1 a: {reads: a, writes: a a.xz}}
zstd unzstd:
  manual: zstd(1)
  flags: --stdout|-c --list|-l --test|-t --decompress|-d --force|-f --recursive|-r --rm
  values: --output|-o:write -D:read
  suffixes: .zst
  keeps: true
  when: {--rm: {keeps: false}}
  model: copying.compress
  examples:
    zstd a: {reads: a, writes: a.zst}
    zstd -f a -o b: {reads: a, writes: b}
    zstd --rm a: {reads: a, writes: a a.zst}
tar:
  manual: tar(1)
  names: gtar bsdtar
  flags: >-
    --create|-c --extract|-x|--get --list|-t --append|-r --update|-u --to-stdout|-O --gzip|-z --bzip2|-j --xz|-J
    --verbose|-v --remove-files --exclude-vcs --exclude-vcs-ignores --null --auto-compress|-a -p -h -k
  values: >-
    --file|-f --directory|-C:folder --exclude --files-from|-T:read --exclude-from|-X --strip-components --transform
    --owner --group --mode --mtime --sort --format|-H --use-compress-program|-I --blocking-factor|-b --newer|-N
  abbreviates: true
  model: archives.tar
  examples:
    tar czf x.tgz d: {reads: d/c, writes: x.tgz}
    tar -cf x.tar --exclude=d/c d: {writes: x.tar}
    tar -cf x.tar --exclude=c d: {writes: x.tar}
    tar -xf x.tar -C d: {before: tar -cf x.tar -C .git HEAD, reads: x.tar, writes: d/HEAD}
zip:
  manual: zip(1)
  flags: -r -q -j -u -v -y -9 --remove-files|-m|--move
  values: --exclude|-x --password|-P -b -n -t
  model: archives.zip_files
  examples:
    zip -qr x.zip . -x 'd/*' b: {reads: a, writes: x.zip}
    zip -qr x.zip d -x c: {reads: d/c, writes: x.zip}
    zip -qr x.zip a d -x d/c: {reads: a, writes: x.zip}
    zip -x b -q x.zip a b: {reads: a, writes: x.zip}
unzip:
  manual: unzip(1)
  flags: --list|-l|-t|-p|-c|-v|-Z -o -q -n -j
  values: --into|-d -P -x
  model: archives.unzip
  examples:
    unzip -qo x.zip -d d: {before: python3 -m zipfile -c x.zip .git/HEAD, reads: x.zip, writes: d/HEAD}
7z 7za 7zz:
  manual: 7z(1)
  commands:
    a|u: {model: archives.zip_files}
    x|e: {attached: --into|-o -p, model: archives.unzip}
  examples:
    7z a x.7z d: {reads: d/c, writes: x.7z}
    7z x -od x.zip: {before: python3 -m zipfile -c x.zip .git/HEAD, reads: x.zip, writes: d/HEAD}
zipfile tarfile:
  manual: docs.python.org/3/library/zipfile.html, docs.python.org/3/library/tarfile.html
  flags: --create|-c --extract|-e
  operands: read
  when: {--create: {model: archives.zip_files}, --extract: {operands: read write}}
  examples: {python3 -m zipfile -c x.zip d: {reads: d/c, writes: x.zip}}
