"""Chests, barrels and the like. Things are taken only from those that the agent placed or was told to use."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from sapwood.behaviours.actions.inventory import fits, portions, room_for
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.team.mates import spares
from sapwood.behaviours.actions.transfers import inventory_can_tell, transfer, transferred
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.conscious.plans.resuming import STANDING
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.bridge.commands import Close, Transfer, Use
from sapwood.bridge.senses import Window, tally
from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Pos, Vec, beside
from sapwood.game.groups import members
from sapwood.trees import Failed, Script, script

IN_THE_ROOM = 12  # "the chest" is no further off than this

CHESTS = (
    "chest",
    "barrel",
    "trapped_chest",
    *(name for name in blocks.BLOCKS if name.endswith(("copper_chest", "shulker_box"))),
)
CONTAINERS = (*CHESTS, "hopper", "dropper", "dispenser")
"""The rest are parts of machines, and so are used only when they are named."""
WORTH_A_WALK = 128
_WINDOW_TICKS = 20


class Stocking:
    """A skill that puts an item, or else everything, into the container `at` a cell, or else into any."""

    item: str | None
    count: int | None
    at: Pos | None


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


def chests_near(ctx: Context, point: Vec, within: float, kinds: Sequence[str] = CHESTS) -> list[Pos]:
    """Nearest first."""
    return list(dict.fromkeys(whole(ctx, pos) for pos in ctx.terrain.find(kinds, point, within)))


def title(ctx: Context, pos: Pos) -> str:
    """Such as "the barrel at 3 64 0"."""
    name = ctx.terrain.name(pos)
    return f"the {spoken(name if name in CONTAINERS else 'chest')} at {written(pos)}"


def allow(ctx: Context, pos: Pos, *, unasked: bool = False) -> None:
    """Let the agent take from a chest when told to withdraw; with `unasked`, for any work too."""
    ctx.land.chests.allow(whole(ctx, pos), unasked=unasked)


def allowed(
    ctx: Context, *, unasked: bool = False, within: float = WORTH_A_WALK
) -> Iterator[tuple[Pos, dict[str, int]]]:
    """The chests around that it may take from, nearest first, with what it last saw in them."""
    for pos, contents in ctx.land.chests.nearest(ctx.me.position):
        near = math.dist(pos, ctx.me.position) <= within
        if near and ctx.land.chests.is_allowed(pos, unasked=unasked) and not ctx.land.failures.shuns(pos):
            yield pos, contents


def supplies(ctx: Context) -> Counter[str]:
    """What lies in the chests that any work may draw on, as far as the work in hand may have it.

    For a team's task, what the members nearby can spare counts too.
    """
    stored = sum((_on_offer(ctx, pos) for pos, _ in allowed(ctx, unasked=True)), Counter[str]())
    return sum(spares(ctx).values(), stored)


@script
def look_in(ctx: Context, pos: Pos) -> Script[Counter[str]]:
    """Open a chest, and remember and return what is in it. It is left open."""
    if not ctx.terrain.knows(pos):
        yield from reach(ctx, pos)
    if ctx.terrain.name(pos) not in CONTAINERS:
        ctx.land.chests.forget(pos)
        raise Failed(f"there is no chest at {written(pos)}")
    slots = (yield from opened(ctx, pos)).slots
    ctx.land.chests.saw(whole(ctx, pos), tally(slots), tally(s for s in slots if s and s.special))
    return tally(slots)


@script
def take_out(ctx: Context, pos: Pos, item: str, count: int, job: Job | None = None) -> Script[int]:
    """Take up to `count` of an item from a chest, as far as there is room, and return how many."""
    job, taken = job or Job(), 0
    total = job.notes.get("moved", 0) + count
    while (wanted := min(count - taken, (yield from look_in(ctx, pos))[item])) > 0:
        if not room_for(ctx.inventory, item):
            yield from make_room(ctx, item)
        elif gain := (yield from _move(ctx, job, Transfer(item, wanted, "inventory"), total)):
            taken += gain
        else:
            raise Failed(f"I could not take the {spoken(item)} out of the chest")
    return taken


@script
def put_in(ctx: Context, pos: Pos, item: str, count: int, job: Job | None = None) -> Script[int]:
    """Put up to `count` of an item into a chest, as far as there is room, and return how many."""
    job = job or Job()
    yield from look_in(ctx, pos)
    if (count := min(count, fits((yield from opened(ctx, pos)).slots, item))) < 1:
        return 0
    stored = yield from _move(ctx, job, Transfer(item, count, "container"), job.notes.get("moved", 0) + count)
    yield from look_in(ctx, pos)
    return stored


def _move(ctx: Context, job: Job, command: Transfer, total: int) -> Script[int]:
    """Team-mates take turns, as clicks that cross in one window are lost."""
    window = ctx.senses.window
    with ctx.team.claiming() as claim:
        while window and window.at and not claim(whole(ctx, window.at)):
            yield None
            window = ctx.senses.window
        if window:
            job.notes["chest"] = window.at, tally(window.slots)[command.item]
        return (yield from transfer(ctx, job, command, total))


def moved_so_far(ctx: Context, job: Job) -> Script[int]:
    """`transferred`, for a chest. If the inventory cannot show how a move ended, the chest does."""
    notes = job.notes
    if "moving" in notes and "chest" in notes and not inventory_can_tell(ctx, job):
        (x, y, z), had = notes["chest"]
        item, _, most, inward = notes["moving"]
        with suppress(Failed):
            change = (yield from look_in(ctx, (x, y, z)))[item] - had
            notes["moved"] += max(0, min(most, -change if inward else change))
            del notes["moving"]
    return (yield from transferred(ctx, job))


def restock(ctx: Context, wanted: Counter[str]) -> Script:
    """Take these items, as far as they go, from the chests that any work may draw on."""
    for pos, _ in list(allowed(ctx, unasked=True)):
        for item in list(wanted & _on_offer(ctx, pos)):
            try:
                yield from look_in(ctx, pos)
                count = min(wanted[item], ctx.land.chests.plain(pos)[item])
                wanted[item] -= yield from take_out(ctx, pos, item, count)
            except Failed:
                ctx.land.failures.blame(pos, 0.5)
                raise
    yield from shut(ctx)


def shut(ctx: Context) -> Script:
    if ctx.senses.window is not None:
        yield from ctx.do(Close())


def look_over(ctx: Context, job: Job, within: float = IN_THE_ROOM) -> Script[bool]:
    """Look again, once for each job, in the chests that any work may draw on. True if they hold more now."""
    known, looked = supplies(ctx), job.notes.setdefault("looked in", [])
    for pos, _ in list(allowed(ctx, unasked=True, within=within)):
        if written(pos) not in looked and not ctx.land.chests.is_fresh(pos):
            with suppress(Failed):
                yield from look_in(ctx, pos)
            looked.append(written(pos))
    yield from shut(ctx)
    return bool(supplies(ctx) - known)


def _on_offer(ctx: Context, pos: Pos) -> Counter[str]:
    """What work may take from a chest: nothing special, nor what it is getting in order to put there."""
    offer, steps = ctx.land.chests.plain(pos), [step for step, _ in ctx.conscious.upcoming()]
    earlier = [step for job in ctx.conscious.in_hand() for step in job.before]
    sought = _items(step.gains() for step in earlier + steps)
    gifts = _items(step.reserves() for step in steps if not isinstance(step, Stocking))
    for step in steps:
        if isinstance(step, Stocking) and (step.at is None or whole(ctx, step.at) == pos):
            for item in sought.intersection(members(step.item)) if step.item else sought - gifts:
                del offer[item]
    if (task := ctx.mind.tasks.primary) and STANDING in task.tags:  # Two jobs would trade one stock for ever.
        for step in ctx.standing.steps("steady"):
            if isinstance(step, Stocking) and step.item and step.at == pos:
                offer -= Counter(dict(portions(offer.items(), members(step.item), step.count or 0)))
    return offer


def _items(amounts: Iterable[Mapping[str, int]]) -> set[str]:
    return {item for each in amounts for name in each for item in members(name)}
