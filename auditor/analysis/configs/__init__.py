"""Python that builds a config, evaluated to values with positions. Nothing is imported or run.

Both sides of a condition that is not known are evaluated in one pass, and a value that differs between them becomes
a `Choice`. That is why this is not the interpreter in `analysis/python`, which follows one path at a time: a guard has
few paths and each needs its exact answer, while an application has too many, and only the configs it builds matter.

The evaluator is one object, built up by one class in each of these modules: state, library, methods, operators,
expressions, statements, modules, calls, evaluator.
"""
