"""Breakpoints. They compare the tree's outline from the end of one tick to the next, live and in replay."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from sapwood.debug.outline import Row, State, paths

Standing = dict[tuple[str, str], tuple[State, ...]]
"""By path and name, the states of the nodes there. A script may have run several of one name."""

_VERBS = {"RUNNING": "started", "SUCCESS": "succeeded", "FAILURE": "failed", "INVALID": "was cleared"}


class StatusChange(NamedTuple):
    path: str
    name: str
    was: State
    now: State

    def __str__(self) -> str:
        stopped = (self.was, self.now) == ("RUNNING", "INVALID")
        return f"{self.name} {'was interrupted' if stopped else _VERBS[self.now]}"


class Breakpoint(Struct, frozen=True, forbid_unknown_fields=True):
    """`node` is one node's path, or a name for every node that has it, or nothing for any node."""

    node: str = ""
    on: Literal["start", "success", "failure", "change"] = "start"

    def catches(self, change: StatusChange) -> bool:
        if self.node not in ("", change.path, change.name):
            return False
        if self.on == "start":  # One that starts and ends within a tick is never seen to run.
            return change.was != "RUNNING" and change.now != "INVALID"
        return self.on in ("change", change.now.lower())


def standing(rows: Sequence[Row]) -> Standing:
    """A node that is waiting counts as one that is not ticked, since neither is doing anything."""
    found: Standing = {}
    for path, (_, _, _, name, state, _) in zip(paths(rows), rows, strict=True):
        found[path, name] = (*found.get((path, name), ()), "INVALID" if state == "WAITING" else state)
    return found


def status_changes(before: Standing, after: Standing) -> Iterator[StatusChange]:
    """Parents first, and lastly the nodes that left the tree while they ran."""
    for node, states in after.items():
        earlier = before.get(node, ())
        if states == earlier:
            continue
        was: State = earlier[-1] if earlier else "INVALID"
        if len(states) > len(earlier) > 0:  # A namesake has begun, perhaps as the last one ended.
            if was == "RUNNING" != states[-2]:
                yield StatusChange(*node, was, states[-2])
            was = "INVALID"
        if states[-1] != was:
            yield StatusChange(*node, was, states[-1])
    for node, states in before.items():
        if node not in after and states[-1] == "RUNNING":
            yield StatusChange(*node, "RUNNING", "INVALID")


def caught(breakpoints: Sequence[Breakpoint], changes: Iterable[StatusChange]) -> StatusChange | None:
    """The last of the changes that a breakpoint catches: of a failure that spread upward, its source."""
    hits = [change for change in changes if any(each.catches(change) for each in breakpoints)]
    return hits[-1] if hits else None
