"""The result of `audit`: as text, as JSON, as records and as a page."""
