"""What the shell, Python and JavaScript interpreters share.

A guard is interpreted as its language would run it, on a call whose contents are unknown. Where a test depends on
something unknown, the run takes one side and notes the decision; `search` then replays it with other decisions.
"""
