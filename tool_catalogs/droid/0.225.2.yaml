schema: 1
provider: droid
version: "0.225.2"
after: {ConnectorSearch: "0.215.0"}
summary: The release that was run
evidence: {kind: ran, ref: release 0.225.2, date: 2026-12-26}
tools:
  ConnectorSearch: {effect: network, parameters: [action, toolName, toolArguments, authenticatedOnly]}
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
