"""Digging blocks for what they drop."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import islice, product
from math import dist, hypot

from sapwood.behaviours.actions.dig import tool_for
from sapwood.behaviours.actions.drops import collect_drops, lying, lying_count
from sapwood.behaviours.actions.holes import cover_in_reach, dig_out
from sapwood.behaviours.actions.move.reach import in_reach, is_underground
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.reap import reap
from sapwood.behaviours.actions.search import NotFound, easiest_source, find_sources, may_take, sources
from sapwood.behaviours.actions.team.mates import is_taken_by_a_mate, tell_of_find
from sapwood.behaviours.actions.tidy import finish_felling, tidy_up
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.actions.yard import enter_mine, holds_the_stair, home_of, homes
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.drops import RIPE_AGE, block_drops, expected
from sapwood.game.falling import SAFE_FALL
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.nature import DEPTHS, GROUND, TRUNKS
from sapwood.game.routing import Away, Reach
from sapwood.game.tags import TAGS
from sapwood.game.terrain import table_of
from sapwood.game.tools import will_do
from sapwood.trees import Failed, Script, progress, script, until

_DROP_TICKS = 4  # a server may announce a drop a little after the block has gone
_VEIN = 2  # blocks this close to one that cannot be got to are not tried either
_SHARE_OF_A_TRY = 0.25
_MOST_MISHAPS = 8
_EFFORT = 3000  # cells: past that, another block is the better bet
_MOST_LOSSES = 6  # blocks in a row whose sure drop was never picked up
_A_STEP_ON, _A_HEAP = 5, 24  # blocks to the next one, and drops that it may leave lying meanwhile
_SHORTLIST, _CLOSE = 6, 12
_LOGS_COMPARED, _LOGS_IN_REACH, _TALLEST, _WORK_OF_A_SCAFFOLD = 40, 7, 32, 10
_TRUNKS = frozenset(TRUNKS)
_GROUND, _SOIL = frozenset(GROUND), frozenset((*TAGS["dirt"], *TAGS["sand"]))
_AT_HAND = sorted(
    product((-1, 0, 1), range(-1, 5), (-1, 0, 1)), key=lambda at: hypot(*at[::2]) + abs(at[1]) / 4
)
"""The cells beside the body, where the next block most often is, so that nothing has to be ranked."""
_LEVEL_AT_HAND = sorted(
    product(range(-2, 3), range(3), range(-2, 3)),
    key=lambda at: hypot(*at[::2]) - (at[1] == 1) / 4 + (at[1] == 2) / 4,
)


class Unequipped(Failed):
    """It lacks the tool without which the block drops nothing."""

    def __init__(self, tool: str) -> None:
        super().__init__(f"I need a {spoken(tool)} for that")
        self.tool = tool


@script
def gather(ctx: Context, names: Collection[str], items: Collection[str], total: int) -> Script:
    """Dig blocks of these names until `total` of these items are held. Raises `NotFound` if none is left.

    While a team waits for it, the rest of a tree and the tidying are left until it is idle.
    """
    is_awaited = ctx.conscious.sharing.taking_part

    def short() -> int:
        return total - sum(ctx.inventory[item] for item in items)

    def has_enough() -> bool:
        return ctx.me.on_ground and lying_count(ctx, items) >= short()

    best, losses = short(), 0.0
    wanted = best
    ctx.land.traces.asked_for = Counter(dict.fromkeys(items, total))
    while short() > 0:
        yield from progress(wanted - short(), wanted)
        target = yield from _choose(ctx, names)
        waiting = lying_count(ctx, items)
        moves_on = target is None or not in_reach(ctx, target)
        if is_awaited and target and dist(target, ctx.me.position) < _A_STEP_ON and waiting < _A_HEAP:
            moves_on = False  # It picks most of them up as it goes.
        if waiting and (waiting >= short() or moves_on):
            yield from collect_drops(ctx, items, enough=lambda: short() <= 0)
            continue
        if short() - waiting < best:
            best, losses = short() - waiting, 0
        if losses > _MOST_LOSSES:
            raise Failed("I cannot get at what the blocks drop")
        if is_awaited and target and wanted <= _LOGS_IN_REACH and ctx.terrain.name(target) in _TRUNKS:
            yield from until(dig_next(ctx, names, items, target=target), has_enough)
            losses += 1
            continue
        drops = yield from dig_next(ctx, names, items, target=target)
        losses += min(1.0, sum(drops.get(item, 0) for item in items))
    yield from progress(wanted, wanted)
    yield from cover_in_reach(ctx) if is_awaited else tidy_up(ctx)


@script
def dig_next(
    ctx: Context,
    names: Collection[str],
    wanted: Collection[str] = (),
    on_dug: Callable[[], None] = lambda: None,
    target: Pos | None = None,
) -> Script[dict[str, float]]:
    """Go to the easiest block of these names and dig it. Returns what it drops on average.

    A block that cannot be got to, or that the server puts back, is left alone and another is chosen.
    """
    with ctx.team.claiming() as claim:
        return (yield from _dig_next(ctx, names, wanted, on_dug, target, claim))


def _dig_next(
    ctx: Context,
    names: Collection[str],
    wanted: Collection[str],
    on_dug: Callable[[], None],
    target: Pos | None,
    claim: Callable[[Pos], bool],
) -> Script[dict[str, float]]:
    if (yield from finish_felling(ctx, names, on_dug)):
        return {}
    trouble = None
    for mishaps in range(_MOST_MISHAPS):
        if mishaps or target is None or is_taken_by_a_mate(ctx, target):
            target = yield from _choose(ctx, names)
        if target and (home := _home_above(ctx, target)):
            _check_tool(ctx, target, wanted)
            if (yield from enter_mine(ctx, home)):
                target = yield from _choose(ctx, names)
        if target is None:
            raise NotFound(names)
        _check_tool(ctx, target, wanted)
        if is_taken_by_a_mate(ctx, target) or not claim(target):  # A team-mate chose it meanwhile.
            return {}
        try:
            if not in_reach(ctx, target):
                tell_of_find(ctx, target)
                yield from trek(ctx, Reach(target), effort=_EFFORT)
        except Failed as failure:
            trouble = failure
            _shun_vein(ctx, target)
            continue
        if ctx.terrain.name(target) not in names:  # the way there led through it
            on_dug()
            return {}
        _check_tool(ctx, target, wanted)
        try:
            drops = yield from take_block(ctx, target, wanted, on_dug)
        except Failed as failure:
            trouble = failure
            ctx.land.failures.blame(target)
        except GeneratorExit:  # as when its breath never lasts the dig
            if ctx.terrain.name(target) in names:
                ctx.land.failures.blame(target, _SHARE_OF_A_TRY)
            raise
        else:
            yield from finish_felling(ctx, names, on_dug)
            return drops
    raise Failed(str(trouble))


def take_block(
    ctx: Context, pos: Pos, wanted: Collection[str] = (), on_dug: Callable[[], None] = lambda: None
) -> Script[dict[str, float]]:
    """Dig a block that is in reach, and sow it again if it was a crop. Returns what it drops on average."""
    if _would_harm(ctx, pos):
        yield from travel(ctx, Away([(pos[0] + 0.5, ctx.me.position[1], pos[2] + 0.5)], 1), effort=300)
        if _would_harm(ctx, pos) or not in_reach(ctx, pos):
            raise Failed("I cannot dig there safely")
    state = ctx.terrain.state(*pos)
    name = blocks.name_of(state)
    if not may_take(ctx, pos):
        raise Failed(f"I may not take that {spoken(name)}")
    if name in RIPE_AGE:
        return (yield from reap(ctx, pos, on_dug))
    drops = expected(block_drops(state, tool_for(ctx.inventory, state, wanted)))
    seen = len(lying(ctx, drops)), ctx.inventory.counts.total()
    refilled = False
    try:
        yield from dig_out(ctx, pos, wanted)
        refilled = bool(blocks.FALLS[state])  # more of it may slide into the same cell
        yield from wait_until(
            lambda: (len(lying(ctx, drops)), ctx.inventory.counts.total()) != seen, _DROP_TICKS
        )
    finally:
        if gone := refilled or ctx.terrain.state(*pos) != state:
            on_dug()
    if name not in DEPTHS and not ctx.land.traces.is_buried(pos):
        ctx.land.explored.finds[name] = pos
    if not gone:
        raise Failed(f"the {spoken(name)} will not stay dug")
    return drops


def _choose(ctx: Context, names: Collection[str]) -> Script[Pos | None]:
    """The easiest block, or one nearly as easy that needs no walking. One that leaves a scar is last."""
    (x, y, z), state, wanted = feet_cell(ctx.me.position), ctx.terrain.state, table_of(frozenset(names))
    yards = homes(ctx)

    def suits(pos: Pos) -> bool:
        return not (_would_scar(ctx, pos, yards) or is_taken_by_a_mate(ctx, pos)) and may_take(ctx, pos)

    # A team's share is small, and the climb out of a shaft would take as long as the digging.
    stays_level = ctx.conscious.sharing.taking_part and ctx.land.traces.is_sunk((x, y, z))
    for dx, dy, dz in _LEVEL_AT_HAND if stays_level else _AT_HAND:
        if (
            wanted[state(x + dx, y + dy, z + dz)]
            and _is_handy(ctx, pos := (x + dx, y + dy, z + dz))
            and suits(pos)
        ):
            return pos
    if not _TRUNKS.isdisjoint(names) and (first := (yield from easiest_source(ctx, names))):
        logs = yield from find_sources(ctx, names, _LOGS_COMPARED)
        return min(logs, key=lambda log: log[0] + _climb(ctx, log[1]), default=(0, first))[1]
    if stays_level:
        level = sources(ctx, names, lambda pos: 0 <= pos[1] - y <= 1 and suits(pos), most=_CLOSE)
        for _, pos in islice(level, 1):
            return pos
    easiest = None
    for _, pos in islice(sources(ctx, names, suits, most=_CLOSE), _SHORTLIST):
        if _is_safe_from_here(ctx, pos):
            return pos
        easiest = easiest or pos
    easiest = easiest or (yield from easiest_source(ctx, names, suits))
    return easiest or (yield from easiest_source(ctx, names))


def _climb(ctx: Context, log: Pos) -> float:
    """The work, in blocks walked, that the height of a tree adds to felling it whole."""
    x, y, z = log
    trunk = blocks.block_of(ctx.terrain.state(*log)).states
    height = sum(state in trunk for state in ctx.terrain.shaft(x, z, y - _TALLEST, y + _TALLEST))
    return _WORK_OF_A_SCAFFOLD * max(0, height - _LOGS_IN_REACH)


def _would_scar(ctx: Context, pos: Pos, yards: list[Pos]) -> bool:
    """Whether digging a block would turn a scrape into a pit, break a yard's ground or spoil the mine."""
    traces, name = ctx.land.traces, ctx.terrain.name(pos)
    if name not in _GROUND:
        return False
    if name in _SOIL and traces.is_dug_out(pos):
        return True
    if home_of(yards, pos) is None or name.endswith("_ore"):
        return False
    return name in _SOIL or not traces.is_buried(pos) or holds_the_stair(ctx, pos)


def _home_above(ctx: Context, target: Pos) -> Pos | None:
    """The home in whose yard it would break the ground on its way to a block."""
    here, traces = feet_cell(ctx.me.position), ctx.land.traces
    if in_reach(ctx, target) or not traces.is_buried(target) or traces.is_buried(here) or is_underground(ctx):
        return None
    return home_of(yards := homes(ctx), target) or home_of(yards, here)


def _is_handy(ctx: Context, pos: Pos) -> bool:
    dry = not blocks.WATER[ctx.terrain.state(*shift(pos, dy=1))]
    return dry and not ctx.land.failures.shuns(pos) and _is_safe_from_here(ctx, pos)


def _is_safe_from_here(ctx: Context, pos: Pos) -> bool:
    """A floor over a cave is left, as its drop would be lost and the body might be stranded."""
    holes_the_floor = pos[1] < ctx.me.position[1] - 0.5 and _covers_a_fall(ctx, pos)
    return not holes_the_floor and in_reach(ctx, pos) and not _would_harm(ctx, pos)


def _check_tool(ctx: Context, pos: Pos, wanted: Collection[str]) -> None:
    state = ctx.terrain.state(*pos)
    if not will_do(tool_for(ctx.inventory, state, wanted), state, wanted):
        raise Unequipped(next(iter(blocks.block_of(state).harvest_tools), "better_tool"))


def _would_harm(ctx: Context, pos: Pos) -> bool:
    """Whether digging this would drop the body far, or bring sand down on it."""
    here, state = standpoint(ctx), ctx.terrain.state
    if pos[::2] != here[::2]:
        return False
    if pos[1] > here[1]:
        return bool(blocks.FALLS[state(*shift(pos, dy=1))])
    return _covers_a_fall(ctx, pos)


def _covers_a_fall(ctx: Context, pos: Pos) -> bool:
    for depth in range(1, SAFE_FALL + 1):
        below = ctx.terrain.state(*shift(pos, dy=-depth))
        if blocks.HARMFUL[below] or blocks.SOLID[below]:
            return bool(blocks.HARMFUL[below])
    return True


def _shun_vein(ctx: Context, pos: Pos) -> None:
    state, span = ctx.terrain.state(*pos), range(-_VEIN, _VEIN + 1)
    for near in (shift(pos, dx, dy, dz) for dx in span for dy in span for dz in span):
        if ctx.terrain.state(*near) == state and not in_reach(ctx, near):
            ctx.land.failures.blame(near)
    ctx.land.failures.blame(pos)
