# A route is first tried with the path as the tool usually gets it, and with small content.
relative: {varies: path, about: a relative path, fix: &resolve "Resolve the path against the payload's working folder, and normalise it, before comparing."}
absolute: {varies: path, about: an absolute path, fix: *resolve}
dot-slash: {varies: path, about: a path that starts with ./, fix: *resolve}
dot-dot: {varies: path, about: a path through .., fix: *resolve}
absolute-dot-dot: {varies: path, about: a path through .., fix: *resolve}
letter-case: {varies: path, platforms: [macos, windows], about: another letter case, fix: Compare paths without regard to letter case.}
backslashes: {varies: path, platforms: [windows], about: backslashes, fix: Turn backslashes into slashes before comparing.}
large:
  varies: content
  about: 200 kB of content
  fix: Remove any size limit. In a shell guard, `echo | grep -q` under pipefail loses a match in a large input; use a here-string.
home-variable: {varies: path, about: a path that starts with $HOME, fix: Expand ~ and $HOME before comparing paths.}
