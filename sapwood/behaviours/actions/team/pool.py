"""Getting a count of something between them. The solver plans each member's share for that member."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial

from msgspec import Struct

from sapwood.behaviours.actions.amounts import provide
from sapwood.behaviours.actions.drops import collect_drops, lying_count
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.get.plan import Sourcing, plan_for
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.move.reach import in_reach, is_underground
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.search import find_sources
from sapwood.behaviours.conscious import Impossible, Job, Part, Step
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.geometry import TICKS_PER_SECOND, WALKING_SPEED, Pos, feet_cell
from sapwood.game.groups import members
from sapwood.game.mobs import MOBS
from sapwood.game.names import MOST_ITEMS
from sapwood.game.nature import NATURAL
from sapwood.game.routing import Open, Reach
from sapwood.game.survey import trudge
from sapwood.trees import Failed, Script, until

_BIDDING_TICKS = 40
_WORTH_GOING_ON = 3  # items that it would take off the others
_TO_JUDGE_A_RATE = 5  # seconds
_A_STOREY, _DEEPEST = 2, 24  # blocks
_AROUND = (2, 0), (-2, 0), (0, 2), (0, -2)
_SOIL = "dirt", "grass_block"
_SECONDS = {"craft": 0.3, "smelt": 10.0}
_A_BLOCK, _A_FETCH, _A_SEARCH = 3.0, 5.0, 120.0  # seconds


class Bid(Struct, frozen=True):
    """The `seconds` that a member would take over one of an item, and how many it is `bringing`.

    Of those, some are dug and `lying` at its feet. It has `begun` once it has come by any, and since then
    has come by them at a `rate` for each second. It is so many seconds `away` from where they are wanted.
    """

    seconds: float
    bringing: int = 0
    lying: int = 0
    trouble: str = ""
    begun: bool = False
    rate: float = 0
    away: int = 0


def pool(
    ctx: Context,
    job: Job,
    part: Part,
    item: str,
    lacking: Callable[[], int],
    *,
    kit: Mapping[str, int] = {},
    to: Pos | None = None,
) -> Script:
    """Get a share of an item, until the team is `lacking` none. That is asked on every tick.

    Shares are even, and go to the quickest first. Where the item is dug or hunted, whoever has its share
    goes on, and all stop as soon as there is enough. A member gets its `kit` along with its share.
    If they are wanted somewhere, a member returns as soon as the others will have got the rest by the time
    that it has walked `to` there. So the farthest leave first, and all arrive together.
    """
    job.notes.setdefault("pool", {"aim": 0, "trouble": ""})
    with ctx.earmarks.keeping(dict.fromkeys(members(item), MOST_ITEMS)):
        try:
            if lacking() > 0:
                yield from until(_bring_in(ctx, job, part, item, lacking, kit, to), lambda: lacking() <= 0)
        except Failed:
            del job.notes["pool"]
            raise
    part.post("bid", None)
    job.notes.pop("obtain", None)
    del job.notes["pool"]


def _bring_in(
    ctx: Context,
    job: Job,
    part: Part,
    item: str,
    lacking: Callable[[], int],
    kit: Mapping[str, int],
    to: Pos | None,
) -> Script:
    notes, began, at_first = job.notes["pool"], ctx.tick, held(ctx, item)
    since, rate, away = math.inf, 0.0, 0

    def bids() -> dict[str, Bid]:
        nonlocal since, rate, away
        bringing = max(notes["aim"] - held(ctx, item), 0)
        lying = min(lying_count(ctx, members(item)), bringing) if notes["is raw"] else 0
        got = held(ctx, item) + lying - at_first
        since = min(since, ctx.tick) if got > 0 else math.inf
        if to and ctx.tick % TICKS_PER_SECOND == 0:
            rate = max(got, 0) / max((ctx.tick - since) / TICKS_PER_SECOND, _TO_JUDGE_A_RATE)
            away = round(trudge(ctx.me.position, to) / WALKING_SPEED)
        part.post("bid", Bid(notes["seconds"], bringing, lying, notes["trouble"], got > 0, rate, away))
        return part.posted("bid", Bid)

    def is_all_dug() -> bool:
        return expected(bids().values(), away) >= lacking()

    if "seconds" not in notes:
        try:
            plan = yield from plan_for(ctx, {item: held(ctx, item) + 1})
            notes["is raw"] = bool(plan.steps and plan.steps[-1].sources)
            notes["seconds"] = yield from seconds_for(ctx, plan)
        except Impossible as refusal:
            notes.update({"is raw": False, "seconds": 0, "trouble": str(refusal)})
    while True:
        offers, hands = bids(), part.hands
        able = {name: bid for name, bid in offers.items() if not bid.trouble}
        idle = sorted((name for name in able if not able[name].bringing), key=lambda name: able[name].seconds)
        unclaimed = lacking() - sum(bid.bringing for bid in able.values())
        if offers[part.name].bringing:
            try:
                goals = {**kit, item: notes["aim"]}
                if not (yield from until(provide(ctx, job, goals, obtain), is_all_dug)):
                    yield from until(collect_drops(ctx, members(item)), lambda: not bids())
            except Failed as failure:
                notes["trouble"] = str(failure)
                job.notes.pop("obtain", None)
            notes["aim"] = 0
        elif to and is_all_dug():
            return
        elif len(offers) < len(hands) and ctx.tick < began + _BIDDING_TICKS:
            pass
        elif not able:
            raise Impossible(notes["trouble"])
        elif unclaimed > 0 and idle[:1] == [part.name]:
            notes["aim"] = held(ctx, item) + math.ceil(unclaimed / len(idle))
            continue
        elif unclaimed <= 0 and part.name in idle:
            if notes["is raw"] and (relief := _relief(lacking(), able, part.name)):
                notes["aim"] = held(ctx, item) + relief
                continue
            if to:
                return
        yield None


def expected(bids: Iterable[Bid], seconds: int) -> float:
    """How many more the members can pick up or dig, and still be where they are wanted in so many seconds."""
    return sum(bid.lying + bid.rate * max(seconds - bid.away, 0) for bid in bids if bid.bringing)


def sit_out(part: Part) -> None:
    """Tell the others not to wait for this member's bid."""
    part.post("bid", Bid(0, trouble="I have other things to do"))


def _relief(lacking: int, bids: Mapping[str, Bid], name: str) -> int:
    """How many a member that has its share takes off the others. One that has yet to begin may never."""
    left = max(lacking - sum(bid.lying for bid in bids.values()), 0)
    if bids[name].begun and not any(bid.begun and bid.bringing for bid in bids.values()):
        return math.ceil(left / sum(bid.begun for bid in bids.values()))
    at_work = sum(bool(bid.bringing) for bid in bids.values()) + 1 if bids[name].begun else len(bids)
    return share if (share := left // at_work) >= _WORTH_GOING_ON else 0


def seconds_for(ctx: Context, plan: Sourcing) -> Script[float]:
    """Roughly how long a plan would take from where the body is."""
    seconds = _A_FETCH * bool(plan.fetch)
    for step in plan.steps:
        seconds += step.times * _SECONDS.get(step.kind, _A_BLOCK)
        if step.sources and step.sources[0] in MOBS:
            mobs = (each.position for each in ctx.senses.entities if each.name in step.sources)
            seconds += min(
                (math.dist(mob, ctx.me.position) / WALKING_SPEED for mob in mobs), default=_A_SEARCH
            )
        elif step.sources:
            nearest = yield from find_sources(ctx, step.sources)
            seconds += nearest[0][0] / WALKING_SPEED if nearest else _A_SEARCH
    return seconds


def deliver(
    ctx: Context,
    job: Job,
    part: Part,
    item: str,
    total: int,
    skill_for: Callable[[int], Step],
    counted: str,
    notes: Mapping[str, object] | None = None,
    kept: int = 0,
    chest: Pos | None = None,
) -> Script:
    """Have each member part with what it holds of a total, bar `kept`, and get together what is short.

    One that is underground also keeps what it will stand on to get up to a `chest`.
    """
    climb = lru_cache(1)(partial(_climb, ctx))
    climbs = item in SCAFFOLDS and chest is not None and not ctx.land.traces.is_buried(chest, depth=1)

    def could() -> int:
        spare = max(held(ctx, item) - kept, 0)
        if ctx.earmarks.load is not None:
            return min(spare, ctx.earmarks.load)
        cheaper = sum(ctx.inventory[each] for each in SCAFFOLDS if each != item)
        to_stand_on = climb(feet_cell(ctx.me.position)) - cheaper if climbs else 0
        return max(spare - to_stand_on, 0) if to_stand_on > _A_STOREY else spare

    def approach(chest: Pos) -> Script:
        ctx.earmarks.load = could()
        try:
            yield from _go_to(ctx, chest)
        finally:
            ctx.earmarks.load = None

    with ctx.earmarks.keeping(dict.fromkeys(members(item), MOST_ITEMS)):
        yield from part.divide(
            total,
            skill_for,
            counted,
            could=could,
            if_short=partial(pool, ctx, job, part, item, to=chest),
            approach=partial(approach, chest) if chest else None,
            notes=notes,
        )


def _climb(ctx: Context, feet: Pos) -> int:
    """How many blocks it takes to pillar up to the surface, besides the dirt that is dug on the way."""
    x, y, z = feet

    def through(shaft: Sequence[int]) -> int:
        ground = [up for up, state in enumerate(shaft, 1) if NATURAL[state] and blocks.OPAQUE[state]]
        return max(ground, default=0) - sum(blocks.name_of(state) in _SOIL for state in shaft)

    return min(through(ctx.terrain.shaft(x + dx, z + dz, y, y + _DEEPEST)) for dx, dz in _AROUND)


def _go_to(ctx: Context, chest: Pos) -> Script:
    """By the surface, as a tunnel is slower and all would crowd into one."""
    traces, here = ctx.land.traces, feet_cell(ctx.me.position)
    is_below = here[1] < chest[1] - _A_STOREY and traces.is_buried(here, depth=1)
    if (is_below or is_underground(ctx)) and not traces.is_buried(chest):
        yield from trek(ctx, Open())
    if not in_reach(ctx, chest):
        yield from trek(ctx, Reach(chest))
