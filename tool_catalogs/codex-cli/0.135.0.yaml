schema: 1
provider: codex-cli
version: "0.135.0"
released: 2026-05-28
summary: The other local tools reach hooks
evidence: {kind: ran, ref: this release and an earlier one, date: 2026-12-25}
tools:
  view_image: {hookable: true}
  list_mcp_resources: {effect: read, availability: conditional}
  list_mcp_resource_templates: {effect: read, availability: conditional}
  read_mcp_resource: {effect: read, availability: conditional, parameters: [server, uri]}
  # Which generation of sub-agent tools a session gets depends on the model.
  multi_agent_v1/spawn_agent: {effect: delegation, availability: conditional, hook_name: spawn_agent, aliases: [Agent]}
  multi_agent_v1/send_input: {effect: delegation, availability: conditional, hook_name: multi_agent_v1send_input}
  multi_agent_v1/resume_agent: {effect: delegation, availability: conditional, hook_name: multi_agent_v1resume_agent}
  multi_agent_v1/wait_agent: {effect: delegation, availability: conditional, hook_name: multi_agent_v1wait_agent}
  multi_agent_v1/close_agent: {effect: delegation, availability: conditional, hook_name: multi_agent_v1close_agent}
  collaboration/spawn_agent: {effect: delegation, hook_name: collaborationspawn_agent}
  collaboration/followup_task: {effect: delegation, hook_name: collaborationfollowup_task}
  collaboration/send_message: {effect: delegation, hook_name: collaborationsend_message}
  collaboration/interrupt_agent: {effect: delegation, hook_name: collaborationinterrupt_agent}
  collaboration/list_agents: {effect: delegation, hook_name: collaborationlist_agents}
  collaboration/wait_agent: {effect: delegation, hook_name: collaborationwait_agent}
  update_plan: {hookable: true}
  request_user_input: {hookable: true}
  get_goal: {hookable: true}
  create_goal: {hookable: true}
  update_goal: {hookable: true}
events:
  SubagentStart: {subject: other}
  SubagentStop: {subject: other}
