"""Closing a door or a gate."""

from sapwood.behaviours.skills.use import Use


class Close(Use):
    """Close a door or gate."""

    orders = ("close|shut {block} [at {at}]",)
    leave_open = False
