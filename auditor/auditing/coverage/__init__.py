"""Tools against guards, and the difference between two such tables."""
