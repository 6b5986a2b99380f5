"""Bash and POSIX shell text as a tree."""
