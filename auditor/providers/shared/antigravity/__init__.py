"""What the hosted agent, the local products and the SDK of Antigravity have in common."""
