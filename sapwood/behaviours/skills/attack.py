"""Killing a mob on request."""

import math
from typing import Any, ClassVar

from pydantic import model_validator

from sapwood.behaviours.actions.fight.duel import fight
from sapwood.behaviours.actions.permission import was_named
from sapwood.behaviours.actions.search import is_livestock
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.beat_game import SlayDragon
from sapwood.behaviours.skills.fields import Mob, Share
from sapwood.behaviours.words import spoken
from sapwood.bridge import Entity
from sapwood.game.end import DRAGON
from sapwood.game.names import read_count, split_count
from sapwood.trees import Failed, Script, phase

_RANGE = 48.0
HERD = 16.0  # blocks from one mob within which others stand together with it
_A_FEW = 3
_AT_HAND = 10.0  # blocks from whoever gave the order
_LONGEST_INTERRUPTION = 120  # seconds


class Attack(Step):
    """Kill the nearest mobs of a kind."""

    orders = ("attack|kill|fight [that|this|a|an] [{count}] {mob}",)
    stance: ClassVar[str | None] = "fight"

    mob: Mob
    count: Share = 1

    @model_validator(mode="before")
    @classmethod
    def _read_plural(cls, data: Any) -> Any:
        """Reads "the pigs" and "all pigs" as all that stand together, and "some pigs" as a few."""
        if not (isinstance(data, dict) and isinstance(data.get("mob"), str)):
            return data
        counting, name = split_count(f"{data.get('count', '')} {data['mob']}")
        said, is_plural = set(counting.split()), name.endswith(("s", "men"))
        if not isinstance(data.get("count", ""), str) or not said or read_count(counting) is not None:
            return data
        if said & {"some", "several"}:
            return {**data, "mob": name, "count": _A_FEW}
        every = "all" in said or (is_plural and bool(said & {"the", "these", "those", "my", "our"}))
        return {**data, "mob": name, "count": ALL if every else 1}

    def __str__(self) -> str:
        return super().__str__().replace(str(ALL), "all")

    def run(self, ctx: Context, job: Job) -> Script:
        if self.mob == DRAGON:
            job.result = yield from ctx.do(SlayDragon())
            job.notes["killed"] = job.notes["total"] = 1
            return
        # A reflex may make the kill, so the count comes from the percepts.
        while (killed := self._killed(ctx, job)) < (total := self._total(ctx, job)):
            job.progress(killed, total)
            yield from phase(
                f"fight the {spoken(self.mob)}", self.kill(ctx, self._meant(ctx, job, killed).id)
            )
            yield None

    def kill(self, ctx: Context, entity_id: int) -> Script:
        return fight(ctx, entity_id)

    def done(self, ctx: Context, job: Job) -> bool:
        total = job.notes.get("total", self.count)
        if total == ALL or self._killed(ctx, job) < total:
            return False
        job.result = f"killed {total} {spoken(self.mob)}"
        return True

    def _total(self, ctx: Context, job: Job) -> int:
        """For "all", the one that is meant and those around it, penned or at large as it is."""
        if self.count == ALL and "total" not in job.notes:
            killed = self._killed(ctx, job)
            try:
                first = self._meant(ctx, job, killed)
            except Failed:
                if not killed:
                    raise
                herd = []
            else:
                herd = [
                    mob
                    for mob in self._fair_game(ctx)
                    if math.dist(mob.position, first.position) <= HERD
                    and is_livestock(ctx, mob) == is_livestock(ctx, first)
                ]
            job.notes["total"] = killed + len(herd)
        return int(job.notes.get("total", self.count))

    def _in_range(self, ctx: Context) -> list[Entity]:
        here = ctx.me.position
        return [
            e for e in ctx.senses.entities if e.name == self.mob and math.dist(here, e.position) <= _RANGE
        ]

    def _fair_game(self, ctx: Context) -> list[Entity]:
        return [mob for mob in self._in_range(ctx) if ctx.conduct.may_attack(mob) and mob.health != 0]

    def _killed(self, ctx: Context, job: Job) -> int:
        now = ctx.senses.tick
        counted = job.notes.get("counted until")
        if counted is None or counted > now:  # ticks start again with a restart
            counted = _ordered_at(ctx, job) - 1
        kills = ctx.percepts.recent("kill", seconds=_LONGEST_INTERRUPTION)
        killed: int = job.notes.get("killed", 0) + sum(
            kill.who == self.mob and kill.tick > counted for kill in kills
        )
        job.notes.update({"killed": killed, "counted until": now})
        return killed

    def _meant(self, ctx: Context, job: Job, killed: int) -> Entity:
        """The nearest at large. A penned one is meant if there is no other, or the owner stands by it."""
        here, name = ctx.me.position, spoken(self.mob)
        allowed = self._fair_game(ctx)
        if not allowed and any(mob.health != 0 for mob in self._in_range(ctx)):
            raise Impossible(f"I am not allowed to attack that {name}")
        if not allowed:
            raise Failed(f"I can see no {'other ' if killed else ''}{name}")
        allowed.sort(key=lambda mob: math.dist(here, mob.position))
        wild = next((mob for mob in allowed if not is_livestock(ctx, mob)), None)
        if not was_named(job, self.mob):
            if wild is None:
                raise Impossible(f'that {name} is kept by someone; an owner can say "attack that {name}"')
            return wild
        if asker := ctx.senses.player(job.requester):
            nearest = min(allowed, key=lambda mob: math.dist(asker.position, mob.position))
            if math.dist(asker.position, nearest.position) <= _AT_HAND and is_livestock(ctx, nearest):
                return nearest
        return wild or allowed[0]


def _ordered_at(ctx: Context, job: Job) -> int:
    """The tick of the order, if this is its first step: a reflex may have been fighting ever since."""
    task = job.task if job.task and job.notes is job.task.notes else None
    entries = ctx.journal if task and not task.position else ()
    return next((entry.tick for entry in entries if task and entry.id == task.cause), ctx.senses.tick + 1)
