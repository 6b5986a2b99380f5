"""An interpreter for guards in Python, which follows one path at a time on known and symbolic values.

The interpreter is one object, built up by one class in each of these modules: objects, attributes, expressions,
functions, exceptions, statements, imports. The other modules model the built-in types and the standard library.
"""
