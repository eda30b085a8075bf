"""Taming a wild animal."""

import math
from functools import partial
from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.hunt import use_on_mob
from sapwood.behaviours.actions.pets import own_pets, set_posture
from sapwood.behaviours.actions.roaming import searching
from sapwood.behaviours.actions.search import NotFound
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.game.geometry import feet_cell
from sapwood.game.husbandry import TAMING
from sapwood.game.names import read_mob
from sapwood.game.spelling import either
from sapwood.trees import Failed, Script

_ANSWER_TICKS = 4
_MOST_SNUBS = 4


def _tameable(text: str) -> str:
    if (mob := read_mob(text)) not in TAMING:
        raise ValueError(f"I can tame only a {either(list(TAMING))}.")
    return mob


PetKind = Annotated[str, AfterValidator(_tameable)]


class Tame(Step):
    """Tame a wolf, cat or parrot."""

    orders = ("tame|befriend|adopt {mob}",)
    mob: PetKind

    def run(self, ctx: Context, job: Job) -> Script:
        yield from searching(ctx, job.notes, partial(self._win_over, ctx, job))
        yield from set_posture(ctx, self._tamed(ctx, job), sitting=False)
        job.result = f"tamed a {self.mob}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and bool(self._tamed(ctx, job))

    def _tamed(self, ctx: Context, job: Job) -> list[Entity]:
        return [pet for pet in own_pets(ctx, self.mob) if pet.id in job.notes.get("fed", ())]

    def _win_over(self, ctx: Context, job: Job) -> Script:
        (treats, odds), snubs = TAMING[self.mob], 0
        while not self._tamed(ctx, job):
            if (treat := next((item for item in treats if item in ctx.inventory), None)) is None:
                yield from obtain(ctx, {treats[0]: odds}, job)
                continue
            animal = yield from self._nearest_stray(ctx)
            job.notes["fed"] = sorted({*job.notes.get("fed", ()), animal.id})
            had = ctx.inventory[treat]
            try:
                yield from use_on_mob(ctx, treat, animal)
                yield from ctx.wait(_ANSWER_TICKS)
                if ctx.inventory[treat] >= had and not self._tamed(ctx, job):
                    raise Failed(f"the {self.mob} takes nothing from me")
            except Failed:
                ctx.land.failures.blame(animal.id, 0.5)
                if (snubs := snubs + 1) > _MOST_SNUBS:
                    raise

    def _nearest_stray(self, ctx: Context) -> Script[Entity]:
        """One that is named, shut in or in a protected region is someone's."""
        kin = [entity for entity in ctx.senses.entities if entity.name == self.mob]
        for animal in sorted(kin, key=lambda entity: math.dist(entity.position, ctx.me.position)):
            yield None  # Finding out whether it is shut in is work enough for a tick.
            pos = feet_cell(animal.position)
            is_free = not (animal.tamed or animal.label or ctx.land.failures.shuns(animal.id))
            if is_free and ctx.claims.may_alter(pos) and not ctx.claims.is_penned(pos):
                yield None  # and so is the start of the route to it
                return animal
        raise NotFound([self.mob])

    def __str__(self) -> str:
        return f"tame a {self.mob}"
