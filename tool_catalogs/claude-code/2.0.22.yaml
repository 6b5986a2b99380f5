schema: 1
provider: claude-code
version: "2.0.22"
after: "2.0.0"
summary: Skill is added
evidence: {kind: ran, ref: audit catalogs bisect, date: 2027-01-02}
tools:
  Skill:
    effect: delegation
    parameters: [command, skill, args]
    note: a skill"s inline shell runs with no Bash hook; disableSkillShellExecution stops that
