"""A hook's command as a Windows shell reads it, rewritten as a Bash script that does the same.

The script reader follows that script, and `probe` and `leaks` run it, so all three judge Windows alike.
"""
