"""The output of `audit enforce`."""
