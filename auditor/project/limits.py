"""Bounds on untrusted input, each far above real use. docs/limits.md says what happens past them."""

FILE_BYTES = 1_000_000
NESTING = 100
HANDLERS = 1_000
TOOLS = 1_000  # MCP servers, and rules that remove a tool
YAML_NODES = 100_000  # counted with aliases expanded
MATCHER_CHARACTERS = 10_000
REGEX_SECONDS = 0.1
MATCHING_SECONDS = 5  # for all the matchers of one configuration
PROJECT_SECONDS = 15  # of processor time, once the project's files have been found
PARSING_SECONDS = 1  # of processor time, for one shell or JavaScript text
PARSING_MEGABYTES = 200
SYMLINK_HOPS = 40
AGENT_SECONDS = 120.0  # for one run of a real agent, unless --timeout says otherwise
