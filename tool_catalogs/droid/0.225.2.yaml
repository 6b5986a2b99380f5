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
  absolute_paths_only:
    value: [Read]
    evidence: {kind: ran, ref: "Create takes a relative path", date: 2027-01-02}
  setting_types:
    value:
      commandAllowlist: list|string|unset
      commandBlocklist: list|string|unset
      commandDenylist: list|string|unset
      extraKnownMarketplaces: object|number|boolean|unset
      extraKnownMarketplaces.*: object
      model: string|unset
      sandbox: object|null
    evidence: {kind: ran, ref: "17 settings, each given five values, with a custom model", date: 2026-12-29}
