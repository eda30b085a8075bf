"""The root of every error that a user can cause and fix."""


class SapwoodError(Exception):
    """Its message is one line that names the cause and the fix; commands print it with no traceback."""
