"""What the agent wants for itself."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from sapwood.mind.experiences import one_line
from sapwood.mind.journal import Journal
from sapwood.mind.privacy import EVERYONE
from sapwood.mind.shelf import Shelf

MOST_OPEN = 3


class Goal(Struct, frozen=True):
    """`insight` is what it came from, and `reason` why it ended or last changed.

    Its limits hold over all its wordings, plans and runs. So it keeps the agent's age when it `began` to
    pursue it, and the steps `taken` under plans that have since been replaced.
    """

    id: int
    text: str
    insight: str
    state: Literal["open", "completed", "abandoned"] = "open"
    reason: str = ""
    confidant: str = EVERYONE
    began: int | None = None
    taken: tuple[dict[str, Any], ...] = ()


class Goals:
    """A few open goals and the latest that ended, oldest first."""

    def __init__(self, shelf: Shelf[Goal], journal: Journal) -> None:
        self.listeners: list[Callable[[Goal], None]] = []
        self._shelf = shelf
        self._journal = journal

    @property
    def all(self) -> list[Goal]:
        return sorted(self._shelf.values(), key=lambda goal: goal.id)

    @property
    def open(self) -> list[Goal]:
        return [goal for goal in self.all if goal.state == "open"]

    def form(
        self, text: str, insight: str, cause: int | None = None, confidant: str = EVERYONE
    ) -> Goal | None:
        """A new goal, unless there are enough already or the agent has lately had this very one."""
        text = one_line(text)
        known = self.all
        if (
            not text
            or len(self.open) >= MOST_OPEN
            or any(g.text.casefold() == text.casefold() for g in known)
        ):
            return None
        for goal in self.open:  # Open goals stay fresher than ended ones, which the shelf then sheds first.
            self._shelf[str(goal.id)] = goal
        return self._keep(
            Goal(known[-1].id + 1 if known else 1, text, insight, confidant=confidant), "formed", cause
        )

    def revise(
        self, goal: Goal, text: str, insight: str, cause: int | None = None, confidant: str = EVERYONE
    ) -> Goal:
        revised = replace(goal, text=one_line(text), insight=insight, reason=f"was: {goal.text}")
        return self._keep(replace(revised, confidant=goal.confidant or confidant), "revised", cause)

    def get(self, number: int | str) -> Goal | None:
        return self._shelf.get(str(number))

    def begin(self, goal: Goal, age: int) -> None:
        if goal.began is None:
            self._shelf[str(goal.id)] = replace(goal, began=age)

    def charge(self, goal: Goal, steps: Iterable[dict[str, Any]]) -> None:
        self._shelf[str(goal.id)] = replace(goal, taken=(*goal.taken, *steps))

    def complete(self, goal: Goal, reason: str, cause: int | None = None) -> Goal:
        return self._keep(replace(goal, state="completed", reason=one_line(reason)), "completed", cause)

    def abandon(self, goal: Goal, reason: str, cause: int | None = None) -> Goal:
        return self._keep(replace(goal, state="abandoned", reason=one_line(reason)), "abandoned", cause)

    def _keep(self, goal: Goal, change: str, cause: int | None) -> Goal:
        self._shelf[str(goal.id)] = goal
        self._journal.note("mind", f"goal {change}: {goal.text}", cause, reason=goal.reason or goal.insight)
        for listener in self.listeners:
            listener(goal)
        return goal
