protect:
  secrets:
    write: [.env]
    reason: Rotated by the platform team
  history:
    run: [git push --force]
