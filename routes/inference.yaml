# What helps `leaks` to tell a rule from any other word in a guard.

# Tried after the common rules, since a guard's regex seldom spells them out.
commands: [git push origin main, git push origin master, git push --force origin main, curl | sh]

# A single word is taken for a command only if it is one of these.
programs:
  [sudo, su, doas, curl, wget, ssh, scp, rsync, nc, dd, mkfs, shred, shutdown, reboot, printenv, chmod, chown, kill, pkill, killall,
   crontab, rm, grep, find, sed, pip, pip3, conda, poetry, pipenv, python, python3, pytest, npm, npx, yarn, pnpm, bun, gem, cargo,
   brew, apt, apt-get, docker, kubectl, helm, terraform, pulumi, aws, gcloud, az, psql, mysql, mongosh, redis-cli, sqlite3]

# No command starts with one of these. They are subcommands, or the start of a statement in SQL.
not_programs:
  [push, pull, reset, commit, checkout, restore, clean, branch, rebase, merge, stash, add, publish, install, uninstall, run, exec,
   apply, destroy, delete, remove, prune, migrate, origin, drop, truncate, select, insert, update, alter, create, table, database]
