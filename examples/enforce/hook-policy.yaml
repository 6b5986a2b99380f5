targets: {claude-code: latest, codex-cli: latest}
platforms: [linux, macos]
protect:
  secrets:
    write: [.env]
    read: [.env]
    reason: Rotated by the platform team
  history: {run: [git push --force]}
