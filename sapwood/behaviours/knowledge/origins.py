"""Where work began. An order that names no place means that one, and not wherever the work has led since."""

import math
from typing import cast

from sapwood.bridge import Senses
from sapwood.game.geometry import Pos, Vec, feet_cell, standing_in
from sapwood.mind.memory import Memory
from sapwood.mind.tasks import Task


class Origins:
    """A task of None stands for the tree's own work, which goes on from one run to the next."""

    def __init__(self, memory: Memory, dimension: str) -> None:
        self._dimension = dimension
        self.of_this_run: Vec | None = None
        """Where the tree's own work began since the last restart."""
        self._spots = memory.shelf(f"origins in {dimension}", cast(type[Pos], Pos))

    def moving(self, task: Task | None, senses: Senses, to: Pos, *, to_be_there: bool) -> None:
        """Call this as the body sets off, and say whether being there is the point of the work."""
        if to_be_there:
            self._sent(task, to)
        else:
            self.set_out(task, senses)

    def set_out(self, task: Task | None, senses: Senses) -> None:
        """Only the first time counts."""
        if task is None:
            self.of_this_run = self.of_this_run or senses.me.position
            self._spots.setdefault("own work", feet_cell(senses.me.position))
        elif self._dimension not in task.memo:
            asker = senses.player(task.behalf or task.requester)
            task.memo[self._dimension] = {"body": senses.me.position, "asker": asker and asker.position}

    def _sent(self, task: Task | None, to: Pos) -> None:
        """The work starts afresh from there."""
        self._spots["sent"] = to
        if task is None:
            self._spots["own work"], self.of_this_run = to, None
        else:
            task.memo.pop(self._dimension, None)

    def was_sent_near(self, point: Vec, within: float) -> bool:
        """Whether the last place that the body was told to go to is so close to a point."""
        return "sent" in self._spots and math.dist(standing_in(self._spots["sent"]), point) <= within

    def of_body(self, task: Task | None) -> Vec | None:
        """Where the body stood as the work began; None if it has yet to leave."""
        if task is None:
            return standing_in(self._spots["own work"]) if "own work" in self._spots else None
        return self._noted(task, "body")

    def of_asker(self, task: Task) -> Vec | None:
        """Where whoever asked then stood, if they were in sight."""
        return self._noted(task, "asker")

    def _noted(self, task: Task, whose: str) -> Vec | None:
        point = task.memo.get(self._dimension, {}).get(whose)
        return (point[0], point[1], point[2]) if point else None
