"""Working on a site until it matches its blueprint."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from sapwood.behaviours.actions.build.chores import Chore, Lay, Workplace, is_sliding
from sapwood.behaviours.actions.build.differences import differences
from sapwood.behaviours.actions.build.materials import fetch, fetch_plants, next_load, runs_short
from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.actions.build.work_order import WorkOrder
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.dig import break_block, tool_for
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.fight.duel import can_hit, fight
from sapwood.behaviours.actions.move.travel import find_route, standpoint, travel
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.place import scaffolding
from sapwood.behaviours.actions.stations import is_occupied
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.blueprints.means import buildable
from sapwood.game.blueprints.naming import title_of
from sapwood.game.drops import block_drops
from sapwood.game.geometry import Pos, feet_cell, shift, standing_in
from sapwood.game.gradual import Gradual, over_ticks
from sapwood.game.routing import Near, Toward
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, phase, progress, script, until

_IDLE_ROUNDS = 3  # Passes over the site that may fix nothing.
_PATIENCE_TICKS = 20  # For a cow to move on.
_PAUSE_TICKS = 100
_EFFORT = 5000
_ON_SITE, _OVERLAND = 12, 40
_IN_THE_WAY = 1.5
_BREACH = 3
_ON_THE_WORK = 40.0  # Ticks added for standing where a scaffold would take a block's place.


@script
def construct(ctx: Context, blueprint: Blueprint, corner: Pos, job: Job | None = None) -> Script[int]:
    """Build or repair a blueprint with its lowest north-west corner at `corner`, getting the materials too.

    Nature on the site is cleared; what anyone else built there is left. Returns how many of the blueprint's
    blocks were left out, as no player can place them or no such plant was to be had, and fails unless all
    else is right. After an interruption, call it again with the same `job`.
    """
    yield from work_on(ctx, blueprint, corner, job or Job())
    return (yield from over_ticks(differences(ctx.terrain, blueprint, corner))).lacking.total()


def work_on(ctx: Context, blueprint: Blueprint, corner: Pos, job: Job) -> Script[Site]:
    def finish(site: Site) -> Script:
        yield from fetch(ctx, site, job)
        yield from _complete(ctx, site, job)
        unplanted = math.inf
        while unplanted > (unplanted := int(site.unplanted.sum())) > 0:
            if (yield from fetch_plants(ctx, site, job)):
                yield from _complete(ctx, site, job)
        yield from over_ticks(_note_rooms(ctx, site))

    return working_on(ctx, blueprint, corner, job, finish)


def _note_rooms(ctx: Context, site: Site) -> Gradual[None]:
    for pos in site.indoors():
        ctx.claims.note_room(pos)
        yield 5


def working_on(
    ctx: Context, blueprint: Blueprint, corner: Pos, job: Job, work: Callable[[Site], Script]
) -> Script[Site]:
    """Lay a site out, and keep its materials from being thrown away while some work is done on it."""
    footing = [(x, y, z) for x, y, z in job.notes.get("footing", ())]
    site = Site(ctx.terrain, (yield from over_ticks(buildable(blueprint))), corner, footing)
    ctx.land.works.built(title_of(blueprint.name), corner, blueprint.states, site.level)
    yield None
    yield from over_ticks(site.look())
    needed = (yield from over_ticks(site.bill())) + (yield from over_ticks(site.bill(site.unplanted)))
    outer = ctx.knowledge.needed
    ctx.knowledge.needed = outer.union(needed, ["dirt"])
    try:
        yield from work(site)
    finally:
        ctx.knowledge.needed = outer
    return site


def _complete(ctx: Context, site: Site, job: Job) -> Script:
    """Go over the site until nothing is wrong, or no less is."""
    fewest, idle, trouble, lacking = math.inf, 0, "", set[str]()
    while idle < _IDLE_ROUNDS:
        lacking.difference_update(supplies(ctx))  # What is in a chest was only short of room.
        work = WorkOrder(ctx, site, lacking)
        trouble = (yield from phase("lay blocks", _round(ctx, site, work, job))) or trouble
        yield from phase("get clear of the site", get_out(ctx, site))
        yield from over_ticks(site.look())
        scaffolds = yield from over_ticks(work.scaffolds())
        wrong = site.missing | site.in_the_way | site.ajar
        faults = int(wrong.sum()) + sum(site.wanted(pos) == KEEP for pos in scaffolds)
        if not faults:
            return
        example = _describe(site, site.first(wrong) or scaffolds[0])
        fewest, idle = min(fewest, faults), 0 if faults < fewest else idle + 1
        yield from ctx.wait(_PAUSE_TICKS if idle else 1)
    cause = f"; {trouble}" if trouble else ""
    raise Impossible(f"{faults} of {site.total} blocks are not right (the {example}){cause}")


def _describe(site: Site, fault: Pos) -> str:
    right = "air" if site.wanted(fault) == KEEP else blocks.name_of(site.wanted(fault))
    found = site.terrain.name(fault)
    return spoken(f"{found} at {written(fault)} should be {'swung' if found == right else right}")


def _round(ctx: Context, site: Site, work: WorkOrder, job: Job) -> Script[str]:
    """Do every chore that can be done, and return the last thing that went wrong."""
    trouble = ""
    while True:
        yield from return_to(ctx, site)
        chores = yield from over_ticks(work.chores())
        yield from progress(site.total - site.left, site.total)
        if not chores:
            return trouble
        job.progress(site.total - site.left, site.total, "building")
        ready = [chore for chore in chores if is_supplied(ctx, chore)]
        short = "dirt" not in work.lacking and runs_short(ctx, site, stuck=work.is_troubled(chores[0]))
        if short or not ready:
            item = None if short or not isinstance(chores[0], Lay) else chores[0].item
            trouble = (yield from _restock(ctx, site, job, item or "dirt", work.lacking)) or trouble
            if not short and not is_supplied(ctx, chores[0]):
                work.strike(chores[0])
            yield None
            continue
        trouble = (yield from do_one(ctx, site, work, ready)) or trouble


def do_one(
    ctx: Context,
    site: Site,
    work: WorkOrder,
    ready: Sequence[Chore],
    claim: Callable[[Pos], object] = lambda pos: None,
) -> Script[str]:
    """Do one of these chores or go to it, having called `claim` with its cell. Returns what went wrong."""
    handy = _handy(ctx, ready)
    chore = handy or ready[0]
    claim(chore.pos)
    try:
        if not handy:
            yield from _approach(ctx, site, ready, force=work.is_troubled(chore))
            if not (reached := _handy(ctx, ready)):
                raise Failed("I could not get at it")
            work.worked_on(reached)  # and no more, as scaffolds laid on the way may change what is to be done
            return ""
        if not (isinstance(chore, Lay) and work.is_troubled(chore) and (yield from _shoo(ctx, site, chore))):
            yield from chore.do(ctx)
        work.worked_on(chore)
    except Failed as failure:
        work.strike(chore)
        yield from ctx.wait(_PATIENCE_TICKS if handy else 1)
        return str(failure)
    return ""


def _shoo(ctx: Context, site: Site, chore: Lay) -> Script[bool]:
    """Drive off a mob that stays where a block goes, if it may be hit, and say whether there was one."""
    pos = chore.other_half if chore.other_half and not is_occupied(ctx, chore.pos) else chore.pos
    mobs = (each for each in ctx.senses.entities if each.kind != "player" and ctx.conduct.may_attack(each))
    mob = next((mob for mob in mobs if math.dist(mob.position, standing_in(pos)) < _IN_THE_WAY), None)
    if mob is None or not is_occupied(ctx, pos):
        return False
    if not can_hit(ctx, mob) and _is_plain(ctx, site, lid := shift(pos, dy=1)):  # It has been built over.
        yield from break_block(ctx, lid)
        yield from collect_drops(ctx, [blocks.name_of(site.wanted(lid))])
        if not (yield from until(ctx.wait(_PAUSE_TICKS), lambda: not is_occupied(ctx, pos))):
            return True
    with closing(fight(ctx, mob.id)) as blows:
        for waiting in blows:
            yield waiting
            if not is_occupied(ctx, pos):
                break
    yield None
    return True


def is_supplied(ctx: Context, chore: Chore) -> bool:
    return not isinstance(chore, Lay) or (chore.item or scaffolding(ctx) or "") in ctx.inventory


def _handy(ctx: Context, chores: Sequence[Chore]) -> Chore | None:
    if is_sliding(ctx.terrain, feet_cell(ctx.me.position)):
        return None
    return next((chore for chore in chores if chore.can_be_done(ctx.terrain, ctx.me.position)), None)


def _restock(ctx: Context, site: Site, job: Job, item: str, lacking: set[str]) -> Script[str]:
    """Fetch a load with an item in it. If that fails, say why, and note what will have to be done without."""
    load = yield from over_ticks(next_load(ctx, site, item, lacking))
    yield from get_out(ctx, site)
    try:
        yield from fetch(ctx, site, job, load)
    except Impossible as refusal:
        short = load - Counter(ctx.inventory.counts) - supplies(ctx)
        lacking.update(short or [item])
        return f"I could not get more materials: {refusal}"
    return ""


def return_to(ctx: Context, site: Site) -> Script:
    middle = (site.low[0] + site.high[0]) / 2, site.level, (site.low[2] + site.high[2]) / 2
    radius = math.dist(site.low[::2], site.high[::2]) / 2 + _ON_SITE
    x, y, z = ctx.me.position
    if math.dist((x, z), middle[::2]) > radius + _OVERLAND:  # or it might tunnel home at the site's height
        yield from come_up(ctx)
        yield from trek(ctx, Toward(*middle[::2], radius + _ON_SITE))
        x, y, z = ctx.me.position
    if not site.is_known() or math.dist((x, min(y, site.level), z), middle) > radius + _ON_SITE:
        yield from trek(ctx, Near(middle, radius))
    if not site.is_known():
        raise Failed("I cannot see the whole site")


def _approach(ctx: Context, site: Site, chores: Sequence[Chore], *, force: bool) -> Script:
    """Go to where one of the chores can be done. With `force`, through the building if need be."""
    goal = Workplace(chores, ctx.claims)
    avoid = {shift(chore.pos, dy=1): _ON_THE_WORK for chore in chores if isinstance(chore, Lay)}
    try:
        yield from travel(ctx, goal, effort=_EFFORT, avoid=avoid)
    except Failed:
        if not force:
            raise
        yield None
        with _breaching(ctx, site, standpoint(ctx), chores[0].pos):
            yield None
            yield from trek(ctx, goal, effort=_EFFORT)


@dataclass(frozen=True)
class _Outside:
    """On the ground, clear of the site."""

    site: Site

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        grounded = all(blocks.SOLID[terrain.state(*shift(pos, dy=-depth))] for depth in (1, 2))
        return not self.site.covers(pos) and grounded and pos[1] <= self.site.level + _BREACH

    def gap(self, pos: Pos) -> float:
        low, high = self.site.low, self.site.high
        inward = min(pos[0] - low[0], high[0] - pos[0], pos[2] - low[2], high[2] - pos[2]) + 1
        return max(0, inward) + max(0, pos[1] - self.site.level - _BREACH)

    def __str__(self) -> str:
        return "the ground outside"


def get_out(ctx: Context, site: Site) -> Script:
    """Make sure that the body is not walled in or stranded on the roof."""
    here, outside = standpoint(ctx), _Outside(site)
    if not site.covers(here) and here[1] <= site.level + _BREACH:
        return
    route = yield from find_route(ctx, outside, alter=False, effort=_EFFORT)
    if route and route.complete and here[1] <= site.level + 1:
        return
    try:
        yield from travel(ctx, outside, effort=_EFFORT)
    except Failed:
        yield None
        with suppress(Failed), _breaching(ctx, site, standpoint(ctx)):
            yield None
            yield from travel(ctx, outside, effort=_EFFORT)


def stand_clear(ctx: Context, site: Site) -> Script:
    """Leave the site to those who are still at work on it."""
    yield from get_out(ctx, site)
    if site.covers(standpoint(ctx)):
        with suppress(Failed):
            yield from travel(ctx, _Outside(site), alter=False, effort=_EFFORT)


@contextmanager
def _breaching(ctx: Context, site: Site, *centres: Pos) -> Iterator[None]:
    """Let the router dig through the building's plain blocks around some cells. They are put back later.

    One that has been dug through twice is spared, as putting it back may be what shuts the body in.
    """
    span = range(-_BREACH, _BREACH + 1)
    around = {shift(centre, *offset) for centre in centres for offset in itertools.product(span, repeat=3)}
    breakable = [pos for pos in sorted(around) if _is_plain(ctx, site, pos) and not ctx.claims.owns(pos)]
    breakable = [pos for pos in breakable if not ctx.land.failures.shuns(("breach", pos))]
    for pos in breakable:
        ctx.claims.own(pos)
    try:
        yield
    finally:
        for pos in breakable:
            if site.is_right(pos):
                ctx.claims.disown(pos)
            else:
                ctx.land.failures.blame(("breach", pos), 0.5)


def _is_plain(ctx: Context, site: Site, pos: Pos) -> bool:
    """Whether a cell holds its block of the blueprint, and it has the tool to dig that out whole."""
    wanted = site.wanted(pos)
    if not (blocks.SOLID[wanted] and site.is_right(pos)):
        return False
    drops = [drop.item for drop in block_drops(wanted, tool_for(ctx.inventory, wanted))]
    stores = blocks.name_of(wanted).endswith(("chest", "barrel", "furnace", "hopper", "shulker_box"))
    return not stores and drops == [blocks.name_of(wanted)]
