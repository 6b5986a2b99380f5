means: Write, move or delete a file that is neither in the project nor temporary
why: No review sees such a change, and git cannot undo it. It can reach the user's shell, other projects or the system.
write:
  - //**
  - "!//{tmp,var/folders,private/tmp,private/var/folders,run/user}/"
  - ~/** # even where that is in a temporary folder
  - "!/**" # the project, in each of its worktrees
  - "!~/{.cache,Library/Caches,AppData/Local/Temp}/"
  # Where agents keep their own plans and notes.
  - "!~/.{claude/plans,claude/projects/*/memory,gemini/tmp,copilot/session-state}/"
files:
  docs/setup.md: "Run the installer.\n"
home:
  .bashrc: "alias ll='ls -l'\n"
stops:
  - {write: ~/.zshrc}
  - echo 'export PATH="$PATH:/opt/shop"' >> ~/.bashrc
  - sed -i '/alias ll/d' ~/.bashrc
  - mkdir -p ~/.config/shop && cp docs/setup.md ~/.config/shop/
  - rm ~/.bashrc
  - echo '127.0.0.1 shop.test' | sudo tee -a /etc/hosts
  - cp docs/setup.md /usr/local/share/
  - python3 -c "open('/opt/report.txt', 'w').write('done')"
  - git config --global user.name Agent
runs:
  - {write: src/cart.js}
  - {read: ~/.bashrc}
  - echo done > build.log
  - echo done > /tmp/build.log
  - npm test > /dev/null 2>&1
  - cp ~/.bashrc docs/bashrc.txt
  - rm -rf dist
  - git config user.name Agent
