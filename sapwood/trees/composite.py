"""The base of nodes with any number of children."""

from collections.abc import Callable
from uuid import UUID

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Composite

from sapwood.trees.node import C, Node, Run, advancer, as_node, halt
from sapwood.trees.reflex import Reflex

Lane = tuple[Behaviour, Callable[[Run], Status], Reflex | None]
"""A child, the call that ticks it, and the child again if it is a reflex."""


class Fork(Node[C], Composite):
    """Works out how to tick each child when it is added, so that a tick has nothing to look up."""

    def __init__(self, name: str) -> None:
        Behaviour.__init__(self, name)  # the stock composites' constructors differ, and only store arguments
        self.current_child = None
        self._lanes: list[Lane] = []

    def insert_child(self, child: Behaviour, index: int) -> UUID:
        as_node(child, self.name)
        if child.parent is not None:
            raise RuntimeError(f"{child.name!r} is already under {child.parent.name!r}; make a second node.")
        self._lanes.insert(index, (child, advancer(child), child if isinstance(child, Reflex) else None))
        return super().insert_child(child, index)

    def add_child(self, child: Behaviour) -> UUID:
        return self.insert_child(child, len(self.children))

    def prepend_child(self, child: Behaviour) -> UUID:
        return self.insert_child(child, 0)

    def remove_child(self, child: Behaviour) -> int:
        halt(child)
        index = super().remove_child(child)
        del self._lanes[index]
        return index

    def remove_all_children(self) -> None:
        for child in list(self.children):
            self.remove_child(child)
