"""The tree that an agent has unless it is given another."""

from collections.abc import Iterable

from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious import Work, mental
from sapwood.behaviours.reflexes import default_reflexes, idle
from sapwood.trees import Priority, Together


def default_tree(reflexes: Iterable[Behaviour] | None = None, *, work: Iterable[Behaviour] = ()) -> Together:
    """Reflexes over orders over idling, with thought alongside.

    `reflexes` replaces its own. `work` is branches of yours, to run while no reflex or order needs the body.
    """
    reflexes = default_reflexes() if reflexes is None else reflexes
    body = Priority("body", [*reflexes, Work(), *work, idle()])
    return Together("root", [body, mental()])
