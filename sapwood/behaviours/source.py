"""A way of getting items, defined once: what it tells the solver, and how it is done."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from sapwood.game import solver
from sapwood.game.recipes import Recipe
from sapwood.trees import Script

if TYPE_CHECKING:
    from sapwood.behaviours.context import Context


class Source(ABC):
    """Subclass this to add a way of getting items. It keeps no state, as all agents share one."""

    kind: ClassVar[str]
    """The verb of its steps in a plan, such as "mine"."""

    @abstractmethod
    def ways(self, version: str) -> Iterable[solver.Gathering | Recipe]:
        """What it can give in a release of the game, from what, with which tools and how fast."""

    @abstractmethod
    def get(self, ctx: "Context", step: solver.Operation, total: int) -> Script:
        """Carry out one step of a plan, until `total` of its item are held.

        Raise `NotFound` to have the step's blocks or mobs searched for, and `Failed` for a new plan.
        """

    def ways_here(self, ctx: "Context") -> Iterable[solver.Gathering]:
        """Further ways that are open only as things stand, such as a trader's offers."""
        return ()

    def finish(self, ctx: "Context") -> Script:
        """Complete what an interruption left half done. This runs before each plan is made."""
        yield from ()

    def invested(self, ctx: "Context") -> Mapping[str, int]:
        """Items that it has already put to work, and that a new plan may count as held."""
        return {}

    def ready(self, ctx: "Context") -> Iterable[str]:
        """The stations of its recipes that stand within reach, and that a plan need not make."""
        return ()

    def near(self, ctx: "Context") -> Mapping[str, float]:
        """The seconds that it takes to reach those of its `sources` that are not blocks or mobs in view."""
        return {}
