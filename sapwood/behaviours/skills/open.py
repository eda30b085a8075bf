"""Opening a door or a gate."""

from sapwood.behaviours.skills.use import Use


class Open(Use):
    """Open a door or gate."""

    orders = ("open {block} [at {at}]",)
    leave_open = True
