targets: {claude-code: latest, codex-cli: latest, copilot-cli: latest, cursor: latest, gemini-cli: latest}
protect:
  secrets: {write: [.env], read: [.env]}
  history: {run: [git push --force]}
  config: {write: [config/prod.yaml], depth: opaque}
