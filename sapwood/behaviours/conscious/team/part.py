"""One member's part in a step of a shared task, and the ways in which a step can be shared out."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec import Struct

from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.behaviours.conscious.team.sharing import AT_WORK, SHARED
from sapwood.mind.checkpoints import Progress
from sapwood.mind.tasks import Task
from sapwood.trees import Failed, Script, script, until

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious

T = TypeVar("T")

_MUSTER = 3  # ticks for the task to reach everyone, and for their answers to come back
_LAST_TO_WORK = "last to work alone on"


class Lot(Struct, frozen=True):
    """How much of a count a member has `done`, has `undertaken` besides, and `could` do after that."""

    done: int = 0
    undertaken: int = 0
    could: int = 0
    trouble: str = ""
    is_hopeless: bool = False
    """Its trouble is one that more goods would not fix, as with a full chest."""


class Part:
    """What `Step.share` is given. The step is over for all as soon as one member's `share` returns."""

    def __init__(
        self,
        conscious: "Conscious",
        skill: Step,
        job: Job,
        task: Task,
        attempt: Callable[[Step, Job], Script],
    ) -> None:
        self._team, self._sharing = conscious.team, conscious.sharing
        self._skill, self._job, self._task, self._attempt = skill, job, task, attempt
        self._journal, self.name = conscious.journal, conscious.name

    @property
    def hands(self) -> list[str]:
        """The members that are at this step. One that a reflex has held for 15 seconds is not."""
        at_work, step = self._team.pinned(AT_WORK, str), self._sharing.step_of(self._task)
        return [name for name in self._team.members if name == self.name or at_work.get(name) == step]

    def post(self, key: str, value: object) -> None:
        """Pin a value for the length of this step."""
        self._team.pin(f"{self._sharing.step_of(self._task)} {key}", value)

    def posted(self, key: str, kind: type[T], *, gone_too: bool = False) -> dict[str, T]:
        """What each of the hands has posted, this one too."""
        found = self._team.pinned(f"{self._sharing.step_of(self._task)} {key}", kind, gone_too=True)
        return found if gone_too else {name: found[name] for name in self.hands if name in found}

    def take(self, ctx: Any) -> Script:
        self._sharing.taking_part = True
        try:
            for _ in range(_MUSTER if len(self._team.members) > 1 else 0):
                yield None
            yield from self._skill.share(ctx, self._job, self)
        finally:
            self._sharing.taking_part = False

    @script
    def by_one(self) -> Script:
        """One member does the whole step, and another if it drops out.

        That is the fittest for it; then the one that did the last such step; then the one that was asked.
        """
        while not self._is_chosen("doing it", partial(self._sharing.rank, self._skill)):
            yield None
        self._team.pin(_LAST_TO_WORK, self._task.tags[SHARED])
        yield from self._whole()

    @script
    def by_all(self) -> Script:
        """Each member does the step for itself. It fails only if all do; the report names any that did."""
        job, notes = self._job, self._job.notes
        if self._skill.endless:
            return (yield from self._whole())
        if "outcome" not in notes:
            try:
                yield from self._whole()
                notes["outcome"] = True, job.result
            except Failed as failure:
                notes["outcome"] = False, str(failure)
        self.post("outcome", notes["outcome"])
        while len(outcomes := self.posted("outcome", tuple[bool, str])) < len(self.hands):
            yield None
        results = dict.fromkeys(result for succeeded, result in outcomes.values() if succeeded)
        if not results:
            raise Impossible(next(iter(outcomes.values()))[1])
        failures = [f"{name} could not ({why})" for name, (ok, why) in outcomes.items() if not ok]
        said = "; ".join(filter(None, results))
        job.result = f"{said or self._skill}, but {' and '.join(failures)}" if failures else said

    @script
    def agree(
        self,
        key: str,
        kind: type[T],
        decide: Callable[[], Script[T]],
        meanwhile: Callable[[str], Script] | None = None,
    ) -> Script[T]:
        """Have one member decide something, such as where to build, and return its answer in every one.

        Until it has, the others run `meanwhile` with its name.
        """
        agreed, role = self._job.notes.setdefault("agreed", {}), f"deciding {key}"

        def is_over(decider: str) -> bool:
            return decider not in self.posted(role, bool) or bool(self.posted(key, tuple[object]))

        while key not in agreed:
            if answers := self.posted(key, tuple[object], gone_too=True):
                agreed[key] = next(iter(answers.values()))[0]
            elif self._is_chosen(role):
                agreed[key] = msgspec.to_builtins((yield from decide()))
            else:
                if meanwhile and (decider := next(iter(self.posted(role, bool)), None)):
                    yield from until(meanwhile(decider), partial(is_over, decider))
                yield None
        self.post(key, [agreed[key]])
        return msgspec.convert(agreed[key], kind)

    @script
    def help_then_finish(self, helping: Script[object]) -> Script:
        """All do what they can, and then one runs the whole skill, which sees to the rest and checks it."""
        if not self._job.notes.get("helped"):
            try:
                yield from helping
            except Failed as failure:
                self._journal.note("step", f"leaving the rest to the others: {failure}", self._job.cause)
            self._job.notes["helped"] = True
        self.post("helped", True)
        while len(self.posted("helped", bool)) < len(self.hands):
            yield None
        yield from self.by_one()

    @script
    def divide(
        self,
        total: int,
        skill_for: Callable[[int], Step],
        counted: str,
        *,
        could: Callable[[], int] | None = None,
        if_short: Callable[[Callable[[], int]], Script] | None = None,
        approach: Callable[[], Script] | None = None,
        notes: Mapping[str, object] | None = None,
    ) -> Script:
        """Share out a count, of which `skill_for(n)` does n and keeps its tally in the note `counted`.

        Each takes an even lot, or as much as it `could`. If the hands could not do all that is left,
        `if_short(lacking)` is run in each, where `lacking()` says by how much.
        A member takes a lot only after its `approach`, so that the first to arrive go first. A lot's notes
        begin as `notes`. What a member leaves undone, by failing or by dropping out, goes to the others.
        """
        mine = self._job.notes.setdefault("lot", {"done": 0, "size": 0, "notes": {}, "trouble": ""})

        def look() -> tuple[int, dict[str, Lot]]:
            """Post its own lot, and return how much is left to do, with the lots of the hands."""
            begun = min(mine["notes"].get(counted, 0), mine["size"])
            rest = mine["size"] - begun
            spare = 0 if mine["trouble"] else max(could() - rest, 0) if could else total
            self.post("lot", Lot(mine["done"] + begun, rest, spare, mine["trouble"], "hopeless" in mine))
            done = sum(lot.done for lot in self.posted("lot", Lot, gone_too=True).values())
            self._job.progress(min(done, total), total, self._job.shown.note)
            return total - done, self.posted("lot", Lot)

        def is_done_twice() -> bool:
            left, lots = look()
            return lots[self.name].undertaken > 0 and sum(lot.undertaken for lot in lots.values()) > left

        def lacking() -> int:
            left, lots = look()
            return left - sum(lot.undertaken + lot.could for lot in lots.values())

        is_there = False
        while True:
            left, lots = look()
            free, hands = left - sum(lot.undertaken for lot in lots.values()), self.hands
            able = [name for name in hands if name not in lots or lots[name].could]
            if mine["size"]:
                try:
                    if not is_done_twice():  # as it is if the others took its lot over while it was away
                        yield from until(self.do(skill_for(mine["size"]), mine["notes"]), is_done_twice)
                except Failed as failure:
                    mine["trouble"] = str(failure)
                    mine.update({"hopeless": True} if isinstance(failure, Impossible) else {})
                mine.update(done=look()[1][self.name].done, size=0, notes={})
            elif left <= 0 and all(not lot.undertaken for lot in lots.values()):
                return
            elif if_short and "getting" in mine:  # so that an interruption does not send it off half laden
                try:
                    yield from if_short(lacking)
                except Failed as failure:
                    mine["trouble"] = str(failure)
                del mine["getting"]
            elif free > 0 and self.name in able and approach and not is_there:
                is_there = True
                with suppress(Failed):  # The lot's own skill tries again, and says what is wrong.
                    yield from until(approach(), lambda: look()[0] <= 0)
            elif free > 0 and self.name in able:
                is_there = False
                idle = sum(name not in lots or not lots[name].undertaken for name in able)
                size = min(free, lots[self.name].could) if could else math.ceil(free / idle)
                mine.update(size=size, notes=dict(notes or {}))
                continue
            elif free > 0 and not able:
                troubles = [lot.trouble for lot in lots.values() if lot.trouble]
                may_get_more = if_short and not any(lot.is_hopeless for lot in lots.values())
                if if_short and may_get_more and not mine["trouble"]:
                    mine["getting"] = True
                elif free == left and (not may_get_more or len(troubles) == len(hands)):
                    why = troubles[0].partition("; ")[0] if troubles else "there is no more"
                    raise Impossible(
                        f"{why}; {total - left} of the {total} are done" if left < total else why
                    )
            yield None

    @script
    def do(self, skill: Step, notes: dict[str, Any]) -> Script[str]:
        """Run a skill as this member's piece of the step, with its retries and its postcondition."""
        job = self._job
        piece = job.inner = replace(job, skill=skill, notes=notes, shown=Progress(), on_progress=None)
        try:
            yield from self._attempt(skill, piece)
        finally:
            job.inner = None
        return piece.result

    def _whole(self) -> Script:
        return self._attempt(self._skill, self._job)

    def _is_chosen(self, role: str, rank: Callable[[str], float] = lambda name: 0) -> bool:
        holders, last = self.posted(role, bool), self._team.pinned(_LAST_TO_WORK, str)
        task, taker = self._task.tags[SHARED], self._sharing.taken_by(self._task)
        if holders:
            chosen = list(holders) == [self.name]
        else:
            chosen = self.name == min(self.hands, key=lambda n: (rank(n), last.get(n) != task, n != taker))
        self.post(role, chosen or None)
        return chosen
