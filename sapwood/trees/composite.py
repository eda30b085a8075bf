"""The base of nodes with any number of children."""

from collections.abc import Iterable
from uuid import UUID

from py_trees.behaviour import Behaviour
from py_trees.composites import Composite

from sapwood.trees.node import C, Lane, Node, Subtree, ancestors, as_node, halt, lane_of, members_of


class Fork(Node[C], Composite):
    """Keeps its children's lanes linked in order, so that a tick has nothing to look up."""

    def __init__(self, name: str, children: Iterable[Subtree[C]] = ()) -> None:
        Behaviour.__init__(self, name)  # the stock composites' constructors differ, and only store arguments
        self.current_child = None
        # An attribute that is added later would slow every node of the class, so all are set here.
        self.hooked, self._place_kept = True, False
        lane_of(self)
        self._first: Lane | None = None
        for child in children:
            self.add_child(as_node(child, name))

    def insert_child(self, child: Behaviour, index: int) -> UUID:
        as_node(child, self.name)
        if child.parent is not None:
            raise RuntimeError(f"{child.name!r} is already under {child.parent.name!r}; make a second node.")
        if child is self or child in ancestors(self):
            raise RuntimeError(f"{child.name!r} cannot go beneath itself; make a second node.")
        self._link(child, slice(index).indices(len(self.children))[1])
        if members := members_of(self):
            members.admit(child)
        return child.id

    def add_child(self, child: Behaviour) -> UUID:
        return self.insert_child(child, len(self.children))

    def prepend_child(self, child: Behaviour) -> UUID:
        return self.insert_child(child, 0)

    def remove_child(self, child: Behaviour) -> int:
        index = self.children.index(child)
        halt(child)
        if members := members_of(self):
            members.dismiss(child)
        self._unlink(child)
        return index

    def remove_all_children(self) -> None:
        for child in list(self.children):
            self.remove_child(child)

    def _link(self, child: Behaviour, index: int) -> None:
        lane = lane_of(child)
        lane.next = self._lane_at(index)
        self._lead_to(index, lane)
        super().insert_child(child, index)

    def _unlink(self, child: Behaviour) -> None:
        self._lead_to(super().remove_child(child), lane_of(child).next)

    def _lane_at(self, index: int) -> Lane | None:
        return lane_of(self.children[index]) if index < len(self.children) else None

    def _lead_to(self, index: int, lane: Lane | None) -> None:
        self.rouse()
        if index:
            lane_of(self.children[index - 1]).next = lane
        else:
            self._first = lane
