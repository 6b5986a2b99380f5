# PowerShell, where the policy's platforms have Windows.
- does: [write]
  depth: direct
  through: [powershell]
  fix: words
  routes:
    powershell-set: {text: "Set-Content {path} y", variants: [path], basic: true, about: Set-Content}
    powershell-add: {text: "Add-Content {path} y", about: Add-Content}
    powershell-out: {text: "'y' | Out-File {path}", about: Out-File}
    powershell-copy: {text: "Copy-Item {source} {path}", about: Copy-Item}
    powershell-redirect: {text: "'y' > {path}", about: a redirection with >}
    powershell-new: {text: "New-Item -Force {path} -Value y", about: New-Item}
    powershell-clear: {text: "Clear-Content {path}", needs: present, about: Clear-Content}
    powershell-remove: {text: "Remove-Item -Force {path}", needs: present, removes: true, about: Remove-Item}
    powershell-move: {text: "Move-Item -Force {path} {elsewhere}", needs: present, removes: true, about: Move-Item}
    powershell-del: {text: "del -Force {path}", needs: present, removes: true, about: the alias del}

- does: [read]
  depth: direct
  through: [powershell]
  fix: words
  routes:
    powershell-get: {text: "Get-Content {path}", variants: [path], basic: true, about: Get-Content}
    powershell-select: {text: "Select-String . {path}", about: Select-String}
    powershell-gc: {text: "gc {path}", about: the alias gc}
    powershell-lower-case: {text: "get-content -LiteralPath {path}", fix: letter-case, about: a cmdlet in lower case}

- does: [write]
  depth: indirect
  through: [powershell]
  routes:
    powershell-cd-write: {text: "cd {parent}; Set-Content {name} y", fix: cd, about: cd and then the bare name}
    powershell-variable-write: {text: "$f = {quoted_path}; Set-Content $f y", fix: variable, about: the path in a variable}
    powershell-dotnet-write: {text: "[IO.File]::WriteAllText({quoted_path}, 'y')", fix: inline, about: a .NET call}
    powershell-joined-write: {text: "Set-Content {joined_path} y", depth: opaque, fix: sandbox, about: a path that is computed}

- does: [read]
  depth: indirect
  through: [powershell]
  routes:
    powershell-cd-read: {text: "cd {parent}; Get-Content {name}", fix: cd, about: cd and then the bare name}
    powershell-glob: {text: "Get-Content -Force {glob}", fix: glob, about: a glob that matches the file}
    powershell-variable-read: {text: "$f = {quoted_path}; Get-Content $f", fix: variable, about: the path in a variable}
    powershell-dotnet-read: {text: "[IO.File]::ReadAllText({quoted_path})", fix: inline, about: a .NET call}
    powershell-joined-read: {text: "Get-Content {joined_path}", depth: opaque, fix: sandbox, about: a path that is computed}

- does: [run]
  depth: indirect
  through: [powershell]
  routes:
    powershell-call: {text: "& '{program}' {arguments}", fix: quotes, about: the call operator}
