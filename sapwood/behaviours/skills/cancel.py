"""Ending a standing job, or forgetting a learnt order."""

import re

from pydantic import Field

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.plans.standing import StandingJob, check_owner
from sapwood.behaviours.context import Context
from sapwood.game.tags import words
from sapwood.mind.privacy import confidant_of, fit_for, may_hear

_FILLERS = frozenset(("the", "a", "your", "my", "that", "job", "number", "about", "to", "in", "stocked"))
_NUMBERS = {word: n for n, word in enumerate(words("one two three four five six seven eight nine ten"), 1)}


class CancelJob(Step):
    """End a standing job, or forget a learnt order."""

    verb = "cancel"
    orders = (
        "cancel|forget|drop|remove|delete|end|stop job|routine {which}",
        "cancel|forget|drop|remove|delete|end|stop [the|your] {which} job|jobs|routine",
        "cancel|forget|drop|remove|delete|end|stop|clear [all] [the|your] [standing] jobs",
        "stop|quit keeping {which}",
        "unlearn|forget [how to] {which}",
    )
    instant = True
    which: str = Field("all", max_length=100, description="number|words|all")

    def run(self, ctx: Context, job: Job) -> None:
        check_owner(job)
        which, audience = " ".join(self.which.replace("_", " ").casefold().split()), confidant_of(job.task)
        if which in ctx.learnt:
            ctx.learnt.forget(which)
            job.result = f"I have forgotten {which}"
            return
        chosen = self._chosen(ctx, which.removeprefix("#"), audience)
        for each in chosen:
            ctx.standing.cancel(each.number)
        job.notes["cancelled"] = [each.number for each in chosen]
        if len(chosen) != 1:
            job.result = f"I cancelled {len(chosen)} jobs" if chosen else "I had no jobs"
        else:
            text = f", {chosen[0].text}" if may_hear(audience, chosen[0].confidant) else ""
            job.result = f"I cancelled job {chosen[0].number}{text}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and not any(
            each.number in job.notes.get("cancelled", ()) for each in ctx.standing
        )

    def _chosen(self, ctx: Context, which: str, audience: str) -> list[StandingJob]:
        if which in ("all", "every", "everything"):
            return list(ctx.standing)
        if which.isdecimal() or which in _NUMBERS:
            number = _NUMBERS.get(which) or int(which)
            found = [each for each in ctx.standing if each.number == number]
        else:
            named = _stems(which)
            found = [each for each in fit_for(audience, ctx.standing) if named <= _stems(each.text)]
        if not found:
            raise Impossible('I have no such job or learnt order; "jobs" lists them')
        if len(found) > 1:
            numbers = " or ".join(str(each.number) for each in found)
            raise Impossible(f'that could be job {numbers}; say "cancel job {found[0].number}"')
        return found

    def __str__(self) -> str:
        return "cancel all jobs" if self.which == "all" else f"cancel job {self.which}"


def _stems(text: str) -> set[str]:
    """Words without the endings that a plural or an "ing" adds."""
    telling = (word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in _FILLERS)
    return {re.sub(r"(?:ing|es|s|e)$", "", word).replace("wood", "log") for word in telling}
