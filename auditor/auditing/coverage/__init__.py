"""Tables of which guard can block which tool, and the difference between two such tables."""
