"""Feeding animals so that they have young.

It keeps cows, sheep, pigs and chickens, one kind to a pen, and breeds up to 12 in each. It leads them by
holding their food, goes back for one that lags, and shuts the gate behind them, even after `stop` or a
restart. It leads away nothing that is someone's. With no wood in sight for a fence, it breeds wild animals
where they stand.

"The cows" are those in its own pen. They are yours if an owner gives the order within 10 blocks of them, or
if it has no pen for that kind. A standing job culls only its own, and `the animals` or `the herd` is each
kind in turn. The surplus never includes the last two grown animals, the young, or one with a name. Animals
breed only every five minutes, and `breed` ends `blocked` if no two will eat.
"""

from collections.abc import Sequence
from functools import partial

from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.farm.ground import go_near
from sapwood.behaviours.actions.farm.herd import fetch_fodder, is_sound, leave_pen, use_on_animal
from sapwood.behaviours.actions.farm.kept import find_herd, for_each_kind, herd_at, own_pen, pen_at, sift
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.search import quarry
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.farm_fields import FarmAnimal, plural
from sapwood.behaviours.skills.make_pen import FULL_PEN, MakePen, fence_wood
from sapwood.bridge.senses import Entity
from sapwood.game.geometry import Vec, feet_cell
from sapwood.game.husbandry import FODDER, LOVE_TICKS
from sapwood.trees import Failed, Script, phase

_FENCES = 23
_GLANCE_TICKS = 10


class Breed(Step):
    """Feed animals so they have young."""

    orders = ("breed|feed|mate {mob}", "breed|feed [all] [the|our|my|your] animals|livestock|herd|flock")
    attempts = 2
    patient = True
    mob: FarmAnimal = ""

    def run(self, ctx: Context, job: Job) -> Script:
        if not self.mob:
            return (yield from for_each_kind(ctx, job, lambda mob: Breed(mob=mob)))
        notes, name = job.notes, plural(self.mob)
        if "point" not in notes:
            notes["point"] = list((yield from self._gather(ctx, job)))
        x, y, z = notes["point"]
        point = x, y, z
        if not notes.get("fed"):
            yield from fetch_fodder(ctx, job, self.mob, 2)
        yield from go_near(ctx, feet_cell(point))
        herd = herd_at(ctx, point, self.mob)
        notes.setdefault("young", [each.id for each in ctx.senses.entities if each.baby])
        if "pairs" not in notes:
            grown, room = sum(not animal.baby for animal in herd), FULL_PEN - len(herd)
            if grown < 2:
                raise Impossible(f"that takes two grown {name}, and there {'is 1' if grown else 'are none'}")
            if pen_at(ctx, point) and room <= 0:
                raise Impossible(f"the pen is full; say cull the {name}")
            pairs = min(grown, ctx.inventory[notes[f"fodder for {self.mob}"]]) // 2
            notes["pairs"] = min(pairs, room) if pen_at(ctx, point) else pairs
        yield from phase(f"feed the {name}", self._feed(ctx, job, herd))
        for _ in range(LOVE_TICKS // _GLANCE_TICKS if notes.get("fed") else 0):
            if self._born(ctx, job, point) >= max(1, notes["fed"] // 2):
                break
            yield from ctx.wait(_GLANCE_TICKS)
        notes["born"] = max(notes.get("born", 0), self._born(ctx, job, point))
        yield from leave_pen(ctx, FODDER[self.mob])
        if not notes["born"]:
            if (fed := notes.pop("fed", 0)) < 2:
                raise (Failed if fed else Impossible)(
                    f"no two {name} would eat; they breed only every five minutes"
                )
            raise Failed(f"I fed the {name}, but no young came")
        job.result = f"fed {notes['fed']} {name}, and they had {notes['born']} young"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and (not self.mob or job.notes.get("born", 0) > 0)

    def _gather(self, ctx: Context, job: Job) -> Script[Vec]:
        """A point in the herd. With no pair in a pen it pens one, unless there is no wood for a fence."""
        if "penning" not in job.notes:
            point = yield from find_herd(ctx, job, self.mob, theirs=True)
            pen = pen_at(ctx, point) if point else None
            if point and len(herd_at(ctx, point, self.mob)) >= 2 and (pen is None or is_sound(ctx, pen)):
                return point
            wild = yield from sift(ctx, quarry(ctx, [self.mob], penned=True), 2, kept=False)
            if len(wild) >= 2 and not (own_pen(ctx, self.mob) or own_pen(ctx, None)):
                wood = yield from fence_wood(ctx)
                if not (yield from is_at_hand(ctx, {f"{wood}_fence": _FENCES})):
                    return wild[0].position
            job.notes["penning"] = True
        yield from ctx.do(MakePen(mob=self.mob))
        if (pen := own_pen(ctx, self.mob)) is None:
            raise Failed("I have lost the pen")
        return pen.middle

    def _feed(self, ctx: Context, job: Job, herd: Sequence[Entity]) -> Script:
        """One that has bred lately will not eat, and nothing else shows that."""
        food = job.notes[f"fodder for {self.mob}"]
        for animal in (animal for animal in herd if not animal.baby):
            if job.notes.get("fed", 0) >= 2 * job.notes["pairs"] or not (had := ctx.inventory[food]):
                return
            try:
                yield from use_on_animal(ctx, food, animal, "feed it")
                yield from confirm(partial(_has_fewer, ctx, food, had), "feed it")
            except Failed:
                continue
            finally:
                job.notes["fed"] = job.notes.get("fed", 0) + _has_fewer(ctx, food, had)

    def _born(self, ctx: Context, job: Job, point: Vec) -> int:
        herd = herd_at(ctx, point, self.mob)
        return sum(animal.baby and animal.id not in job.notes["young"] for animal in herd)

    def __str__(self) -> str:
        return f"breed the {plural(self.mob)}"


def _has_fewer(ctx: Context, item: str, than: int) -> bool:
    return ctx.inventory[item] < than
