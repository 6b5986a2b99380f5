"""Python evaluated to values with positions, importing and running nothing."""
