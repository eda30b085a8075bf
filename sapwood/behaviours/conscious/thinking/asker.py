"""What every node that calls the model shares: recall, the briefing, and waiting for the model."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sapwood.behaviours.conscious.conscious import Conscious
from sapwood.behaviours.conscious.orders.status import PRIVATE
from sapwood.behaviours.conscious.thinking.setting import Setting
from sapwood.llm import Counsel, LanguageModel, Request
from sapwood.llm.briefing import MOST_PEOPLE, Briefing, character
from sapwood.mind import Experience, Mind, Recollection
from sapwood.mind.experiences import one_line
from sapwood.mind.jobs import Ticket
from sapwood.mind.privacy import EVERYONE, fit_for, may_hear_of
from sapwood.mind.tasks import Task
from sapwood.trees import Failed, Script

T = TypeVar("T")
Wanted = Callable[[], bool]

_LINES_KEPT = 8


class Superseded(Failed):
    """What was being waited for is no longer wanted."""


class Talk(NamedTuple):
    """A line of a conversation `with_` someone."""

    with_: str
    text: str
    confidant: str


class Asker:
    """Strangers' words are kept apart here: they are in no briefing that can lead to an action.

    Each recall and briefing is for an `audience`, and holds nothing that someone else has confided.
    """

    def __init__(
        self, mind: Mind, conscious: Conscious, setting: Setting, model: LanguageModel | None
    ) -> None:
        self.mind = mind
        self.conscious = conscious
        self.setting = setting
        self.counsel = Counsel(mind, model)
        self.character = character(mind.name, mind.persona, setting.role)
        self.hints: list[Callable[[], Iterable[str]]] = []
        self.owners_talk: deque[Talk] = deque(maxlen=_LINES_KEPT)
        self.strangers_talk: deque[Talk] = deque(maxlen=4 * _LINES_KEPT)

    @property
    def reflex(self) -> str | None:
        """The reflex that holds the body."""
        return self.conscious.reflex or self.setting.reflex

    def wait(self, start: Callable[[Callable[[T], object]], Ticket], wanted: Wanted) -> Script[T]:
        """Start a job and wait for its result. It is cancelled when not `wanted`, or on an interruption."""
        results: list[T] = []
        job = start(results.append)
        try:
            while not results:
                yield
                if not wanted():
                    raise Superseded("superseded")
        finally:
            self.mind.jobs.cancel(job)
        return results[0]

    def ask(
        self, request: Request, cause: int | None, wanted: Wanted = lambda: True
    ) -> Script[tuple[Any, int]]:
        """The filled-in form or a `Failure`, and the call's id in the journal."""
        asked = self.mind.journal.tick
        try:
            ask = partial(self.counsel.ask, request, cause=cause)
            answer: tuple[Any, int] = yield from self.wait(ask, wanted)
        except (Superseded, GeneratorExit) as end:
            self.mind.journal.note(
                "model",
                f"{request.role}: {request.subject}",
                cause,
                prompt=request.prompt,
                error="superseded" if isinstance(end, Superseded) else "interrupted",
                ticks=self.mind.journal.tick - asked,
                requests=len(request.exchanges),
                **request.log(),
            )
            raise
        return answer

    def recall(
        self,
        cue: str,
        speaker: str,
        wanted: Wanted = lambda: True,
        *,
        hearsay: bool = False,
        audience: str = EVERYONE,
    ) -> Script[Recollection]:
        """What comes to mind of the cue, the speaker, those whom the cue names and those present."""
        named = [
            word
            for word in cue.replace("?", " ").replace(",", " ").split()
            if word in self.mind.relationships
        ]
        everyone = dict.fromkeys([speaker, *named[:1], *self.setting.present()])
        people = [name for name in everyone if name and name != self.mind.name][:MOST_PEOPLE]
        recall = partial(self.mind.memory.recall, cue, people=people, hearsay=hearsay, audience=audience)
        found: Recollection = yield from self.wait(recall, wanted)
        echo = one_line(f"{speaker} said: {cue}")  # The line in hand is already a memory.

        def earlier(memories: Iterable[Experience]) -> tuple[Experience, ...]:
            return tuple(memory for memory in memories if memory.text != echo)

        about = {name: earlier(memories) for name, memories in found.about.items()}
        return Recollection(earlier(found.memories), found.insights, about)

    def brief_for_owner(
        self, found: Recollection, speaker: str = "", audience: str = EVERYONE, task: Task | None = None
    ) -> Briefing:
        """`task` is the request that is being planned."""
        private = may_hear_of(audience, self.mind.tasks.primary)
        world = [
            *[f"Speaker: {speaker}"] * bool(speaker),
            *self._doing(audience),
            *(self.setting.regarding((task and task.behalf) or speaker, task) if private and speaker else ()),
            *(f"Your own goal {goal.id}: {goal.text}" for goal in fit_for(audience, self.mind.goals.open)),
            *(self.setting.secrets(audience) if audience else ()),
            *self.setting.world(private=private),
        ]
        hints = [hint for source in self.hints for hint in source()]
        return self._briefing(world, hints, found, fit_for(audience, self.owners_talk))

    def brief_for_stranger(self, found: Recollection, speaker: str, audience: str = EVERYONE) -> Briefing:
        """Without what owners have said, the insights that were drawn from it, or where things are."""
        world = [*self._doing(audience, private=False), *self.setting.world(private=False)]
        about = {name: _public(memories, speaker) for name, memories in found.about.items()}
        public = Recollection(_public(found.memories, speaker), (), about)
        talk = [line for line in fit_for(audience, self.strangers_talk) if line.with_ == speaker]
        return self._briefing(world, (), public, talk)

    def _doing(self, audience: str, *, private: bool = True) -> list[str]:
        task = self.mind.tasks.primary
        doing = branch.name if private and (branch := self.conscious.branches.current) else "none"
        if not may_hear_of(audience, task):
            doing = PRIVATE
        elif task and task.planned:
            step = self.conscious.steps(task)[task.position]
            place = f"step {task.position + 1} of {len(task.steps)}"
            doing = ", ".join(
                filter(None, (str(step) if private else step.verb, place, str(task.progress) * private))
            )
        mood = self.mind.emotion.mood
        return [f"Task: {doing}" + (f". Mood: {mood}" if mood != "calm" else "")]

    def _briefing(
        self, world: Sequence[str], hints: Sequence[str], found: Recollection, talk: Iterable[Talk]
    ) -> Briefing:
        people = {name: self.mind.relationship(name) for name in found.about}
        return Briefing(world, self.setting.percepts(), hints, people, found, [line.text for line in talk])


def _public(memories: Iterable[Experience], speaker: str) -> tuple[Experience, ...]:
    """Words stay with whoever said them, and errands, which may name places, with the owners."""
    private = ("talk", "hearsay", "success", "failure")
    return tuple(memory for memory in memories if memory.kind not in private or memory.who == speaker)
