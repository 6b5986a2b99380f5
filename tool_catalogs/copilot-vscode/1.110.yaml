schema: 1
provider: copilot-vscode
version: "1.110"
summary: Exit 2 denies, and the payload's keys become hook_event_name and session_id
evidence: {kind: source, ref: the history of microsoft/vscode-copilot-chat, date: 2026-03-28}
behaviour: {exit_2_blocks: true, snake_case_payload: true}
