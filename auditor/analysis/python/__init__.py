"""Python guards."""
