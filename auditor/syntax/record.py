"""`typing.NamedTuple`, for the modules that the written guard imports.

The guard starts anew for every tool call. To import `typing` and make its classes would take a quarter of that time.
"""

from __future__ import annotations

__all__ = ["Record"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:
    from operator import itemgetter

    class Record(tuple):
        def __init_subclass__(cls):
            cls._fields = cls.__match_args__ = tuple(cls.__annotations__)
            cls._field_defaults = {name: vars(cls)[name] for name in cls._fields if name in vars(cls)}
            for index, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(index)))

        def __new__(cls, *values, **named):
            for name in cls._fields[len(values) :]:
                values += (named[name] if name in named else cls._field_defaults[name],)
            return tuple.__new__(cls, values)

        def __getnewargs__(self):
            return tuple(self)

        def _replace(self, **changes):
            return type(self)(*map(changes.get, self._fields, self))
