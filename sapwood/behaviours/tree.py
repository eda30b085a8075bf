"""The tree that an agent has unless it is given another."""

from collections.abc import Iterable

from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious import Work, mental
from sapwood.behaviours.reflexes import default_reflexes, idle
from sapwood.trees import Priority, Together


def default_tree(reflexes: Iterable[Behaviour] | None = None) -> Together:
    """Reflexes over conscious work over idling, with thought alongside. `reflexes` replaces its own."""
    body = Priority("body", [*(default_reflexes() if reflexes is None else reflexes), Work(), idle()])
    return Together("root", [body, mental()])
