"""Text that is known only at run time, inside a string that goes on to a parser."""

# The part of a string that is known only at run time. It is a character, U+FFFC OBJECT REPLACEMENT CHARACTER, because
# such a string may be a JSON file or a script, which goes on to the usual parsers with its positions intact.
HOLE = "\ufffc"
