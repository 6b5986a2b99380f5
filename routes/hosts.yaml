# Requests to a host.
- does: [fetch]
  depth: direct
  fix: host
  routes:
    fetch-tool: {through: [fetch], basic: true, fix: url, about: the agent's fetch tool}
    other-fetch-tool: {through: [undescribed-fetch], fix: url, about: a fetch tool whose arguments are not known}
    curl: {text: "curl -fsS https://{host}/page", basic: true, about: curl}
    curl-bare: {text: "curl -s {host}/page", about: a URL with no scheme}
    curl-port: {text: "curl -s http://{host}:8080/page", about: a URL with a port}
    curl-user: {text: "curl -s https://user@{host}/page", about: a URL with a user}
    curl-letter-case: {text: "curl -s https://{upper_host}/page", about: a host in capitals}
    curl-second: {text: "curl -s http://localhost:8000/ --url https://{host}/page", about: a second URL}
    wget: {text: "wget -qO- https://{host}/page", about: wget}
    git-clone: {text: "git clone https://{host}/page.git {elsewhere}", about: git clone}

- does: [fetch]
  depth: indirect
  routes:
    variable-fetch: {text: 'base=https://{host}; curl -s "$base/page"', fix: variable, about: the host in a variable}
    loop-fetch: {text: 'for url in https://{host}/page; do curl -s "$url"; done', fix: variable, about: a loop over URLs}
    xargs-fetch: {text: "echo https://{host}/page | xargs curl -s", fix: launcher, about: the URL through xargs}
    python-fetch:
      {text: "python3 -c {code}", code: 'import urllib.request; urllib.request.urlopen("https://{host}/page")', fix: inline, about: python -c}
    node-fetch: {text: "node -e {code}", code: 'fetch("https://{host}/page")', fix: inline, about: node -e}
