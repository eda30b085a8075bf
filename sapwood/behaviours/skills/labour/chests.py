"""Chests and barrels. Things are taken only from those that the agent placed or was told to use."""

import math
from collections import Counter
from collections.abc import Iterator

from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import spoken, written
from sapwood.behaviours.skills.handiwork import require
from sapwood.behaviours.skills.labour.pack import make_room, move, room_for
from sapwood.behaviours.skills.labour.reaching import reach
from sapwood.bridge.commands import Close, Transfer, Use
from sapwood.bridge.senses import Window, tally
from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Pos, Vec, beside
from sapwood.trees import Failed, Script

CHESTS = ("chest", "barrel", "trapped_chest")
_WORTH_A_WALK = 128
_WINDOW_TICKS = 20


def opened(ctx: Context, pos: Pos) -> Script[Window]:
    """Go to a chest or a furnace and open it."""
    if ctx.senses.window is None or ctx.senses.window.at != pos:
        yield from reach(ctx, pos)
        require((yield from ctx.do(Use(pos))), f"open the {spoken(ctx.terrain.name(pos))}")
    for _ in range(_WINDOW_TICKS):
        if ctx.senses.window is not None:
            return ctx.senses.window
        yield None
    raise Failed(f"the {spoken(ctx.terrain.name(pos))} would not open")


def whole(ctx: Context, pos: Pos) -> Pos:
    """The cell by which a chest is known. Both halves of a double chest give the same."""
    values = blocks.properties(ctx.terrain.state(*pos))
    if values.get("type") != "right" or ctx.terrain.name(pos) not in CHESTS:
        return pos
    other = beside(pos, SIDES[[*map(str, SIDES)].index(values["facing"]) - 1])
    return other if ctx.terrain.name(other) in CHESTS else pos


def chests_near(ctx: Context, point: Vec, within: float) -> list[Pos]:
    """Nearest first."""
    return list(dict.fromkeys(whole(ctx, pos) for pos in ctx.terrain.find(CHESTS, point, within)))


def allow(ctx: Context, pos: Pos, *, unasked: bool = False) -> None:
    """Let the agent take from a chest when told to withdraw; with `unasked`, for any work too."""
    key = _key(ctx, whole(ctx, pos))
    ctx.fieldwork.chests[key] = unasked or ctx.fieldwork.chests.get(key, False)


def allowed(ctx: Context, *, unasked: bool = False) -> Iterator[tuple[Pos, dict[str, int]]]:
    """The chests around that it may take from, nearest first, with what it last saw in them."""
    for chest in ctx.mind.containers.nearest(ctx.me.position, ctx.senses.dimension):
        pos = chest.at[0], chest.at[1], chest.at[2]
        leave = ctx.fieldwork.chests.get(_key(ctx, pos))
        near = math.dist(pos, ctx.me.position) <= _WORTH_A_WALK
        if near and leave is not None and (leave or not unasked) and not ctx.fieldwork.shuns(pos):
            yield pos, chest.contents


def supplies(ctx: Context) -> Counter[str]:
    """What lies in the chests that any work may draw on."""
    return sum((Counter(contents) for _, contents in allowed(ctx, unasked=True)), Counter())


def look_in(ctx: Context, pos: Pos) -> Script[Counter[str]]:
    """Open a chest, and remember and return what is in it. It is left open."""
    if not ctx.terrain.knows(pos):
        yield from reach(ctx, pos)
    if ctx.terrain.name(pos) not in CHESTS:
        ctx.mind.containers.forget(pos, ctx.senses.dimension)
        ctx.fieldwork.chests.pop(_key(ctx, pos), None)
        raise Failed(f"there is no chest at {written(pos)}")
    contents = tally((yield from opened(ctx, pos)).slots)
    ctx.mind.containers.saw(whole(ctx, pos), contents, ctx.senses.dimension)
    return contents


def take_out(ctx: Context, pos: Pos, item: str, count: int, job: Job | None = None) -> Script[int]:
    """Take up to `count` of an item from a chest, as far as there is room, and return how many."""
    job, taken = job or Job(), 0
    total = job.notes.get("moved", 0) + count
    while (wanted := min(count - taken, (yield from look_in(ctx, pos))[item])) > 0:
        if not room_for(ctx.inventory, item):
            yield from make_room(ctx, item)
        elif gain := (yield from move(ctx, job, Transfer(item, wanted, "inventory"), total)):
            taken += gain
        else:
            raise Failed(f"I could not take the {spoken(item)} out of the chest")
    return taken


def put_in(ctx: Context, pos: Pos, item: str, count: int, job: Job | None = None) -> Script[int]:
    """Put up to `count` of an item into a chest, as far as there is room, and return how many."""
    job = job or Job()
    yield from look_in(ctx, pos)
    stored = yield from move(ctx, job, Transfer(item, count, "container"), job.notes.get("moved", 0) + count)
    yield from look_in(ctx, pos)
    return stored


def restock(ctx: Context, wanted: Counter[str]) -> Script:
    """Take these items, as far as they go, from the chests that any work may draw on."""
    for pos, contents in list(allowed(ctx, unasked=True)):
        for item in [item for item in wanted if wanted[item] > 0 and item in contents]:
            try:
                wanted[item] -= yield from take_out(ctx, pos, item, wanted[item])
            except Failed:
                ctx.fieldwork.blame(pos, 0.5)
                raise
    yield from shut(ctx)


def shut(ctx: Context) -> Script:
    if ctx.senses.window is not None:
        yield from ctx.do(Close())


def _key(ctx: Context, pos: Pos) -> str:
    return f"{ctx.senses.dimension} {written(pos)}"
