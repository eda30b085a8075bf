"""What a game tells the conscious layer about itself."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from sapwood.behaviours.conscious.plans.step import Step
from sapwood.mind.tasks import Task

Topic = Literal["progress", "inventory", "position", "health"]


class Lesson(NamedTuple):
    """An example for the planner. `orders` is the right plan as direct orders, or "" for talk alone.

    One with `found` shows how to go on after a look that found that, and one with `pointing`
    what to make of words that point at that.
    """

    request: str
    orders: str
    say: str = "On it."
    found: str = ""
    pointing: str = ""


class Setting:
    """Subclass this for a game. It is asked only when a prompt is made, and must hold no stranger's words."""

    role = "a character in a game"
    lessons: Sequence[Lesson] = ()
    harmless: Collection[str] = ()
    """The verbs of the steps that the agent may take for goals of its own."""
    usual: Collection[str] = ()
    """The verbs of the steps that every prompt describes. A request adds those that are like it."""
    looks: Collection[str] = ()
    """The verbs of the steps that only find something out."""

    @property
    def reflex(self) -> str | None:
        """The reflex that holds the body, in a game with no `Core` to know it. No call starts under one."""
        return None

    def world(self, *, private: bool) -> list[str]:
        """The world now, the most useful line first. Only a `private` account says where things are."""
        return []

    def secrets(self, confidant: str) -> list[str]:
        """More of the world, which came of this player's whispers and which `world` therefore leaves out."""
        return []

    def regarding(self, speaker: str, task: Task | None) -> list[str]:
        """What bears on one speaker's words, such as what they point at. `task` is their request, if any."""
        return []

    def pointing(self, task: Task) -> str:
        """What a request points at, if it has a word such as "this"."""
        return ""

    def percepts(self) -> list[str]:
        """What has just happened, oldest first."""
        return []

    def present(self) -> list[str]:
        """Who is near, nearest first."""
        return []

    def report(self, topic: Topic) -> str:
        """A sentence from the senses that answers a question. Progress is answered from the tasks instead."""
        return "I cannot tell."

    def objection(self, step: Step) -> str | None:
        """Why one of the `harmless` steps may not be taken for a goal after all."""
        return None

    def excess(self, steps: Sequence[Step]) -> str | None:
        """Why all the steps of one goal, past and planned, are too much together."""
        return None
