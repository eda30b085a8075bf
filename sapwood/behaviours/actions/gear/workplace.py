"""Finding an enchanting table, an anvil or a smithing table that it may use, or else making one."""

from collections.abc import Callable, Sequence
from functools import partial

from sapwood.behaviours.actions.gear.carried import unworn
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.search import find_sources, look_around
from sapwood.behaviours.actions.stations import may_use, pack_up, put_down
from sapwood.behaviours.actions.windows import in_window
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Stack
from sapwood.game.enchantments import shelves_around
from sapwood.game.geometry import Pos
from sapwood.game.routing import Reach
from sapwood.game.stations import STATIONS
from sapwood.trees import Failed, Script

_WORTH_A_WALK = 48
_COMPARED = 4


def find_workplace(ctx: Context, job: Job, kind: str) -> Script:
    """Note where a station stands, or come to carry one. Of enchanting tables it takes the best shelved."""
    blocks = STATIONS[kind].blocks
    if (pos := _noted(job)) and (not ctx.terrain.knows(pos) or may_use(ctx, pos, blocks)):
        return
    yield from look_around(ctx, _WORTH_A_WALK)
    found = yield from find_sources(ctx, blocks, _COMPARED, lambda pos: may_use(ctx, pos, blocks))
    places = [pos for _, pos in found]
    if kind == "enchanting":
        places.sort(key=partial(shelves_around, ctx.terrain), reverse=True)
    job.notes["workplace"] = next(iter(places), None)
    if not places and not any(block in ctx.inventory for block in blocks):
        yield from obtain(ctx, {blocks[0]: 1}, job)


def work_at(
    ctx: Context, job: Job, kind: str, choose: Callable[[], Sequence[Stack]], work: Callable[..., Script]
) -> Script:
    """Open that station, and `work` on the stacks that are chosen on arrival, as the way may wear them."""
    if (pos := _noted(job)) is None:
        carried = next((block for block in STATIONS[kind].blocks if block in ctx.inventory), None)
        if carried is None:
            raise Failed(f"I have lost the {spoken(STATIONS[kind].blocks[0])}")
        pos = job.notes["workplace"] = yield from put_down(ctx, carried)
    is_own = ctx.claims.owns(pos)
    try:
        yield from trek(ctx, Reach(pos))
    except Failed:
        ctx.land.failures.blame(pos)
        raise
    stacks = choose()
    yield from unworn(ctx, stacks, in_window(ctx, pos, work(*stacks)))
    if is_own and ctx.terrain.name(pos) in STATIONS[kind].blocks:
        ctx.claims.own(pos)  # An anvil that has chipped is another block.
    yield from pack_up(ctx)


def _noted(job: Job) -> Pos | None:
    match job.notes.get("workplace"):
        case x, y, z:
            return x, y, z
    return None
