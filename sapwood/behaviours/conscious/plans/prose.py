"""A request in several parts of prose, as another mind words one."""

from collections.abc import Sequence

from msgspec import Struct

FALLBACK_TAG = "fallback"  # the parts as JSON, until they are used
SETBACK_TAG = "setback"  # why a task is on its fallback


class Prose(Struct, frozen=True):
    """Each of the `parts` is read as a direct order, or else planned by the model when its turn comes.

    Once one has failed for good, the `fallback` runs in place of the rest. `title` names the task.
    """

    parts: Sequence[str]
    title: str = ""
    fallback: Sequence[str] = ()
