"""The selector that decides who has the body."""

from collections.abc import Iterable

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector

from sapwood.errors import SapwoodError
from sapwood.trees.composite import Fork
from sapwood.trees.node import (
    FAILURE,
    INVALID,
    RUNNING,
    SUCCESS,
    C,
    Run,
    Subtree,
    active_child,
    as_node,
    halt,
)
from sapwood.trees.reflex import Reflex


class Priority(Fork[C], Selector):
    """Ticks its children in order, every tick, until one runs or succeeds.

    The running branch is stopped before a reflex starts. An unguarded child can only be found to win by
    ticking it, so there the loser is stopped just after. When interrupted, it stops its running child.
    """

    def __init__(self, name: str, children: Iterable[Subtree[C]] = ()) -> None:
        super().__init__(name)
        self.memory = False
        self.add_children([as_node(child, name) for child in children])

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status = RUNNING
            self.initialise()
        context, trail = run.context, run.trail
        for child, advance, reflex in self._lanes:
            if reflex is not None and reflex.ready and trail is None:
                # Most ticks are spent here, so an idle reflex's guard is asked without entering the node.
                when = reflex.when
                try:
                    if not when(context):
                        reflex.status = FAILURE
                        continue
                except Exception as error:
                    reflex.status = run.fault(reflex, error)
                    continue
                status = reflex.fire(run)
            else:
                status = advance(run)
                if trail is not None:
                    trail.append(child)
            if status is RUNNING or status is SUCCESS:
                if child is not self.current_child:
                    self._hand_over(child)
                return status if status is RUNNING else self.finish(status)
        self.current_child = self.children[-1] if self.children else None
        return self.finish(FAILURE)

    def release(self, status: Status) -> None:
        if status is INVALID:
            self.current_child = None
            for child in self.children:
                halt(child)

    def _hand_over(self, winner: Behaviour) -> None:
        self.current_child = winner
        for child in reversed(self.children):
            if child is winner:
                break
            halt(child)

    @property
    def reflex(self) -> Reflex | None:
        """The reflex that is running beneath this node, if any."""
        node = self.current_child
        while node is not None and node.status is RUNNING:
            if isinstance(node, Reflex):
                return node
            node = active_child(node)
        return None

    @property
    def names(self) -> list[str]:
        """The children's names, most urgent first."""
        return [child.name for child in self.children]

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def __getitem__(self, name: str) -> Behaviour:
        return self.children[self._index(name)]

    def insert(self, child: Subtree[C], *, before: str | None = None, after: str | None = None) -> None:
        """Add a child next to a named one, or else as the most urgent."""
        self.insert_child(as_node(child, self.name), self._slot(before, after))

    def remove(self, name: str) -> Behaviour:
        """Take a child out, stopping it if it is running, and return it."""
        child = self[name]
        self.remove_child(child)
        return child

    def move(self, name: str, *, before: str | None = None, after: str | None = None) -> None:
        """Put a child next to a named one, or else first. If it is running, it is stopped."""
        slot = self._slot(before, after)
        if slot > self._index(name):
            slot -= 1
        self.insert_child(self.remove(name), slot)

    def _slot(self, before: str | None, after: str | None) -> int:
        if before is not None and after is not None:
            raise SapwoodError("Give `before` or `after`, not both.")
        if after is not None:
            return self._index(after) + 1
        return 0 if before is None else self._index(before)

    def _index(self, name: str) -> int:
        if name not in self:
            raise SapwoodError(f"{self.name!r} has no child {name!r}; it has: {', '.join(self.names)}.")
        return self.names.index(name)
