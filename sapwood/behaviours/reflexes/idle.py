"""With no task: keep dry, come out of hiding, keep fed, repair, tidy up, and come back from a trip.

- Night falls within 64 blocks of home: it sleeps in a bed there, unless it stands beside another. With no
    bed, it goes indoors.
- Work has left it below ground: it comes up, and goes home if that is within 128 blocks, or else back to
    where it set out. Where there are monsters it waits for day.
- An explosion has damaged its house, field, pen or chests: it puts the blocks back by day, and fills the
    crater within 6 blocks of them, as far as the materials are in sight. What a player breaks stays broken.
- It was sent below ground, or an owner stands by it there: it stays.
"""

from sapwood.behaviours.actions.blast_damage import repair_blast_damage
from sapwood.behaviours.actions.eat import provisions
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.home import come_back, note_trip, strayed_from
from sapwood.behaviours.actions.move.legs import Spot
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.move.visit import go_to
from sapwood.behaviours.actions.shelter import come_out
from sapwood.behaviours.actions.tidy.rounds import make_rounds
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Jump
from sapwood.bridge.senses import SUNSET
from sapwood.game import blocks
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell, shift
from sapwood.game.vitals import HEALING_FOOD, MAX_HEALTH
from sapwood.trees import Failed, Routine, Script, phase, until

_GLANCE_TICKS = TICKS_PER_SECOND
_REST_TICKS = 30 * TICKS_PER_SECOND
_LINGER_TICKS = 5 * TICKS_PER_SECOND  # before it tidies up, in case another order follows
_STILL_TICKS = 30 * TICKS_PER_SECOND
_BURNT_OFF, _BROAD_DAY, _EVENING = 400, 3000, 11_000  # times of day
_LURKING = 12.0
_SHORE_EFFORT = 5000


def idle(*, food: int = 14, tidy: bool = True) -> Routine:
    """The last branch of the body. By day it seeks food at `food` and below, or when it cannot heal."""

    job = Job()  # so that the search for food goes on from where a reflex broke it off

    def pass_the_time(ctx: Context) -> Script:
        due = ctx.tick + _LINGER_TICKS
        note_trip(ctx)
        while True:
            try:
                if _out_of_depth(ctx):
                    yield from _swim_ashore(ctx)
                elif ctx.land.traces.landmark("hideout"):
                    if _coast_is_clear(ctx):
                        yield from come_out(ctx)
                elif _needs_food(ctx, food):
                    ctx.percepts.settle("low_food")
                    yield from until(obtain(ctx, {"food": 1}, job), lambda: not _needs_food(ctx, food))
                elif _is_late(ctx) and (home := strayed_from(ctx)):
                    yield from phase("go home", until(go_to(ctx, home), lambda: _is_held(ctx)))
                elif tidy and ctx.tick >= due and _is_a_time_to_tidy(ctx):
                    yield from until(repair_blast_damage(ctx), lambda: _is_held(ctx))
                    yield from until(make_rounds(ctx), lambda: _is_held(ctx))
                    yield from until(come_back(ctx), lambda: _is_held(ctx))
                    due = ctx.tick + _LINGER_TICKS
            except Failed:
                job.notes.clear()
                yield from until(ctx.wait(_REST_TICKS), lambda: _out_of_depth(ctx))
            yield from ctx.wait(_GLANCE_TICKS)

    return Routine("idle", pass_the_time)


def _coast_is_clear(ctx: Context) -> bool:
    """Creepers and spiders outlast the dawn, but they do not keep it in all day."""
    time, around = ctx.senses.time, ctx.percepts.around
    lurking = bool(around) and around[0].distance < _LURKING
    return _BURNT_OFF <= time < _EVENING and (not lurking or time > _BROAD_DAY)


def _is_a_time_to_tidy(ctx: Context) -> bool:
    safe = not ctx.senses.has_dangerous_nights or _coast_is_clear(ctx)
    return safe and not (ctx.mind.tasks.pressing or _is_held(ctx))


def _is_late(ctx: Context) -> bool:
    return _EVENING <= ctx.senses.time < SUNSET and not (ctx.mind.tasks.pressing or _is_held(ctx))


def _is_held(ctx: Context) -> bool:
    """Work that is paused will want its scaffolds, and whoever says stop wants to see it stand still."""
    paused = ctx.mind.tasks.paused or "paused" in ctx.conscious.branches.held.values()
    return paused or ctx.tick < ctx.stopped + _STILL_TICKS


def _out_of_depth(ctx: Context) -> bool:
    if not ctx.me.in_water:
        return False
    feet, state = feet_cell(ctx.me.position), ctx.terrain.state
    return any(blocks.WATER[state(*shift(feet, dy=up))] for up in (-1, 1))


def _swim_ashore(ctx: Context) -> Script:
    shore = Spot("the shore", lambda pos: not blocks.WATER[ctx.terrain.state(*pos)])
    try:
        yield from travel(ctx, shore, effort=_SHORE_EFFORT)
    except Failed:
        for _ in range(_REST_TICKS // 6):  # tread water
            yield from ctx.do(Jump())


def _needs_food(ctx: Context, food: int) -> bool:
    me = ctx.me
    hungry = me.food <= food or (me.food < HEALING_FOOD and me.health <= MAX_HEALTH - 4)
    return hungry and ctx.senses.time < _EVENING and not ctx.mind.tasks.paused and not provisions(ctx)
