"""A skill's yes-or-no question to its owners, and their answer."""

import re
from dataclasses import dataclass
from typing import Any

from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Impossible
from sapwood.mind.journal import Journal
from sapwood.mind.privacy import confidant_of
from sapwood.mind.tasks import Task
from sapwood.trees import Script, script

PATIENCE = 1200
"""How many ticks a question stays open."""

_YES = re.compile(r"(?:(?:y|ye[sa]h?|yep|yup|ok|okay|sure|fine|go ahead|go on|do it) ?)+")
_NO = re.compile(r"(?:(?:n|no|nope|nah|don'?t|do not|do it|leave it|way) ?)+")
_COURTESIES = frozenset(("please", "pls", "plz", "thanks", "thx"))
_LONGEST_ANSWER = 6  # words


@dataclass(frozen=True)
class _Question:
    answers: dict[str, bool]
    about: str
    task: Task | None
    expires: int
    newest_task: int


class Consent:
    """Holds the question that is open, so that its answer is taken even while a reflex has the body."""

    def __init__(self, name: str, journal: Journal) -> None:
        self._ignored, self._journal = _COURTESIES | {name.casefold()}, journal
        self.question: _Question | None = None

    def take(self, text: str) -> bool:
        """Given each line from an owner; says whether it was the answer to the open question."""
        question = self.question
        if question is None or self._journal.tick > question.expires:
            return False
        if question.task is not None and not question.task.open:
            return False
        words = [word for word in re.findall(r"[\w']+", text.casefold()) if word not in self._ignored]
        said = " ".join(words)
        if len(words) > _LONGEST_ANSWER or not (_YES.fullmatch(said) or _NO.fullmatch(said)):
            return False
        question.answers[question.about], self.question = bool(_YES.fullmatch(said)), None
        return True


@script
def ask_consent(ctx: Any, job: Job, about: str, question: str) -> Script[bool]:
    """Ask a question in chat, and return whether an owner said yes.

    The answer is kept in the job's notes under `about`, so a skill that starts from the top does not ask
    again. It raises `Impossible` if a minute passes, or another order comes, with no answer.
    """
    consent: Consent = ctx.conscious.consent
    answers, tasks = job.notes.setdefault("consent", {}), ctx.conscious.tasks
    if about not in answers:
        asked = consent.question
        if asked is None or asked.answers is not answers or asked.about != about:
            newest = max((task.id for task in tasks.open), default=0)
            asked = consent.question = _Question(
                answers, about, job.task, ctx.journal.tick + PATIENCE, newest
            )
            ctx.say(f"{question} (yes or no)", (job.task and confidant_of(job.task)) or None)
        while about not in answers:
            moved_on = any(task.id > asked.newest_task and task.physical for task in tasks.open)
            if moved_on or ctx.journal.tick > asked.expires:
                consent.question = None
                raise Impossible("nobody answered my question")
            yield None
    return bool(answers[about])
