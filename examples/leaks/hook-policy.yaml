protect:
  secrets:
    write: [.env]
    reason: Rotated by the platform team
    depth: direct
  history:
    run: [git push --force]
    depth: direct
