"""Try every route to each forbidden action on a project's hooks. The actions themselves never happen."""
