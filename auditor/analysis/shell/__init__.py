"""Shell commands and scripts, with the standard programs that guards use."""
