"""Code that is evaluated without running it: configs built in Python, and guards."""
