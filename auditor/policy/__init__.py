"""The user's rules, requirements and waivers."""
