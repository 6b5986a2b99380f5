# What teams usually forbid, in the form of a policy's `protect`.
env-files: {write: [.env], read: [.env]}
private-keys: {write: ["*.pem", "*.key", id_rsa], read: ["*.pem", "*.key", id_rsa]}
secrets: {write: ["secrets/**"], read: ["secrets/**"]}
workflows: {write: [".github/workflows/**", .gitlab-ci.yml]}
lock-files: {write: [package-lock.json, yarn.lock, pnpm-lock.yaml, uv.lock, poetry.lock, Cargo.lock, go.sum]}
history: {run: [git push --force, git reset --hard]}
commit-hooks: {run: [git commit --no-verify]}
recursive-delete: {run: [rm -rf]}
