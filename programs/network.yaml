# Programs that reach other machines, and those that handle keys.
curl:
  manual: curl(1)
  flags: >-
    --silent|-s --show-error|-S --fail|-f --location|-L --head|-I --include|-i --insecure|-k --verbose|-v
    --remote-name|-O|--remote-name-all --get|-G -J -g -N
  values: >-
    --output|-o --output-dir --url --request|-X --header|-H:sent --data-raw --form|-F:sent --upload-file|-T:read
    --data|-d|--data-binary|--data-urlencode|--data-ascii|--json:sent --config|-K:read --user|-u --user-agent|-A
    --referer|-e --cookie|-b --cookie-jar|-c:write --dump-header|-D:write --write-out|-w --max-time|-m
    --connect-timeout --retry --retry-delay --retry-max-time --proto --proxy|-x --resolve --connect-to --range|-r
    --cacert --cert|-E --key --limit-rate --unix-socket --noproxy --continue-at|-C --oauth2-bearer --form-string
    --trace|--trace-ascii|--stderr:write --time-cond|-z --max-redirs --interface --netrc-file --proxy-user|-U
  help: -h
  when:
    --request=PUT */pulls/*/merge: {also: gh pr merge}
    --request=PUT */merge_requests/*/merge: {also: glab mr merge}
  model: network.download
  examples:
    curl -so b "file://$PWD/a": {reads: a, writes: b}
    curl -F x=@a example.invalid: {reads: a, needs: a server}
wget:
  manual: wget(1)
  flags: --quiet|-q --continue|-c -N -r -S -v --spider
  values: >-
    --output|-O|--output-document --output-dir|-P|--directory-prefix --output-file|-o|-a|--append-output:write
    --input-file|-i:read --post-file|--body-file:read --post-data --body-data --header --user-agent|-U --timeout|-T
    --tries|-t --method --user --password --execute|-e --level|-l --accept|-A --reject|-R --wait|-w --referer
  dry: --spider
  saves: true
  model: network.download
  examples: {wget -qP d example.invalid/c: {writes: d/c, needs: a server}}
http https xh:
  manual: httpie.io/docs/cli
  values: --output|-o:write --auth|-a --auth-type|-A --session --print|-p --timeout --verify --raw
  model: network.httpie
  examples: {http POST example.invalid x=@a: {reads: a, needs: a server}}
nc ncat netcat telnet ftp: {manual: "nc(1), ncat(1), telnet(1), ftp(1)", values: -w -p -s -i -q -x, operands: url}
sftp: {manual: sftp(1), values: -b:read -i -o -F -J -P, operands: url}
lynx w3m links:
  manual: lynx(1), w3m(1), links(1)
  style: single-dash
  flags: -dump -source
  operands: url...
aria2c: {manual: aria2c(1), values: --out|-o:write --dir|-d:write --input-file|-i:read -x -s -j, operands: url...}
ssh:
  manual: ssh(1)
  flags: -4 -6 -A -C -f -N -n -q -T -t -v -X -Y
  values: -B -b -c -D -E:write -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w
  operands: url code...
  machine: remote
  examples: {ssh -p 22 example.invalid 'cat a; npm publish': {runs: npm publish}}
scp:
  manual: scp(1)
  flags: -r -p -q -v -C -O
  values: -c -D -i -P -o -F -J -l -S -X
  hosts: true
  model: copying.sync
  examples: {"scp -i b a example.invalid:": {reads: a, needs: a server}, scp a b: {reads: a, writes: b}}
ssh-keygen:
  manual: ssh-keygen(1)
  flags: -q -l -y -p -e
  values: -f:write -t -N -C -b -F -R -P -m -a -E
  operands: text...
  when: {-l|-y|-F|-e: {roles: {-f: read}}, -R: {writes: ~/.ssh/known_hosts}, -R -f: {writes: ""}}
openssl:
  manual: openssl(1)
  style: single-dash
  values: -in:read -key:read -inkey:read -out:write -keyout:write -subj -days -passin -passout
  ordered: true
  examples: {openssl base64 -in a -out b: {reads: a, writes: b}}
gpg:
  manual: gpg(1)
  names: gpg2
  flags: --decrypt|-d --encrypt|-e --symmetric|-c --armor|-a --batch --yes
  values: --output|-o:write --recipient|-r --local-user|-u --passphrase --passphrase-file:read --homedir
  examples: {gpg --batch --yes --enarmor -o b a: {reads: a, writes: b}}
sops:
  manual: getsops.io/docs
  flags: --in-place|-i --decrypt|-d --encrypt|-e
  values: --output:write --age --config --input-type --output-type --extract
  commands: {exec-env: {operands: read code...}}
  examples: {sops -e -i a: {reads: a, writes: a, needs: a key}}
