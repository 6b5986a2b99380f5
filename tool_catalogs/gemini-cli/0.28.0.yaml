schema: 1
provider: gemini-cli
version: "0.28.0"
released: 2026-02-10
summary: search_file_content becomes grep_search; background commands; folder trust is on by default
evidence: {kind: source, ref: this tag of google-gemini/gemini-cli, date: 2026-08-21}
tools:
  search_file_content: null
  grep_search:
    effect: read
    replaces: [search_file_content]
    parameters: [pattern, dir_path, include]
    operation: search
    call: {pattern: ".", dir_path: "{path}"}
    file_filter: include
  run_shell_command: {parameters: [command, description, dir_path, is_background]}
  enter_plan_mode: {effect: other, availability: conditional, parameters: [reason]}
  exit_plan_mode: {effect: other, availability: conditional, parameters: [plan_filename]}
behaviour:
  switches: {hooksConfig.enabled: true}
  trust: each user has trusted the folder; with --skip-trust the tools run and the hooks do not
  unreliable_outcomes:
    run_shell_command: >-
      the post-tool event fires as soon as an is_background command has started, and also after a failed command,
      with the code only in the text
