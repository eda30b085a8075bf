"""Killing the dragon, and all that leads up to it."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.endgame.dragon import fight_the_dragon
from sapwood.behaviours.actions.endgame.kit import (
    ARROWS_KEPT,
    FOR_THE_END,
    FOR_THE_EYES,
    Need,
    travelling_light,
)
from sapwood.behaviours.actions.endgame.portals import FRAMES, SPARE_EYES, eyes_lacking, is_lit
from sapwood.behaviours.actions.endgame.stronghold import EYE, known_portal
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.roaming import roam
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.find_stronghold import FindStronghold
from sapwood.behaviours.skills.goto import GoTo
from sapwood.behaviours.skills.obtain import Obtain
from sapwood.game.dimensions import END, NETHER, OVERWORLD
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.trees import Failed, Script, phase

_LOST_ON_THE_WAY = 3  # With so many fewer it still goes on, to see how many the portal lacks.
_SETBACKS = 6  # of any one stage
_PAUSE, _LATELY = 5 * TICKS_PER_SECOND, 300 * TICKS_PER_SECOND


class SlayDragon(Step):
    """Kill the ender dragon, getting all that takes."""

    orders = ("kill|slay|fight|attack|defeat|beat [the] [ender] dragon|enderdragon|ender_dragon",)
    attempts = 2
    replans = True

    def __str__(self) -> str:
        return "kill the dragon"

    def run(self, ctx: Context, job: Job) -> Script:
        """Each stage is chosen from the world and the inventory, so a death or a restart loses no thread."""
        with travelling_light(ctx, job.notes.setdefault("brought", dict(ctx.inventory.counts))):
            while not self.done(ctx, job):
                stage = self._next_stage(ctx, job)
                job.progress(note=str(stage or "fighting the dragon"))
                try:
                    yield from (
                        ctx.do(stage) if stage else phase("fight the dragon", fight_the_dragon(ctx, job))
                    )
                except Failed as failure:
                    _note_setback(ctx, job, stage, failure)
                    yield from phase("try from somewhere else", _move_on(ctx))
                else:
                    job.notes.get("setbacks", {}).pop(_name(stage), None)
                job.notes.pop("errand", None)
                yield None

    def done(self, ctx: Context, job: Job) -> bool:
        if ctx.senses.dimension == END and is_lit(ctx):
            job.notes["slain"], job.result = True, "the dragon is dead"
        return "slain" in job.notes

    def reserves(self) -> dict[str, int]:
        return {"arrow": ARROWS_KEPT}

    def _next_stage(self, ctx: Context, job: Job) -> Step | None:
        """None for the fight itself."""
        dimension = ctx.senses.dimension
        if dimension == END:
            return None
        if (wanted := _eyes_wanted(ctx, job)) > ctx.inventory[EYE]:
            if ctx.senses.difficulty == "peaceful":
                raise Impossible(f"I need {wanted} eyes of ender, and on peaceful there are no blazes")
            errand = None if dimension == NETHER else _errand(ctx, job, "the eyes", FOR_THE_EYES)
            return errand or _rods_for(ctx, wanted) or Obtain(item=EYE, count=wanted)
        job.notes["had the eyes"] = True
        if dimension == NETHER:
            return GoTo(where=OVERWORLD)
        onward = GoTo(where="the end") if known_portal(ctx) else FindStronghold()
        return _errand(ctx, job, "the End", FOR_THE_END) or onward


class BeatGame(SlayDragon):
    """Kill the dragon and come home."""

    orders = ("beat|finish|complete|win|speedrun [the] game|minecraft",)

    def __str__(self) -> str:
        return "beat the game"

    def done(self, ctx: Context, job: Job) -> bool:
        return super().done(ctx, job) and ctx.senses.dimension != END

    def _next_stage(self, ctx: Context, job: Job) -> Step | None:
        return GoTo(where=OVERWORLD) if "slain" in job.notes else super()._next_stage(ctx, job)


def _eyes_wanted(ctx: Context, job: Job) -> int:
    if portal := known_portal(ctx):
        return eyes_lacking(ctx, portal)
    enough = FRAMES - _LOST_ON_THE_WAY if "had the eyes" in job.notes else FRAMES
    return 0 if ctx.inventory[EYE] >= enough else FRAMES + SPARE_EYES


def _rods_for(ctx: Context, eyes: int) -> Step | None:
    """Rods come before pearls, so that a death among the blazes does not cost the pearls too."""
    rods = math.ceil((eyes - ctx.inventory[EYE] - ctx.inventory["blaze_powder"]) / 2)
    return Obtain(item="blaze_rod", count=rods) if rods > ctx.inventory["blaze_rod"] else None


def _errand(ctx: Context, job: Job, leg: str, needs: tuple[Need, ...]) -> Step | None:
    """For each leg of the way it stocks up once, and after that goes only for what is running out."""
    notes = job.notes
    seen_to, in_vain = notes.setdefault(f"packed for {leg}", []), notes.setdefault(f"in vain for {leg}", [])
    if 0 in seen_to and not needs[0].have(ctx):  # With no pickaxe, it has lost everything.
        seen_to.clear()
        in_vain.clear()
        notes.pop("errand", None)
    for index, need in enumerate(needs):
        if "errand" in notes or in_vain.count(index) >= need.tries:
            continue
        if need.have(ctx) < (need.least if index in seen_to else need.enough):
            notes["errand"] = leg, index, need.item, need.total(ctx)
        elif index not in seen_to:
            seen_to.append(index)
    return Obtain(item=notes["errand"][2], count=notes["errand"][3]) if "errand" in notes else None


def _note_setback(ctx: Context, job: Job, stage: Step | None, failure: Failed) -> None:
    """It goes without gear that cannot be had. Any other stage is tried again, unless it keeps failing."""
    ticks = job.notes.setdefault("setbacks", {}).setdefault(_name(stage), [])
    ticks.append(ctx.tick)
    lately = sum(0 <= ctx.tick - tick < _LATELY for tick in ticks)
    is_final = isinstance(failure, Impossible)
    leg, index, *_ = job.notes.get("errand", (None, 0))  # The first need is a pickaxe, which it must have.
    if index and (is_final or lately > 2 or len(ticks) >= _SETBACKS):
        job.notes[f"in vain for {leg}"].append(index)
    elif lately >= (3 if is_final else _SETBACKS) or len(ticks) >= 4 * _SETBACKS:
        raise Impossible(str(failure))


def _name(stage: Step | None) -> str:
    return stage.item if isinstance(stage, Obtain) else stage.verb if stage else "fight"


def _move_on(ctx: Context) -> Script:
    """What fails for good at one spot, such as finding room for a portal, seldom does at the next."""
    yield from ctx.wait(_PAUSE)
    if ctx.senses.dimension == OVERWORLD and not is_underground(ctx):
        with suppress(Failed):
            yield from roam(ctx, ctx.me.position)
