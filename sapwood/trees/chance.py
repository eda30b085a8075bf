"""The node that picks a child at random."""

import math
from collections.abc import Iterable
from random import Random

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from sapwood.errors import SapwoodError
from sapwood.trees.composite import Fork
from sapwood.trees.node import FAILURE, INVALID, RUNNING, SUCCESS, C, Run, Subtree, halt, reason


class RandomChoice(Fork[C]):
    """Runs one child, drawn from `ctx.random` by weight, and ends as that does.

    When interrupted, it keeps its choice. A child that is added later has the weight 1.
    """

    def __init__(
        self, name: str, children: Iterable[Subtree[C]], weights: Iterable[float] | None = None
    ) -> None:
        super().__init__(name, children)
        shares = [1.0] * len(self.children) if weights is None else list(weights)
        if len(shares) != len(self.children) or not 0 < sum(shares) < math.inf or min(shares) < 0:
            raise SapwoodError(
                f"RandomChoice {name!r} needs a weight of 0 or more for each of its {len(self.children)} "
                f"children, and one above 0, not {shares}."
            )
        self.weights = dict(zip(self.children, shares, strict=True))
        self._chosen: Behaviour | None = None

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status, self.feedback_message = RUNNING, ""
            self.initialise()
        if self._chosen is None or self._chosen.parent is not self:
            self.reset()
            self._chosen = self.current_child = self._draw(run.context)
        chosen = self._chosen
        status = run.tick(chosen)
        if status is RUNNING:
            return status
        if status is not SUCCESS:
            self.feedback_message = reason(chosen)
        return self.finish(SUCCESS if status is SUCCESS else FAILURE)

    def release(self, status: Status) -> None:
        if self._chosen is not None and self._chosen.status is RUNNING:
            halt(self._chosen)
        if status is not INVALID:
            self._chosen = None

    def reset(self) -> None:
        super().reset()
        self._chosen = None

    def _draw(self, context: object) -> Behaviour:
        random: Random | None = getattr(context, "random", None)
        if random is None:
            raise SapwoodError(
                f"RandomChoice {self.name!r} draws from `ctx.random`; set that to a seeded random.Random."
            )
        return random.choices(self.children, [self.weights.get(child, 1) for child in self.children])[0]
