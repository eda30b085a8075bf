"""Finding a stronghold: two thrown eyes give its place, and there its portal is looked for."""

import math
from collections.abc import Iterable

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.results import LAG_TICKS, require
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity, Failure
from sapwood.bridge.commands import Shoot
from sapwood.game import blocks
from sapwood.game.bearings import Bearing, bearing, crossing
from sapwood.game.dimensions import OVERWORLD
from sapwood.game.end import EYE_IN_FLIGHT, FRAME, frame_ring, middles
from sapwood.game.geometry import SIDES, Pos, Vec
from sapwood.game.routing import Toward
from sapwood.game.terrain import cell_at, chunks_by_distance, table_of
from sapwood.mind.shelf import Shelf
from sapwood.trees import Script, phase

EYE = "ender_eye"
PORTAL_AT, _LEAD = "portal", "where the eyes lead"
_PLACE = "end portal"

# A second throw needs only a little width, so it is made on the way.
_BASELINE, _VEER = 160, math.radians(25)
_FLIGHT_TICKS, _FALL_TICKS = 100, 25
_LEAST_FLIGHT = 4  # blocks; over less, the grain of the eye's position would spoil the bearing
_EYES_REACH = 24
_SIGHT, _CHUNKS_A_TICK = 130, 3
_TOUR = (0, 0), (56, 56), (56, -56), (-56, -56), (-56, 56)  # A portal lies within 112 blocks of the start.
_STAGE = 200  # blocks of the journey between two reports of progress
_MOST_THROWS = 8
_FRAMES = table_of(frozenset([FRAME]))


def findings(ctx: Context) -> Shelf[list[int]]:
    """What it has learnt of the stronghold, which outlasts the order and is at hand in any dimension."""
    return ctx.mind.memory.shelf("stronghold", list[int], 8)


def known_portal(ctx: Context) -> Pos | None:
    """The middle of its ring of frames."""
    at = findings(ctx).get(PORTAL_AT)
    return (at[0], at[1], at[2]) if at else None


def fetch_eyes(ctx: Context, job: Job, count: int = 0) -> Script:
    """Get so many eyes. Each crossing starts the work again, so with no count it finishes what was begun."""
    if wanted := count or job.notes.get("eyes wanted"):
        job.notes["eyes wanted"] = wanted
        yield from obtain(ctx, {EYE: wanted}, job)
        del job.notes["eyes wanted"]


def find_portal_room(ctx: Context, job: Job, eyes: int) -> Script[Pos]:
    """The middle of a portal's ring, after going to within sight of it unless it is known already.

    If it has no eye to throw, it gets so many `eyes`.
    """
    found, notes = findings(ctx), job.notes
    while (portal := known_portal(ctx) or (yield from _portal_in_view(ctx))) is None:
        if _LEAD not in found:
            x, z = yield from phase("follow the eyes", _triangulate(ctx, job, eyes))
            found[_LEAD] = [round(x), round(z)]
        elif (stop := notes.setdefault("stops made", 0)) < len(_TOUR):
            (x, z), (east, south) = found[_LEAD], _TOUR[stop]
            yield from phase("go to the stronghold", journey(ctx, job, x + east, z + south))
            notes["stops made"] += 1
        else:
            del found[_LEAD], notes["stops made"]
    return portal


def journey(ctx: Context, job: Job, x: float, z: float) -> Script:
    """Overland, to a place on the map."""
    goal = Toward(x, z, radius=8)
    while (gap := math.dist(ctx.me.position[::2], (x, z))) > goal.radius + 2:
        job.progress(note=f"{round(gap, -1):,.0f} blocks to go")
        if gap > _STAGE:
            yield from come_up(ctx)
        yield from trek(ctx, Toward(x, z, max(gap - _STAGE, goal.radius)))
        yield None


def _triangulate(ctx: Context, job: Job, eyes: int) -> Script[tuple[float, float]]:
    notes = job.notes
    while True:
        if notes.get("eye is out"):
            yield from phase("pick up the eye", _pick_up_eye(ctx))
            del notes["eye is out"]
        taken = [Bearing(*each) for each in notes.get("bearings", ())]
        if len(taken) > 1 and (spot := crossing(*taken[-2:])):
            del notes["bearings"]
            return spot
        if taken and _eye(ctx) is None:
            yield from journey(ctx, job, *taken[-1].ahead(_BASELINE, _VEER))
        track = yield from phase("throw an eye", _throw(ctx, job, eyes))
        if track and track[-1][1] < track[0][1] - 1:  # It sinks only over the stronghold itself.
            return track[-1][::2]
        if track and math.dist(track[0][::2], track[-1][::2]) > _LEAST_FLIGHT:
            line = bearing(track[0], track[-1])
            notes["bearings"], notes["eye is out"] = [*map(list, taken[-1:]), list(line)], True


def _throw(ctx: Context, job: Job, eyes: int) -> Script[list[Vec]]:
    """Returns where it saw the eye. One that is still in the air is watched instead of a new one."""
    if _eye(ctx) is None:
        if job.notes.get("throws", 0) >= _MOST_THROWS:
            raise Impossible(f"I have thrown {_MOST_THROWS} eyes, and found no portal where they lead")
        yield from _pick_up_eye(ctx)
        if EYE not in ctx.inventory:
            yield from fetch_eyes(ctx, job, eyes)
        yield from come_up(ctx)
        yield from hold(ctx, EYE)
        x, y, z = ctx.me.position
        thrown = yield from ctx.do(Shoot((x, y + 100, z - 1)))
        if thrown.failure is Failure.REFUSED:
            raise Impossible("the eye will not fly, so this world has no stronghold")
        require(thrown, "throw the eye")
        job.notes["throws"] = job.notes.get("throws", 0) + 1
    track: list[Vec] = []
    for waited in range(_FLIGHT_TICKS):
        if eye := _eye(ctx):
            track.append(eye.position)
            if math.dist(track[0][::2], eye.position[::2]) > 2 * _LEAST_FLIGHT:
                break
        elif track or waited > LAG_TICKS:
            break
        yield None
    return track


def _eye(ctx: Context) -> Entity | None:
    eyes = (entity for entity in ctx.senses.entities if entity.name == EYE_IN_FLIGHT)
    return next((eye for eye in eyes if math.dist(eye.position, ctx.me.position) < _EYES_REACH), None)


def _pick_up_eye(ctx: Context) -> Script:
    """Four in five drop whole."""
    while _eye(ctx):
        yield None
    yield from ctx.wait(_FALL_TICKS)
    yield from collect_drops(ctx, [EYE], within=_EYES_REACH)


def _portal_in_view(ctx: Context) -> Script[Pos | None]:
    """Frames always touch air, so no server hides them, and seeking only exposed blocks makes no odds."""
    for index, (_, key) in enumerate(chunks_by_distance(ctx.me.position, _SIGHT)):
        if (column := ctx.terrain.column(key)) is None:
            continue
        frames = [cell_at(key, cell) for cell in column.where(_FRAMES).tolist()]
        if middle := _whole_ring(ctx, frames):
            findings(ctx)[PORTAL_AT] = list(middle)
            if ctx.mind.places.find(_PLACE) is None:
                ctx.mind.places.mark(_PLACE, middle, OVERWORLD)
            return middle
        if index % _CHUNKS_A_TICK == 0:
            yield None
    return None


def _whole_ring(ctx: Context, frames: Iterable[Pos]) -> Pos | None:
    def is_frame(pos: Pos, facing: str) -> bool:
        state = ctx.terrain.state(*pos)
        return blocks.name_of(state) == FRAME and blocks.properties(state)["facing"] == facing

    guesses = (middle for frame in frames for side in SIDES for middle in middles(frame, side))
    return next((middle for middle in guesses if all(is_frame(*each) for each in frame_ring(middle))), None)
