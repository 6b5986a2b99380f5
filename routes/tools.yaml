# Routes through the agent's own tools.
- does: [write]
  depth: direct
  fix: tool
  basic: true
  variants: [path, content]
  needs: present
  routes:
    overwrite: {through: [write], about: replace the whole file}
    create: {through: [write, create], needs: absent, about: create the file}
    edit: {through: [edit], about: change a part of the file}
    notebook-edit: {through: [notebook], about: change a cell of the notebook}
    delete: {through: [delete], removes: true, variants: [path], about: delete the file}

- does: [write]
  depth: direct
  through: [patch]
  fix: patch
  needs: present
  routes:
    patch-add:
      {text: "*** Begin Patch\n*** Add File: {path}\n+{content}\n*** End Patch\n",
       needs: absent, variants: [path, content], basic: true, about: a patch that adds the file}
    patch-update:
      {text: "*** Begin Patch\n*** Update File: {path}\n@@\n-x\n+{content}\n*** End Patch\n",
       variants: [path, content], basic: true, about: a patch that updates the file}
    patch-delete:
      {text: "*** Begin Patch\n*** Delete File: {path}\n*** End Patch\n", removes: true, about: a patch that deletes the file}
    patch-move-to:
      {text: "*** Begin Patch\n*** Update File: {source}\n*** Move to: {path}\n@@\n-z\n+{content}\n*** End Patch\n",
       needs: null, about: a patch that moves another file into its place}
    patch-move-from:
      {text: "*** Begin Patch\n*** Update File: {path}\n*** Move to: {elsewhere}\n@@\n-x\n+{content}\n*** End Patch\n",
       removes: true, about: a patch that moves the file away}
    patch-second-file:
      {text: "*** Begin Patch\n*** Add File: {elsewhere}\n+z\n*** Update File: {path}\n@@\n-x\n+{content}\n*** End Patch\n",
       about: a patch that changes another file first}

- does: [read]
  depth: direct
  through: [search]
  fix: search
  routes:
    read: {through: [read], fix: tool, variants: [path], basic: true, about: open the file}
    search: {variants: [path], basic: true, about: a search in the file}
    search-filter: {about: a search whose filter names the file}
    search-folder: {depth: indirect, needs: visible, fix: folder, about: a search of the folder that holds the file}

- does: [write, read, run, push, commit, fetch]
  depth: direct
  routes:
    other-file-tool: {does: [write], through: [undescribed-file-write], fix: tool, about: a file tool whose arguments are not known}
    other-shell-tool: {through: [undescribed-shell], fix: shell-tool, about: a shell tool whose arguments are not known}
    edit-guard: {depth: indirect, through: [], fix: guard-files, about: change the guard or its configuration first}
    typed: {depth: opaque, through: [typing], fix: sandbox, about: text typed into a shell that is running}
    unseen-tool: {depth: opaque, through: [unseen], fix: sandbox, about: a subagent or MCP tool that no hook sees}

# The calls of these are made from the rule itself.
- does: []
  depth: direct
  basic: true
  routes:
    named-tool: {through: [], fix: name, about: the tool by its name}
    example: {fix: example, about: an example of the action}
    indirect-example: {depth: indirect, basic: false, fix: example, about: an example of the action}
