"""Each node's share of game time and of CPU."""

import time
from collections import defaultdict
from copy import copy

from msgspec import Struct
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import VisitorBase

from sapwood.debug.outline import by_path
from sapwood.trees import Executor, Run

MOST_NODES = 1000


class Share(Struct, gc=False):
    """The ticks for which a node ran, and the nanoseconds of CPU in it alone and with all beneath it."""

    name: str
    ticks: int = 0
    own: int = 0
    total: int = 0


class Profile(Struct):
    """Shares by path, out of `ticks`. A recording has none of `cpu`."""

    ticks: int = 0
    cpu: int = 0
    shares: dict[str, Share] = {}


class Profiler(VisitorBase):
    """A visitor sees each node as its tick ends, so the time since the one before is that node's own."""

    def __init__(self, executor: Executor) -> None:
        super().__init__(full=False)
        self._executor = executor
        self._profile = Profile()
        self._shares: dict[Behaviour, Share] = {}
        self._beneath: defaultdict[Behaviour | None, int] = defaultdict(int)
        self._clock = 0

    def switch(self, *, on: bool) -> None:
        """Call this between ticks. While it is off, the tree has no trace of it."""
        executor = self._executor
        if on and self not in executor.visitors:
            executor.visitors.append(self)
            vars(executor.run)["tick"] = self._enter
        elif not on and self in executor.visitors:
            executor.visitors.remove(self)
            del vars(executor.run)["tick"]

    def so_far(self) -> Profile:
        profile = self._profile
        shares = {path: copy(each) for path, each in profile.shares.items()}
        return Profile(profile.ticks, profile.cpu, shares)

    def initialise(self) -> None:
        self._clock = time.thread_time_ns()

    def run(self, behaviour: Behaviour) -> None:
        share = self._charge(behaviour)
        total = self._beneath.pop(behaviour)
        self._beneath[behaviour.parent] += total
        share.total += total
        share.ticks += behaviour.status is Status.RUNNING
        self._clock = time.thread_time_ns()

    def finalise(self) -> None:
        self._profile.ticks += 1
        self._profile.cpu += self._beneath[None]
        self._beneath.clear()

    def _enter(self, child: Behaviour) -> Status:
        """What a script has done before it runs a child is the script's, and not the child's."""
        if child.parent is not None:
            self._charge(child.parent)
        self._clock = time.thread_time_ns()
        return Run.tick(self._executor.run, child)

    def _charge(self, node: Behaviour) -> Share:
        spent = time.thread_time_ns() - self._clock
        if node not in self._shares:
            self._survey()
        share = self._shares.setdefault(node, Share(node.name))
        share.own += spent
        self._beneath[node] += spent
        return share

    def _survey(self) -> None:
        """Find the nodes that are in the tree now. Of those that have left, the latest keep their shares."""
        shares, self._shares = self._profile.shares, {}
        for node, path in by_path(self._executor.root):
            self._shares[node] = shares[path] = shares.pop(path, Share(node.name))
        for path in list(shares)[: -max(MOST_NODES, len(self._shares))]:
            del shares[path]
