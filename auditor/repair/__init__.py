"""The commands that edit a project: each plans in memory, then writes."""
