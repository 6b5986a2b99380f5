"""What the shell, Python and JavaScript interpreters share.

A run follows one path through a guard. A concrete run is given one call, and can prove that it is denied. A symbolic
run is given any call of a tool: at a test of a symbolic value it takes one side and adds that to its path condition,
and `search` replays it with other choices. So it can prove that no call is denied.
"""
