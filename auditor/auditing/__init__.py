"""Discover, cover, check and compare: one project or a fleet."""
