"""Code that several agents' packages use."""
