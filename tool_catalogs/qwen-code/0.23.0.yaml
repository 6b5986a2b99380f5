schema: 1
provider: qwen-code
version: "0.23.0"
after: "0.21.10"
summary: The computer-use tools are removed; write_file gains record_as_artifact
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  computer_use__bring_to_front: null
  computer_use__check_for_update: null
  computer_use__check_permissions: null
  computer_use__click: null
  computer_use__double_click: null
  computer_use__drag: null
  computer_use__end_session: null
  computer_use__get_accessibility_tree: null
  computer_use__get_agent_cursor_state: null
  computer_use__get_config: null
  computer_use__get_cursor_position: null
  computer_use__get_recording_state: null
  computer_use__get_screen_size: null
  computer_use__get_window_state: null
  computer_use__hotkey: null
  computer_use__kill_app: null
  computer_use__launch_app: null
  computer_use__list_apps: null
  computer_use__list_windows: null
  computer_use__move_cursor: null
  computer_use__page: null
  computer_use__press_key: null
  computer_use__replay_trajectory: null
  computer_use__right_click: null
  computer_use__scroll: null
  computer_use__set_agent_cursor_enabled: null
  computer_use__set_agent_cursor_motion: null
  computer_use__set_agent_cursor_style: null
  computer_use__set_config: null
  computer_use__set_value: null
  computer_use__start_recording: null
  computer_use__start_session: null
  computer_use__stop_recording: null
  computer_use__type_text: null
  computer_use__zoom: null
  write_file: {parameters: [file_path, content, record_as_artifact]}
  report_findings: {effect: other, aliases: [ReportFindings], parameters: [level, findings]}
