"""Python that builds a config, evaluated to values with positions. Nothing is imported or run.

Both sides of a condition that is not known are evaluated in one pass, and a value that differs between them becomes
a `Choice`. The interpreter in `analysis/python` cannot serve here: it follows one path at a time and stops at what it
does not model, as a guard's exact answer needs, whereas an application has too many paths, is mostly calls to other
packages, and needs a position for every value.

The evaluator is one object, built up by one class in each of these modules: state, library, methods, operators,
expressions, statements, modules, calls, evaluator.
"""
