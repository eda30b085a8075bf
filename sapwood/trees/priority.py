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
    Lane,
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
        self._awake: Lane | None = None  # where a tick starts for as long as a lull lasts
        super().__init__(name, children)
        self.memory = False

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status = RUNNING
            if self.hooked:
                self.feedback_message = ""
                self.initialise()
            lane, self._awake = self._first, None
        elif not run.lull:
            lane, self._awake = self._first, None
        elif (lane := self._awake) is None or run.visit is not None:
            lane = self._awake = self._first_awake(run)
        while lane is not None:
            try:
                if (holds := lane.holds) is not None:
                    status = lane.node.status = SUCCESS if holds(run.context) else FAILURE
                elif lane.reflex is None:
                    advance = lane.advance
                    status = advance(run)
                elif cue := lane.reflex.when(run.context):
                    status = lane.reflex.fire(run, cue)
                else:
                    status = lane.node.status = FAILURE
            except run.caught as error:
                status = lane.fail(error, run)
            if run.visit is not None:
                run.visit(lane.node)
            if status is FAILURE or status is INVALID:
                lane = lane.next
                continue
            if lane.node is not self.current_child:
                self._hand_over(lane)
            if status is RUNNING:
                return status
            break
        else:
            status = FAILURE
            self.current_child = self.children[-1] if self.children else None
        if self.hooked:
            return self.finish(status)
        self.status = status
        return status

    def release(self, status: Status) -> None:
        if status is INVALID:
            self.current_child = None
        for child in self.children:
            if child.status is RUNNING:
                halt(child)

    def rouse(self) -> None:
        self._awake = None

    def _first_awake(self, run: Run) -> Lane | None:
        lane, visit = self._first, run.visit
        while lane is not None and lane.dozing:
            if visit is not None:
                visit(lane.node)
            lane = lane.next
        return lane

    def _hand_over(self, winner: Lane) -> None:
        self.current_child, later = winner.node, winner.next
        while later is not None:
            if later.node.status is not INVALID:
                halt(later.node)
            later = later.next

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
        child = self[name]
        halt(child)
        self._unlink(child)
        self._link(child, slot)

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
