"""A read-only view of a checkout or a revision, and the errors and limits that every layer shares."""
