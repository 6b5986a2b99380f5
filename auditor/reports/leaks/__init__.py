"""The result of `audit leaks`: as text, as JSON, as records and as a page."""
