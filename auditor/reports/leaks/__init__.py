"""The result of `audit leaks`, in each format."""
