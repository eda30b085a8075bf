"""The branches of a tree that do work of their own, which counts as an order does."""

from collections.abc import Iterator

from py_trees.behaviour import Behaviour
from py_trees.behaviours import Running
from py_trees.composites import Composite, Parallel, Selector

from sapwood.behaviours.conscious.plans.work import Work
from sapwood.trees import Reflex, force, reset
from sapwood.trees.node import FAILURE, INVALID, RUNNING, ancestors

_NOT_WORK = ("idle", "mental")


class Branches:
    """They are the body's branches other than reflexes, `Work()`, a stock `Running` and one named "idle".

    The body is the tree's top selector. A tree that has none is one branch.
    """

    def __init__(self, root: Behaviour | None = None) -> None:
        self.current: Behaviour | None = None
        """The branch that is at work, or was until a reflex or an order interrupted it."""
        self.held: dict[Behaviour, str] = {}
        """The branches that may not run, each "stopped" or "paused"."""
        self._body = root and _body_of(root)
        self._children: list[Behaviour] | None = None
        self._all: list[Behaviour] = []
        self._ended = False

    def observe(self, *, reflex: bool) -> None:
        """Call this after each tick of the tree, and say whether a reflex holds the body."""
        if reflex or self._body is None:
            return
        if self._body.children != self._children:
            self._refresh(self._body)
        for branch in self._all:
            if branch.status is RUNNING:
                self.current, self._ended = branch, False
                return
        if self.current is not None and self.current.status is not INVALID:
            # One that has ended may start again on the next tick, as a loop does.
            self.current, self._ended = None if self._ended else self.current, True

    def stop(self) -> Behaviour | None:
        """If one is at work or paused, hold them all, to start afresh later. Returns the one."""
        stopped = self.current or next(iter(self.held), None)
        if stopped is not None:
            self._hold("stopped")
            for branch in self.held:
                reset(branch)
        return stopped

    def pause(self) -> None:
        """Hold them all where they are."""
        self._hold("paused")

    def resume(self) -> None:
        for branch in self.held:
            force(branch, None)
        self.held.clear()

    def _hold(self, why: str) -> None:
        """All are held, or the next one down would take over."""
        if self._body is not None:
            self._refresh(self._body)
        for branch in sorted(self._all, key=lambda branch: branch is not self.current):
            force(branch, FAILURE, why)
            self.held[branch] = why
        self.current = None

    def _refresh(self, body: Behaviour) -> None:
        self._children = list(body.children)
        self._all = list(_branches(body))
        if self.current not in self._all:
            self.current = None


def _body_of(root: Behaviour) -> Behaviour:
    """Whatever runs beside the body, in a parallel root, only thinks or watches."""
    if not isinstance(root, Parallel):
        return root
    selectors = (child for child in root.children if isinstance(child, Selector) or _has_orders(child))
    has_mental = any(child.name == "mental" for child in root.children)
    return next(selectors, None) or (root.children[0] if has_mental else root)


def _branches(body: Behaviour) -> Iterator[Behaviour]:
    orders = [node for node in body.iterate() if isinstance(node, Work)]
    frames = {body, *(frame for node in orders for frame in ancestors(node))}
    if not orders and not isinstance(body, Selector):
        yield from filter(_is_work, [body])
    for frame in body.iterate():
        if frame in frames and isinstance(frame, Selector):
            yield from (child for child in frame.children if child not in frames and _is_work(child))


def _has_orders(node: Behaviour) -> bool:
    return any(isinstance(each, Work) for each in node.iterate())


def _is_work(node: Behaviour) -> bool:
    if isinstance(node, Reflex | Work) or type(node) is Running or node.name in _NOT_WORK:
        return False
    return not isinstance(node, Composite) or any(map(_is_work, node.children))
