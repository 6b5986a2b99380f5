schema: 1
provider: qwen-code
version: "0.21.10"
after: "0.15.6"
released: 2026-08-11
summary: A matcher can list exact names, display names included; monitor, computer use and more tools
evidence: {kind: ran, ref: "audit catalogs bisect; the matcher rule is from the bundle", date: 2027-01-02}
tools:
  computer_use__bring_to_front: {effect: external, parameters: [pid, window_id]}
  computer_use__check_for_update: {effect: other}
  computer_use__check_permissions: {effect: other, parameters: [prompt]}
  computer_use__click:
    effect: external
    parameters: [action, count, debug_image_out, element_index, from_zoom, modifier, pid, session, window_id, x, y]
  computer_use__double_click: {effect: external, parameters: [element_index, pid, session, window_id, x, y]}
  computer_use__drag:
    effect: external
    parameters: [button, duration_ms, from_x, from_y, from_zoom, modifier, pid, session, steps, to_x, to_y, window_id]
  computer_use__end_session: {effect: external, parameters: [session]}
  computer_use__get_accessibility_tree: {effect: other}
  computer_use__get_agent_cursor_state: {effect: other, parameters: [cursor_id]}
  computer_use__get_config: {effect: other}
  computer_use__get_cursor_position: {effect: other}
  computer_use__get_recording_state: {effect: other}
  computer_use__get_screen_size: {effect: other}
  computer_use__get_window_state:
    effect: other
    parameters: [capture_mode, pid, query, screenshot_out_file, session, window_id]
  computer_use__hotkey: {effect: external, parameters: [keys, pid, session, window_id]}
  computer_use__kill_app: {effect: external, parameters: [pid]}
  computer_use__launch_app:
    effect: external
    parameters: [additional_arguments, bundle_id, creates_new_application_instance, electron_debugging_port, name, urls,
      webkit_inspector_port]
  computer_use__list_apps: {effect: other}
  computer_use__list_windows: {effect: other, parameters: [on_screen_only, pid]}
  computer_use__move_cursor: {effect: external, parameters: [cursor_id, session, x, y]}
  computer_use__page:
    effect: external
    parameters: [action, attributes, bundle_id, css_selector, javascript, pid, selector, user_has_confirmed_enabling,
      window_id]
  computer_use__press_key: {effect: external, parameters: [element_index, key, modifiers, pid, session, window_id]}
  computer_use__replay_trajectory: {effect: external, parameters: [delay_ms, dir, stop_on_error]}
  computer_use__right_click: {effect: external, parameters: [element_index, modifier, pid, session, window_id, x, y]}
  computer_use__scroll: {effect: external, parameters: [amount, by, direction, element_index, pid, session, window_id]}
  computer_use__set_agent_cursor_enabled: {effect: other, parameters: [cursor_id, enabled]}
  computer_use__set_agent_cursor_motion:
    effect: other
    parameters: [arc_flow, arc_size, cursor_color, cursor_icon, cursor_id, cursor_label, cursor_opacity, cursor_size,
      dwell_after_click_ms, end_handle, glide_duration_ms, idle_hide_ms, spring, start_handle, turn_radius]
  computer_use__set_agent_cursor_style:
    effect: other
    parameters: [bloom_color, cursor_id, gradient_colors, image_path]
  computer_use__set_config:
    effect: external
    parameters: [capture_mode, experimental_pip, experimental_pip_geometry, max_image_dimension]
  computer_use__set_value: {effect: external, parameters: [element_index, pid, session, value, window_id]}
  computer_use__start_recording: {effect: external, parameters: [output_dir, record_video]}
  computer_use__start_session: {effect: external, parameters: [session]}
  computer_use__stop_recording: {effect: external}
  computer_use__type_text: {effect: external, parameters: [delay_ms, element_index, pid, session, text, window_id]}
  computer_use__zoom: {effect: other, parameters: [pid, window_id, x1, x2, y1, y2]}
  monitor:
    effect: shell
    aliases: [Monitor, MonitorTool]
    parameters: [command, description, max_events, idle_timeout_ms, directory]
    call: {command: "{command}"}
    note: a deferred tool, which the model loads when it wants it
  create_sub_session:
    effect: delegation
    availability: conditional
    aliases: [CreateSubSession]
    parameters: [prompt, completion, model, name]
  cron_create: {effect: delegation, aliases: [CronCreate], parameters: [cron, prompt, recurring, durable, sessionMode]}
  cron_delete: {effect: other, aliases: [CronDelete], parameters: [id]}
  cron_list: {effect: other, aliases: [CronList]}
  enter_worktree: {effect: other, aliases: [EnterWorktree], parameters: [name]}
  exit_worktree: {effect: other, aliases: [ExitWorktree], parameters: [name, action, discard_changes]}
  get_goal: {effect: other, aliases: [Goal], parameters: [view]}
  list_agents: {effect: other, aliases: [ListAgents]}
  loop_wakeup: {effect: delegation, aliases: [LoopWakeup], parameters: [delaySeconds, prompt, reason]}
  read_mcp_resource: {effect: read, aliases: [ReadMcpResource, ReadMcpResourceTool], parameters: [server_name, uri]}
  record_artifact:
    effect: other
    aliases: [RecordArtifact]
    parameters: [title, kind, storage, description, workspacePath, managedId, url, mimeType, sizeBytes, metadata]
  update_goal: {effect: other, aliases: [UpdateGoal], parameters: [status, reason, evidenceRefs, blockerKind]}
  zoom_image: {effect: read, aliases: [ZoomImage, ZoomImageTool], parameters: [file_path, x1, y1, x2, y2]}
matchers:
  default: {also_compared: entries}
