"""Work that a program asks for. It passes through the inbox, so any thread may ask and a run replays."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from sapwood.behaviours.conscious.orders.clauses import LONGEST_LINE, split
from sapwood.behaviours.conscious.orders.controls import take_controls
from sapwood.behaviours.conscious.plans.prose import FALLBACK_TAG, SETBACK_TAG, Prose
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.errors import SapwoodError
from sapwood.mind.inbox import WAITING_PER_TOPIC, Inbox
from sapwood.mind.tasks import Interrupt, State, Task

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious

MOST_STEPS = 1000


class Submissions:
    def __init__(self, conscious: "Conscious", inbox: Inbox) -> None:
        self.waiting: list[Task] = []
        """The tasks that have been handed out, and that the next tick takes on."""
        self._conscious, self._inbox = conscious, inbox
        self._lock = threading.Lock()
        inbox.on("submit", dict[str, Any], self._take)
        inbox.on("cancel", dict[str, Any], self._drop)
        conscious.rescuers.append(self._fall_back)

    def submit(self, task: Task, what: str | Prose | Step | Sequence[Step], at_once: bool) -> Task:
        if isinstance(what, str):
            task.text = _line(what)
        elif isinstance(what, Prose):
            task.later = _lines(what.parts)
            task.text = _line(what.title or "; ".join(task.later)[:LONGEST_LINE])
            if what.fallback:
                task.tags[FALLBACK_TAG] = msgspec.json.encode(_lines(what.fallback)).decode()
        else:
            skills = self._checked([what] if isinstance(what, Step | type) else what)
            task.text, task.steps = " then ".join(map(str, skills)), [skill.dump() for skill in skills]
        if at_once:
            self._begin(task)
            return task
        with self._lock:
            if self._inbox.post("submit", task) or self._inbox.replaying:
                self.waiting = [*self.waiting, task]
            else:
                task.state, task.reason = State.DROPPED, f"{WAITING_PER_TOPIC} requests came in one tick"
        return task

    def cancel(self, task: Task, reason: str, at_once: bool) -> None:
        if at_once:
            self._end(task, reason)
        else:
            named = Task(task.text, task.requester, id=task.id, reason=reason)
            self._inbox.post("cancel", named, bounded=False)

    def _drop(self, data: dict[str, Any]) -> None:
        """One that was cancelled before it joined the queue had no id, and is the newest of its wording."""
        named, tasks = msgspec.convert(data, Task), self._conscious.tasks
        for task in reversed(tasks.open):
            if (task.text, task.requester) == (named.text, named.requester) and named.id in (0, task.id):
                return self._end(task, named.reason or "it was cancelled")
        return None

    def _end(self, task: Task, reason: str) -> None:
        with self._conscious.sharing.for_all():
            self._conscious.tasks.end(task, State.DROPPED, reason)

    def _checked(self, skills: Sequence[Any]) -> Sequence[Step]:
        if not 0 < len(skills) <= MOST_STEPS:
            raise SapwoodError(f"A task takes from 1 to {MOST_STEPS} skills, not {len(skills)}.")
        for skill in skills:
            if not isinstance(skill, Step):
                raise SapwoodError(f"{skill!r} is not a skill; submit an order, or instances of Step.")
            if not self._conscious.repertoire.admit(type(skill)):
                raise SapwoodError(
                    f"The agent has another skill called {skill.verb!r}; give {type(skill).__name__} "
                    "a `verb` of its own, or pass it in `skills=` to replace that one."
                )
        return skills

    def _take(self, data: dict[str, Any]) -> None:
        """In a replay, only a task that a node submitted has an object that someone holds."""
        sent = msgspec.convert(data, Task)
        with self._lock:
            task = next((each for each in self.waiting if _are_alike(each, sent)), sent)
            self.waiting = [each for each in self.waiting if each is not task]
        self._begin(task)

    def _begin(self, task: Task) -> None:
        conscious = self._conscious
        if task.steps or task.later:
            if conscious.tasks.add(task).open and task.later:
                conscious.pursue(task, task.later)
            return
        clauses, urgent = split(task.text, conscious.name)
        controls, rest = take_controls(clauses, conscious.repertoire.grammar.claims)
        with conscious.sharing.for_all(conscious.sharing.is_for_all(task)):
            replies = [conscious.control(word, task.requester) for word in controls]
        task.physical = bool(rest or not controls)
        task.interrupt = Interrupt.FORCE if urgent else task.interrupt
        if not conscious.tasks.add(task).open:
            return
        if not task.physical:
            conscious.tasks.end(task, State.DONE, " ".join(replies))
        elif controls or conscious.hearing.is_called(task.text, conscious.team.members):
            conscious.pursue(task, [" then ".join(" ".join(word.typed for word in c.words) for c in rest)])
        else:
            conscious.pursue(task, [task.text])

    def _fall_back(self, task: Task, reason: str) -> bool:
        if FALLBACK_TAG not in task.tags:
            return False
        parts = msgspec.json.decode(task.tags.pop(FALLBACK_TAG), type=list[str])
        task.tags[SETBACK_TAG] = reason.rstrip(".")
        self._conscious.pursue(task, parts)
        return True


def _line(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_LINE:
        raise SapwoodError(f"A request takes from 1 to {LONGEST_LINE} characters, not {len(text.strip())}.")
    return " ".join(text.encode(errors="replace").decode().split())


def _lines(parts: Sequence[str]) -> list[str]:
    if isinstance(parts, str) or not 0 < len(parts) <= MOST_STEPS:
        raise SapwoodError(f"Prose takes a list of 1 to {MOST_STEPS} parts.")
    return [_line(part) for part in parts]


def _are_alike(one: Task, other: Task) -> bool:
    return all(getattr(one, key) == getattr(other, key) for key in ("text", "requester", "steps", "later"))
