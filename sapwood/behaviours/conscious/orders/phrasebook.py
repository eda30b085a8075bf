"""What a game adds to the grammar: its players' other wordings, and what their looser names may mean."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sapwood.behaviours.conscious.plans.step import Step


class Situation(NamedTuple):
    """With no `speaker` the words are a program's, and must read the same whatever the world is like."""

    speaker: str | None = None
    before: Sequence[Step] = ()
    """The steps that the line has ordered so far."""


class Mending(NamedTuple):
    """What some `typed` words stand for: all of the `meanings` in turn, or one if there is a `question`."""

    typed: str
    meanings: Sequence[str]
    question: str = ""
    guess: bool = False
    """The words name nothing, and the meanings only look like them."""


class Phrasebook:
    """Subclass this for a game. It is asked only about what the skills' own patterns do not settle."""

    wordings: Mapping[str, str] = {}
    """By a pattern, the order that it comes to. One that begins with "?" is put to the speaker first."""
    synonyms: Mapping[str, str] = {}
    """By a pattern with no fields, the words to put in its place anywhere in an order."""
    guesses: Sequence[str] = ()
    """The orders to offer for a bare name, which goes in place of the "{}"."""
    kinds: Sequence[type[Step]] = ()
    """The steps that it makes and that are no skills, so that a model is not told of them."""

    def question(self, words: Sequence[str], situation: Situation) -> Step | None:
        """The step that answers these words, if they ask what the agent can tell."""
        return None

    def spell_out(self, words: Sequence[str], situation: Situation) -> Mending | None:
        """What some of the words stand for, where no other reading of them would be safe."""
        return None

    def mend(self, kind: type[Step], error: Exception, situation: Situation) -> Mending | None:
        """What may have been meant by words that a skill's validator has refused."""
        return None

    def refine(self, step: Step, words: Sequence[str], situation: Situation) -> Step:
        """The step with what its words imply, such as which one "that" is."""
        return step

    def doubts(self, step: Step, situation: Situation) -> bool:
        """Whether a step names something unknown, so that any other reading of its words is likelier."""
        return False

    def refusal(self, words: Sequence[str]) -> str | None:
        """Why the agent cannot do what these words ask, which no skill has read."""
        return None

    def referents(self, step: Step) -> Sequence[str]:
        """The ways to say what "it" means after a step, the fullest first."""
        return [text for name, count in step.gains().items() for text in (f"{count} {name}", name)]

    def is_pressing(self, step: Step) -> bool:
        """Whether a step is no use after other work, so that it goes first as if "now" had been said."""
        return False
