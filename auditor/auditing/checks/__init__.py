"""Facts in, findings out. Nothing here does I/O."""
