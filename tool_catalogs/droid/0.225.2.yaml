schema: 1
provider: droid
version: "0.225.2"
summary: The release that was run
evidence: {kind: ran, ref: release 0.225.2, date: 2026-12-26}
tools:
  Grep: {parameters: [pattern, path, glob_pattern, output_mode, case_insensitive, type, context_before, context_after,
    context, line_numbers, head_limit, multiline, fixed_string]}
  Task: {parameters: [subagent_type, description, prompt, image_paths, complexity, await, resume]}
behaviour:
  setting_types: {commandDenylist: list|string|unset}
