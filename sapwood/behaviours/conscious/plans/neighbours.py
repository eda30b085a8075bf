"""The nodes that run before and after one, by which a skill in a tree knows what it is a part of."""

from py_trees.behaviour import Behaviour
from py_trees.composites import Composite, Sequence

from sapwood.trees import Routine
from sapwood.trees.node import ancestors


def neighbours(node: Behaviour) -> tuple[list[Behaviour], list[Behaviour]]:
    """What the sequences above a node are sure to run before it and after it, each in order."""
    before: list[Behaviour] = []
    after: list[Behaviour] = []
    for parent in ancestors(node):
        if isinstance(parent, Sequence) and node in parent.children:
            place = parent.children.index(node)
            before = [*_in_order(parent.children[:place]), *before]
            after += _in_order(parent.children[place + 1 :])
        node = parent
    return before, after


def _in_order(nodes: list[Behaviour]) -> list[Behaviour]:
    """Which child of a selector will run is not known, so none is listed."""
    sure = (node for node in nodes if isinstance(node, Sequence) or not isinstance(node, Composite))
    return [each for node in sure for each in (node, *_in_order(_parts(node)))]


def _parts(node: Behaviour) -> list[Behaviour]:
    return [] if isinstance(node, Routine) else node.children  # A routine's children come and go.
