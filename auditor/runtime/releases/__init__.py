"""Learn the facts of an agent's release by running it, and preview an upgrade on them."""
