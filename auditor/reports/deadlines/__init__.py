"""The result of `audit deadlines`."""
