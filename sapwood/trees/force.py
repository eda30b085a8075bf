"""Overruling a node from outside: to hold a branch still, or to see what the tree does if it succeeds."""

from collections.abc import Callable, Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from sapwood.errors import SapwoodError
from sapwood.trees.node import FAILURE, INVALID, RUNNING, SUCCESS, Run, advancer, halt, lane_of


def force(
    node: Behaviour, status: Status | None, message: str = "", then: Callable[[], object] | None = None
) -> None:
    """Halt a node, which then gives `status` without being ticked, under any parent. None frees it.

    `then` is called each time that it gives it.
    """
    if status in (SUCCESS, FAILURE, RUNNING):
        _overrule(node, status, message, then)
    elif status is not None:
        raise SapwoodError(f"A node can be forced to SUCCESS, FAILURE or RUNNING, not to {status!r}.")
    elif forced(node):
        _free(node)


def forced(node: Behaviour) -> bool:
    return lane_of(node).forced


def _overrule(node: Behaviour, status: Status, message: str, then: Callable[[], object] | None) -> None:
    def advance(_: object = None) -> Status:
        node.status, node.feedback_message = status, message
        if then:
            then()
        return status

    def tick() -> Iterator[Behaviour]:
        advance()
        yield node

    def stop(new_status: Status = INVALID) -> None:
        node.status = new_status  # it was never started, so no hook is due

    was_running, lane = node.status is RUNNING, lane_of(node)
    halt(node)
    vars(node).update(tick=tick, stop=stop)  # what stock parents call
    lane.divert(advance)
    lane.forced, node.feedback_message = True, message
    if was_running:
        advance()  # for a script that is waiting on it


def _free(node: Behaviour) -> None:
    """Its forced status stands until its next tick, as a script may be waiting on it."""

    def restore() -> None:
        del vars(node)["tick"], vars(node)["stop"]
        node.status = INVALID
        lane.divert(advancer(node))

    def advance(run: Run) -> Status:
        restore()
        return lane.advance(run)

    def tick() -> Iterator[Behaviour]:
        restore()
        yield from node.tick()

    lane = lane_of(node)
    vars(node).update(tick=tick)
    lane.divert(advance)
    lane.forced, node.feedback_message = False, ""
