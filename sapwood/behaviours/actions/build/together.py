"""One member's part in a building that a team puts up. One of them sees to whatever is left."""

import math
from collections import Counter
from collections.abc import Container, Mapping
from contextlib import suppress
from itertools import takewhile

from sapwood.behaviours.actions.build.chores import Chore, Dismantle
from sapwood.behaviours.actions.build.construct import (
    do_one,
    get_out,
    is_supplied,
    return_to,
    stand_clear,
    working_on,
)
from sapwood.behaviours.actions.build.materials import fetch, next_load, sparing_the_site
from sapwood.behaviours.actions.build.site import FOOTING_DEPTH, Site
from sapwood.behaviours.actions.build.work_order import WorkOrder
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.get.plan import rules_of
from sapwood.behaviours.actions.inventory import stock
from sapwood.behaviours.actions.team.mates import carried, mates_in_view, spares
from sapwood.behaviours.actions.team.pool import pool, sit_out
from sapwood.behaviours.conscious import Job, Part
from sapwood.behaviours.context import Context
from sapwood.game import Unobtainable, blocks, solve
from sapwood.game.blueprints import Blueprint
from sapwood.game.geometry import PLAYER_HEIGHT, PLAYER_WIDTH, Pos, Vec, feet_cell, off_centre, shift
from sapwood.game.gradual import Gradual, at_once, over_ticks
from sapwood.game.placement.clicks import is_fragile
from sapwood.game.solver.solving import MOST_OF_AN_ITEM
from sapwood.game.solver.steps import Operation, bill_of_materials
from sapwood.trees import Failed, Script, phase, until

_MOST_KINDS = 10  # in a building whose materials are gathered together; the solver plans no more in a tick
_A_FEW = 12  # so many of an item are one member's to make
_WORTH_A_SHOVEL = 8  # blocks of soil for each member to clear
_NOT_WORTH_SPLITTING, _A_HANDFUL = 4, 24  # of one item, and of all that is left
_ROUNDING = 1  # more of the raw material for each member, as its crafts come in batches
_AHEAD, _ARM = 2, 7  # layers above the lowest in which it lays what is at hand, and how far that may be
_PAUSE_TICKS, _STALEMATE_TICKS = 5, 60


def lend_a_hand(ctx: Context, blueprint: Blueprint, corner: Pos, job: Job, part: Part) -> Script:
    """Get a share of the materials and lay it, until no member has anything that it can lay."""
    try:
        with ctx.earmarks.keeping({}):
            yield from working_on(
                ctx, blueprint, corner, job, lambda site: _Hand(ctx, site, job, part).work()
            )
    except Failed:
        job.notes.pop("load", None)
        part.post("has", None)
        part.post("loaded", True)
        part.post("fetched", True)
        raise
    part.post("has", None)


class _Hand:
    """What it `has` is the materials that it carries or is fetching, which the others therefore leave out."""

    def __init__(self, ctx: Context, site: Site, job: Job, part: Part) -> None:
        self._ctx, self._site, self._job, self._part = ctx, site, job, part
        self._bill: Counter[str] = Counter()
        self._odd: Container[str] = ()
        self._raw, self._gathered_in_all = "", 0

    def work(self) -> Script:
        ctx, part, notes = self._ctx, self._part, self._job.notes
        yield from self._look()
        raw, total, odd = yield from part.agree("materials", tuple[str, int, dict[str, str]], self._sort_out)
        self._odd = odd
        part.post("loaded", "loaded" in notes or None)
        if "errand run" not in notes:
            notes.setdefault("load", {item: self._bill[item] for item in odd if odd[item] == part.name})
            if notes["load"]:
                sit_out(part)
            yield from self._fetch()
            notes["errand run"] = True
        yield from self._look()
        if raw and "gathered" not in notes:
            yield from phase("gather with the others", self._gather(raw, total))
            notes["gathered"] = ctx.inventory[raw]
        part.post("raw", notes.get("gathered"))
        self._raw, self._gathered_in_all = raw, total
        yield from phase("lay blocks", self._lay())

    def _sort_out(self) -> Script[tuple[str, int, dict[str, str]]]:
        """What most of it is made from, how much of that the team needs, and who gets each odd item."""
        ctx, hands = self._ctx, self._part.hands
        if len(self._bill) > _MOST_KINDS:
            return "", 0, {}
        load = self._bill & (yield from over_ticks(next_load(ctx, self._site)))
        have = supplies(ctx) + stock(ctx)
        raw, odd = (yield from self._main_material(dict(load.most_common(2)), have)), []
        for item in (item for item in load if load[item] <= _A_FEW):
            if any(step.kind != "craft" for step in (yield from _plan(ctx, {item: load[item]}, have, raw))):
                odd.append(item)
        total = yield from _raw_for(ctx, {item: load[item] for item in load if item not in odd}, have, raw)
        errands = {item: hands[-1 - index % len(hands)] for index, item in enumerate(odd)}
        if raw and total > sum(self._stocks(raw)):
            total += _ROUNDING * len(hands)
        return raw, total, errands

    def _main_material(self, bulk: Mapping[str, int], have: Counter[str]) -> Script[str]:
        """What the bulk is made from, if several carry most of that between them or it has to be got."""
        with suppress(Failed):  # It may be something that can only be had from a chest.
            needs = bill_of_materials((yield from _plan(self._ctx, bulk, Counter())))
            for raw, count in Counter(needs).most_common(1):
                if sum(map(bool, stocks := self._stocks(raw))) > 1 and 2 * sum(stocks) > count:
                    return raw
        needs = bill_of_materials((yield from _plan(self._ctx, bulk, have)))
        return max(needs, key=needs.__getitem__, default="")

    def _stocks(self, raw: str) -> list[int]:
        return [count for name, count in carried(self._ctx, raw).items() if name in self._part.hands]

    def _gather(self, raw: str, total: int) -> Script:
        ctx, part, site = self._ctx, self._part, self._site
        soil = sum(
            blocks.block_of(ctx.terrain.state(*pos)).tool == "shovel" for pos in site.cells(site.in_the_way)
        )
        wants_one = soil >= _WORTH_A_SHOVEL * len(part.hands) and raw.endswith("_log")
        has_one = any(item.endswith("_shovel") for item in ctx.inventory.counts)
        kit = {"stone_shovel": 1} if wants_one and not has_one else {}

        def lacking() -> int:
            part.post("raw", ctx.inventory[raw])
            return total - sum(part.posted("raw", int).values())

        with sparing_the_site(ctx, self._site):
            yield from pool(ctx, self._job, part, raw, lacking, kit=kit, to=shift(site.low, dy=FOOTING_DEPTH))
        self._job.notes["kit"] = kit if "cobblestone" in ctx.inventory else {}  # Its plan would make it last.

    def _lay(self) -> Script:
        ctx, site, job, part = self._ctx, self._site, self._job, self._part
        work, idle_since, is_laden = _SharedOrder(ctx, site, self._odd), math.inf, False
        while True:
            if not site.is_known() and "load" not in job.notes:  # From here it cannot tell what is left.
                if "loaded" in job.notes or job.notes.get("gathered", 0) <= _NOT_WORTH_SPLITTING:
                    job.notes.setdefault("loaded", {})
                    part.post("loaded", True)
                    part.post("helped", True)  # so that the others do not wait for it
                yield from return_to(ctx, site)
                part.post("helped", None)
            yield from self._look()
            unclaimed = self._unclaimed()
            may_get_more = bool(unclaimed) and not is_laden
            is_due = "load" in job.notes or "loaded" not in job.notes
            if is_due or (idle_since < ctx.tick and may_get_more and self._share()):
                had = ctx.inventory.counts
                yield from self._take_a_load()
                is_laden = not is_due and ctx.inventory.counts == had  # until it has laid something
                idle_since = idle_since if is_laden else math.inf
                continue
            part.post("fetched", True)
            yield from return_to(ctx, site)
            chores = [chore for chore in (yield from over_ticks(work.chores())) if is_supplied(ctx, chore)]
            job.progress(site.total - site.left, site.total, "building")
            idle_since = math.inf if chores else min(idle_since, ctx.tick)
            part.post("stuck", ctx.tick - idle_since >= _STALEMATE_TICKS or None)
            if chores:
                is_laden = False
                with ctx.earmarks.keeping(self._held()), ctx.team.claiming() as claim:
                    yield from do_one(ctx, site, work, chores, claim)
                continue
            others = set(part.hands) - {part.name, *part.posted("stuck", bool), *part.posted("helped", bool)}
            if not site.left or not (others or may_get_more or ctx.tick - idle_since < _STALEMATE_TICKS):
                return (yield from stand_clear(ctx, site) if site.left else get_out(ctx, site))
            if ctx.tick - idle_since >= _STALEMATE_TICKS / 3 or work.is_in_the_way():
                yield from stand_clear(ctx, site)
            yield from ctx.wait(_PAUSE_TICKS)

    def _look(self) -> Script:
        yield from over_ticks(self._site.look())
        self._bill = yield from over_ticks(self._site.bill())
        fetching: Counter[str] = Counter(self._job.notes.get("load", {}))
        self._part.post("has", (self._held() | fetching) & self._bill)

    def _held(self) -> Counter[str]:
        """What it carries of the bill. While another is still fetching, more than its own load is theirs."""
        held, loaded = self._bill & Counter(self._ctx.inventory.counts), self._job.notes.get("loaded")
        if loaded is None:
            return Counter({item: count for item, count in held.items() if item in self._odd})
        is_all_fetched = len(self._part.posted("fetched", bool)) == len(self._part.hands)
        return held if is_all_fetched else held & Counter(loaded)

    def _unclaimed(self) -> Counter[str]:
        return self._bill - sum(map(Counter, self._part.posted("has", dict[str, int]).values()), Counter())

    def _take_a_load(self) -> Script:
        ctx, part, notes = self._ctx, self._part, self._job.notes
        part.post("stuck", None)
        if "load" not in notes:
            most = yield from over_ticks(next_load(ctx, self._site))
            share, unclaimed = self._share(), self._unclaimed()
            wanted = Counter({item: _portion(count, share) for item, count in unclaimed.items()})
            scaffolds = Counter(dirt=max(most["dirt"] - self._bill["dirt"], 0))
            load = self._held() + (wanted & most or wanted & Counter(most.keys()))
            part.post("has", load)
            part.post("loaded", True)
            load = yield from self._within_means(load + Counter(notes.get("kit", {})))
            notes.update(load=dict(load + scaffolds), loaded=dict(load + scaffolds), kit={})
        part.post("loaded", True)
        part.post("has", notes["load"])
        yield from stand_clear(ctx, self._site)
        yield from self._fetch()

    def _within_means(self, load: Counter[str]) -> Script[Counter[str]]:
        """As much of a load as its own raw material will make. It gathers again only if the team is short."""
        ctx, raw = self._ctx, self._raw
        if not raw:
            return load
        have = supplies(ctx) - sum(spares(ctx).values(), Counter()) + stock(ctx)
        own, in_all = ctx.inventory[raw], sum(self._stocks(raw))
        is_first = "loaded" not in self._job.notes
        if not is_first and (yield from _raw_for(ctx, load + self._unclaimed(), have, raw)) > in_all:
            return load
        while to_make := load - stock(ctx):
            if (needed := (yield from _raw_for(ctx, load, have, raw))) <= own:
                break
            item, count = to_make.most_common(1)[0]
            load[item] -= min(count, max(to_make.total() * (needed - own) // needed, 1))
            load = +load
        return load

    def _share(self) -> float:
        """Of what nobody has taken on. That of its first load is its share of what is gathered."""
        part, notes = self._part, self._job.notes
        loaded = part.posted("loaded", bool)
        to_come = [name for name in part.hands if name not in loaded]
        if "loaded" in notes:
            return 0 if to_come else 1 if self._unclaimed().total() <= _A_HANDFUL else 1 / len(part.hands)
        if not self._gathered_in_all or len(to_come) == 1:
            return 1 / max(len(to_come), 1)
        stocks = part.posted("raw", int)
        used = sum(count for name, count in stocks.items() if name in loaded)
        return int(notes["gathered"]) / max(max(self._gathered_in_all, sum(stocks.values())) - used, 1)

    def _fetch(self) -> Script:
        """It gives up a load if the others have laid, or have, all that is needed of it."""
        ctx, site, job, part = self._ctx, self._site, self._job, self._part
        load = Counter(job.notes["load"])
        part.post("has", load)

        def is_needless() -> bool:
            if ctx.tick % _STALEMATE_TICKS or len(self._bill) > _MOST_KINDS or not site.is_known():
                return False
            at_once(site.look())  # It is quick, as only what has changed since the last look is compared.
            others = (
                Counter(has) for name, has in part.posted("has", dict[str, int]).items() if name != part.name
            )
            return not (at_once(site.bill()) - sum(others, Counter(ctx.inventory.counts))) & load

        if not (yield from until(fetch(ctx, site, job), is_needless)):
            job.notes.pop("load", None)
            job.notes.pop("obtain", None)
        yield None


def _plan(
    ctx: Context, goals: Mapping[str, int], have: Counter[str], raw: str = ""
) -> Script[list[Operation]]:
    """The steps to some goals, given no end of a `raw` material. A table is made unless it has one."""
    yield None
    plenty = Counter({raw: MOST_OF_AN_ITEM} if raw else {})
    try:
        return solve(goals, have | plenty, rules=rules_of(ctx), stations=["furnace"])
    except Unobtainable as error:
        raise Failed(str(error)) from None


def _raw_for(ctx: Context, goals: Mapping[str, int], have: Counter[str], raw: str) -> Script[int]:
    steps = yield from _plan(ctx, goals, have, raw)
    return goals.get(raw, 0) + sum(step.uses.get(raw, 0) for step in steps)


def _portion(count: int, share: float) -> int:
    """A few are not worth splitting, and so go whole to a member that comes for more."""
    return count if count <= _NOT_WORTH_SPLITTING and share > 0 else round(count * share)


class _SharedOrder(WorkOrder):
    """Offers what the body has the block for, and no team-mate has claimed or stands in.

    It goes ahead of the others only where a block has something to be laid against.
    """

    def __init__(self, ctx: Context, site: Site, late: Container[str]) -> None:
        super().__init__(ctx, site, set())
        self._late = late
        self._mates: list[Vec] = []
        self._is_rising, self._holds_the_ceiling = True, False

    def chores(self) -> Gradual[list[Chore]]:
        self._mates = [mate.position for mate in mates_in_view(self._ctx)]
        self._is_rising = (yield from self._lowest()) is not None
        self._holds_the_ceiling = self._has_work_below()
        return (yield from super().chores())

    def is_in_the_way(self) -> bool:
        here = [self._ctx.me.position]
        return any(_is_among(pos, here) for pos in self._site.cells(self._site.missing))

    def _is_open(self, pos: Pos) -> bool:
        bears_one = self._ctx.claims.owns(pos) and _is_among(pos, self._mates, depth=math.inf)
        is_theirs = pos in self._ctx.team.taken or bears_one or _is_among(pos, self._mates, depth=0)
        return super()._is_open(pos) and not is_theirs

    def _has_run_out(self, pos: Pos) -> bool:
        """Or has to wait: a door for the walls and the roof, and all above a cellar until that is left."""
        item, is_above = self._site.item(pos), pos[1] >= self._site.level - 1
        waits = (item.endswith("_door") and self._is_rising) or (is_above and self._holds_the_ceiling)
        return waits or item not in self._ctx.inventory

    def _has_work_below(self) -> bool:
        """Whether it has a cellar that is unfinished or has someone in it, who might be shut in."""
        site, ceiling = self._site, self._site.level - 1
        if site.low[1] + FOOTING_DEPTH >= ceiling:
            return False
        bodies = map(feet_cell, (self._ctx.me.position, *self._mates))
        is_occupied = any(site.covers(feet) and site.low[1] < feet[1] < ceiling for feet in bodies)
        return (
            is_occupied
            or min(site.layers(site.missing), default=ceiling) < ceiling
            or bool(self._left_below())
        )

    def _left_below(self) -> list[Pos]:
        """The scaffolds in a cellar, from the top down."""
        site, owns = self._site, self._ctx.claims.owns
        below = takewhile(lambda pos: pos[1] < site.level - 1, site.cells(site.in_the_way))
        return [pos for pos in below if owns(pos) and self._strikes[pos] <= 1][::-1]

    def _raising(self) -> Gradual[list[Chore]]:
        lowest = yield from self._lowest()
        if lowest is None:
            return []
        if self._holds_the_ceiling and lowest >= self._site.level - 1:
            return [Dismantle(pos) for pos in self._left_below()[:1] if self._is_open(pos)]
        for y in range(lowest, min(lowest + _AHEAD, self._site.high[1]) + 1):
            if chores := (yield from self._offers(self._site.missing, self._at_hand, y, most=1)):
                return chores
        if any(isinstance(cell, tuple) and cell[1] == lowest for cell in self._ctx.team.taken):
            return (yield from self._offers(self._site.missing, self._laying, lowest))
        return (yield from self._in_layer(lowest))

    def _at_hand(self, pos: Pos) -> Chore | None:
        """A block that can be laid without a step, and that would cover nothing still to be laid."""
        site, here = self._site, self._ctx.me.position
        if math.dist(pos, here) > _ARM or site.has(site.missing, shift(pos, dy=-1)):
            return None
        chore = self._laying(pos)
        return chore if chore and chore.can_be_done(site.terrain, here) else None

    def _dismantling(self) -> Gradual[list[Chore]]:
        return (yield from super()._dismantling()) if (yield from self._lowest()) is None else []

    def _lowest(self) -> Gradual[int | None]:
        """The lowest layer that lacks a block on which others may rest."""
        site = self._site
        for pos in site.cells(site.missing):
            if not (is_fragile(site.wanted(pos)) or site.item(pos) in self._late):
                return pos[1]
            yield 3
        return None


def _is_among(pos: Pos, bodies: list[Vec], depth: float = 0) -> bool:
    """Whether a body is partly in a cell, or no more than `depth` above it."""
    reach = (1 + PLAYER_WIDTH) / 2
    return any(
        off_centre(feet, pos) < reach and -PLAYER_HEIGHT < feet[1] - pos[1] < 1 + depth for feet in bodies
    )
