"""Sends each stimulus to the planner, to the chat agent or to neither."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import Any

from sapwood.behaviours.conscious.conscious import Conscious, Line
from sapwood.behaviours.conscious.plans.report import outcome
from sapwood.behaviours.conscious.thinking.asker import Asker, Talk
from sapwood.behaviours.conscious.thinking.chat import SmallTalk
from sapwood.behaviours.conscious.thinking.goals import OwnGoals
from sapwood.behaviours.conscious.thinking.planning import Planning
from sapwood.behaviours.conscious.thinking.reflection import Reflecting
from sapwood.behaviours.conscious.thinking.reply_limit import ReplyLimit
from sapwood.behaviours.conscious.thinking.setting import Setting
from sapwood.llm import LanguageModel
from sapwood.mind import Mind
from sapwood.mind.experiences import one_line
from sapwood.mind.privacy import CONFIDANT, confidant_of
from sapwood.mind.tasks import State, Task
from sapwood.trees import Routine, Run, Status, Together
from sapwood.trees.node import FAILURE, RUNNING

SOCIABLE = 0.4  # from which the agent speaks without being spoken to
SHUNNED = -0.6  # the trust at which someone gets no answer at all
ANSWERS_TO_STRANGERS = 4  # in one exchange
ANSWERS_TO_THE_DISTRUSTED = 1
REMARK_EVERY = 1200  # ticks

_ASKS_FOR_HEARSAY = re.compile(
    r"\bwhat (?:did|has|was) (?!i\b|you\b)\w+ (?:\w+ )?(?:say|said|tell|told|ask)", re.I
)


class Orchestrator:
    """Joins a model to the conscious layer. The `mental()` branch finds it as `context.orchestrator`.

    Without a model it still remembers what is said and done.
    """

    def __init__(
        self, mind: Mind, conscious: Conscious, setting: Setting, model: LanguageModel | None = None
    ) -> None:
        self.asker = Asker(mind, conscious, setting, model)
        self.think = Planning(self.asker)
        self.chat = SmallTalk(self.asker)
        self.reflect = Reflecting(self.asker, lambda: self.think.asked)
        self.hints: list[Callable[[], Iterable[str]]] = self.asker.hints
        """Each gives lines for the next prompt, the most useful first. They are trusted as an owner's are."""
        self.pursue = OwnGoals(self.asker, self.think)
        self._mind = mind
        self._conscious = conscious
        self._reply_limit = ReplyLimit()
        self._next_remark = 0
        conscious.fallback = self.hear
        conscious.planner = self.think.take
        conscious.rescuers.insert(0, self.think.rescue)
        conscious.roll.spellings = mind.memory.shelf("owners", str)
        mind.restore_tasks = self._restore
        mind.tasks.listeners.append(self._guard_places)
        mind.tasks.listeners.append(self._remember_outcome)
        mind.memory.on_trouble.append(self._tell_of_trouble)

    def hear(self, line: Line) -> bool:
        """Take a line that is not an owner's direct order. False leaves it to the stock answers."""
        is_owner = self._conscious.is_owner(line.sender)
        if is_owner and self.pursue.obey(line):
            return True
        kind = "talk" if is_owner else "hearsay"
        self._mind.experience(
            kind, f"{line.sender} said: {line.text}", who=line.sender, confidant=line.confidant
        )
        if not self.asker.counsel.available:
            return False
        if self._is_for_me(line):
            if not is_owner:
                self._hear_stranger(line)
            elif _ASKS_FOR_HEARSAY.search(line.text):
                self.chat.take(line)
            else:
                self._hear_owner(line)
        return True

    def notice(self, text: str, who: str, cause: int | None = None) -> None:
        """Something salient that `who` did and no reflex dealt with. It may get a remark."""
        now = self._mind.journal.tick
        is_minded = self._mind.sociability >= SOCIABLE and self._mind.trust(who) > SHUNNED
        if self.asker.counsel.available and is_minded and now >= self._next_remark:
            self._next_remark = now + REMARK_EVERY
            self.chat.take(Line(who, text, cause=cause), spoken=False)

    def _is_for_me(self, line: Line) -> bool:
        """Not a line of mere punctuation, nor one that opens by calling someone else."""
        called = re.match(r"\s*(?:@(\w+)|(\w+)[,:])", line.text)
        name = (called[1] or called[2]).casefold() if called and not line.whisper else ""
        others = (other.casefold() for other in self.asker.setting.present() if other != line.sender)
        return any(map(str.isalnum, line.text)) and name not in others

    def _hear_owner(self, line: Line) -> None:
        """The task is a mental one, beside any other, unless steps come of it."""
        task = Task(
            one_line(line.text, 1000), line.sender, physical=False, whisper=line.whisper, cause=line.cause
        )
        self.reflect.postpone()
        if self._mind.tasks.add(task).open:
            self.think.take(task)

    def _hear_stranger(self, line: Line) -> None:
        mind, speaker, now = self._mind, line.sender, self._mind.journal.tick
        names = "|".join(re.escape(name) for name in (mind.name, mind.persona.name) if name)
        addressed = line.whisper or re.search(rf"\b(?:{names})\b", line.text, re.IGNORECASE)
        overheard = mind.sociability >= SOCIABLE and speaker in self.asker.setting.present()
        if mind.trust(speaker) > SHUNNED and (
            addressed or overheard or self._reply_limit.engaged(speaker, now)
        ):
            most = (
                ANSWERS_TO_THE_DISTRUSTED if mind.relationship(speaker).distrusted else ANSWERS_TO_STRANGERS
            )
            if self._reply_limit.allows(speaker, now, most):
                self.chat.take(line)

    def _restore(self, saved: list[Task]) -> None:
        for task in saved:
            self.pursue.wind_on(task)
        self._conscious.restore(saved)

    def _guard_places(self, task: Task) -> None:
        """A task that names a whispered place is private too, since its reports may say where that is."""
        if task.open and task.planned and not confidant_of(task):
            names = (value for value in task.steps[task.position].values() if isinstance(value, str))
            for place in filter(None, map(self._mind.places.find, names)):
                if place.confidant:
                    task.tags[CONFIDANT] = place.confidant
                    task.whisper = self._conscious.is_owner(task.requester)

    def _remember_outcome(self, task: Task) -> None:
        if task.physical and "standing" not in task.tags and task.state in (State.DONE, State.BLOCKED):
            report = outcome(task, self._conscious.steps(task))
            whom = "myself" if task.requester == self._mind.name else task.requester
            kind, confidant = "success" if task.state is State.DONE else "failure", confidant_of(task)
            self._mind.experience(kind, f"For {whom}: {report}", confidant=confidant)
            self.asker.owners_talk.append(Talk(task.requester, f"You: {report}", confidant))

    def _tell_of_trouble(self, reason: str) -> None:
        for owner in self._conscious.owners[:1]:
            self._conscious.voice.say(reason, owner)


_getter: Callable[[str], Callable[[Any], Any]] = cache(attrgetter)  # shared, as a fleet asks them every tick


class Thinker(Routine):
    """Runs one of the orchestrator's parts while it has something due, and fails while it has not."""

    stands_by = True

    def __init__(self, name: str) -> None:
        part = _getter(f"orchestrator.{name}")
        super().__init__(name, lambda context: part(context).run())
        self._due: Callable[[Any], object] = _getter(f"orchestrator.{name}.due")

    def advance(self, run: Run) -> Status:
        if self.status is RUNNING or self._due(run.context):
            return super().advance(run)
        self.status = FAILURE
        return FAILURE


def mental() -> Together:
    """The branch that runs beside the body's, and never moves it."""
    return Together("mental", [Thinker(name) for name in ("think", "chat", "reflect", "pursue")])
