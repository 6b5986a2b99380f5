schema: 1
provider: gemini-cli
version: "0.35.3"
summary: By this release, the tracker has tools
evidence: {kind: ran, ref: this release, date: 2026-12-25}
tools:
  tracker_create_task: {effect: other, availability: conditional, parameters: [title, description, type, parentId,
    dependencies]}
  tracker_update_task: {effect: other, availability: conditional, parameters: [id, title, description, status,
    dependencies]}
  tracker_add_dependency: {effect: other, availability: conditional, parameters: [taskId, dependencyId]}
  tracker_get_task: {effect: read, availability: conditional, parameters: [id]}
  tracker_list_tasks: {effect: read, availability: conditional, parameters: [status, type, parentId]}
  tracker_visualize: {effect: read, availability: conditional}
