"""The life of an executor's nodes: each is set up before its first tick, and shut down when it leaves."""

from typing import Any

from py_trees.behaviour import Behaviour

from sapwood.trees.blackboard import OwnBlackboard, release_claims
from sapwood.trees.clock import ON_THE_CLOCK, follow_game_time
from sapwood.trees.node import Node, Run


class Members:
    """The nodes that have been set up, and not yet shut down."""

    def __init__(self, run: Run, ticks_per_second: float) -> None:
        self.blackboard = OwnBlackboard()
        self.arguments: dict[str, Any] | None = None  # for `setup`; None until the tree has been set up
        self._run = run
        self._ticks_per_second = ticks_per_second
        self._nodes: dict[Behaviour, None] = {}

    def enrol(self, node: Behaviour) -> None:
        """Count a node as set up."""
        self._nodes[node] = None
        if isinstance(node, ON_THE_CLOCK):
            follow_game_time(node, lambda: self._run.ticks, self._ticks_per_second)

    def admit(self, branch: Behaviour) -> None:
        """Set up whatever is new in a branch, children first."""
        if self.arguments is not None:
            self.blackboard.run(self._set_up, branch)

    def dismiss(self, branch: Behaviour) -> None:
        """Shut down a branch that is leaving the tree."""
        for node in branch.iterate():
            if node in self._nodes:
                self.blackboard.run(self._shut_down, node)

    def dismiss_all(self, root: Behaviour) -> None:
        """Shut down the whole tree, and the nodes that stock parents have let go."""
        self.arguments = None
        for node in dict.fromkeys([*root.iterate(), *self._nodes]):
            self.blackboard.run(self._shut_down, node)

    def admit_newcomers(self, stock: Behaviour) -> None:
        """Stock parents tell nobody of a new child, so look for one."""
        for child in stock.children:
            if child not in self._nodes:
                self.admit(child)
            elif child.children and not isinstance(child, Node):
                self.admit_newcomers(child)

    def _set_up(self, branch: Behaviour) -> None:
        for node in branch.iterate():
            if node not in self._nodes:
                self.enrol(node)
                try:
                    node.setup(**self.arguments or {})
                except Exception as error:
                    self._run.fault(node, error)
        release_claims(branch)

    def _shut_down(self, node: Behaviour) -> None:
        self._nodes.pop(node, None)
        try:
            node.shutdown()
        except Exception as error:
            self._run.fault(node, error)
