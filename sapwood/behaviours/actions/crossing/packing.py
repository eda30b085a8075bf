"""What it takes along to work in the Nether, and when it goes back for more."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.crossing.frames import empty_frame, makings
from sapwood.behaviours.actions.crossing.through import portal_in_view
from sapwood.behaviours.actions.eat import provisions
from sapwood.behaviours.actions.get.obtain import obtain_aside
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.room import aside
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.bridge.commands import Toss
from sapwood.game.blocks import TIERS
from sapwood.game.dimensions import NETHER
from sapwood.game.items import ITEMS
from sapwood.game.piglins import is_in_gold
from sapwood.game.recipes import SMELTING
from sapwood.trees import Failed, Script, phase

# What it sets out with; the least that it would set out with; and the least that it stays on with.
_FOOD = 240, 100, 1  # in points
_DIGS = 900, 100, 1
_DIAMOND_DIGS = 2600  # A trip for twelve eyes wears out about one and a half diamond pickaxes.
_SHIELDS = 3  # One stops only about forty of an enderman's blows.
_ARMOUR_POINTS = 15, 12, 6
_FEWEST_DIGS, _SPARE_PICKAXES = 100, 3
_BLOCKS, _FEWEST_BLOCKS, _ROOM = 64, 32, 6
_A_MEAL, _HELPINGS, _BOWLS = 7, 4, 3
_ARMOUR = {"head": "golden_helmet", "chest": "iron_chestplate", "legs": "iron_leggings", "feet": "iron_boots"}


def pack_for_the_nether(ctx: Context, job: Job) -> Script:
    """Get what is lacking, going back for it if need be. Where there are no ores, it makes do."""
    notes, is_there = job.notes, ctx.senses.dimension == NETHER
    if is_there:
        yield from keep_supplied(ctx, job)
        if not ctx.land.sites.all(PORTAL_SITE):
            return
    if notes.get("packing") is None and _is_unfit(ctx, is_there):
        notes["packing"] = True
    if notes.get("packing"):
        try:
            yield from phase("pack for the Nether", _pack(ctx, job))
        except Impossible as refusal:
            if _has_ores(ctx) and _is_unfit(ctx, is_there=False):
                raise
            ctx.journal.note("step", f"going on without full gear: {refusal}", job.cause)
        notes["packing"] = False if _is_unfit(ctx, is_there=False) and not _has_ores(ctx) else None


def keep_supplied(ctx: Context, job: Job) -> Script:
    """In the Nether: have pickaxes, and blocks to bridge and hide with, but not a pack full of rubble."""
    if _digs_left(ctx) < _FEWEST_DIGS and _can_make_pickaxes(ctx):
        spares = ctx.inventory["stone_pickaxe"] + _SPARE_PICKAXES
        with suppress(Failed):
            yield from obtain_aside(ctx, {"stone_pickaxe": spares}, job)
    if ctx.inventory.free < _ROOM and (rubble := ctx.inventory["netherrack"] - 2 * _BLOCKS) > 0:
        yield from ctx.do(Toss("netherrack", rubble, aside(ctx)))
    elif held(ctx, "building_block") < _FEWEST_BLOCKS and _digs_left(ctx) > _BLOCKS:
        with suppress(Failed):
            yield from obtain_aside(ctx, {"building_block": _BLOCKS}, job)


def _can_make_pickaxes(ctx: Context) -> bool:
    return ctx.inventory["stick"] >= 2 * _SPARE_PICKAXES or held(ctx, "log") > 0


def _pack(ctx: Context, job: Job) -> Script:
    """Food comes last, as the rest takes long enough to eat it."""
    yield from obtain_aside(ctx, _gear(ctx), job)
    has_a_way = (
        ctx.senses.dimension == NETHER or ctx.land.sites.all(PORTAL_SITE) or (yield from portal_in_view(ctx))
    )
    if not (has_a_way or empty_frame(ctx) or ctx.inventory["obsidian"] >= makings()["obsidian"]):
        # The way to obsidian leads past diamonds. With a sword of them, a blaze falls to three blows.
        sword = ctx.senses.difficulty != "peaceful" and _sees_diamonds(ctx)
        yield from obtain_aside(ctx, makings() | ({"diamond_sword": 1} if sword else {}), job)
    pickaxe, digs = ("diamond_pickaxe", _DIAMOND_DIGS) if _sees_diamonds(ctx) else ("iron_pickaxe", _DIGS[0])
    if (short := digs - _digs_left(ctx)) > 0:
        spares = math.ceil(short / ITEMS[pickaxe].durability)
        yield from obtain_aside(ctx, {pickaxe: ctx.inventory[pickaxe] + spares}, job)
    if ctx.senses.difficulty != "peaceful":
        yield from _pack_food(ctx, job)


def _pack_food(ctx: Context, job: Job) -> Script:
    """Healing takes far more of it than walking does, and a raw steak is worth a third of a cooked one."""
    for _ in range(_HELPINGS):
        if cooked := _once_cooked(ctx):
            yield from obtain_aside(ctx, cooked, job)
        if (short := _FOOD[0] - provisions(ctx)) < _A_MEAL:
            return
        try:  # Meat stacks, as a stew does not.
            yield from obtain_aside(ctx, {"meat": held(ctx, "meat") + short // _A_MEAL}, job)
        except Impossible:
            yield from obtain_aside(ctx, {"food": held(ctx, "food") + min(short // _A_MEAL, _BOWLS)}, job)


def _once_cooked(ctx: Context) -> dict[str, int]:
    raw = [
        item for item in ctx.inventory.plain if item in SMELTING and ITEMS[SMELTING[item]].food > _A_MEAL / 2
    ]
    return {SMELTING[item]: ctx.inventory[SMELTING[item]] + ctx.inventory.plain[item] for item in raw}


def _is_unfit(ctx: Context, is_there: bool) -> bool:
    least = 2 if is_there else 1
    if _digs_left(ctx) < _DIGS[least]:
        return True
    if ctx.senses.difficulty == "peaceful":
        return False
    if provisions(ctx) < _FOOD[least] or not _has(ctx, "sword", TIERS["stone"]):
        return True
    armour = _armour(ctx)
    lacks_some = not (is_in_gold(armour) and "shield" in ctx.inventory) and _has_ores(ctx)
    return lacks_some or sum(ITEMS[piece].armour for piece in armour) < _ARMOUR_POINTS[least]


def _has_ores(ctx: Context) -> bool:
    return "deepslate_gold_ore" in ctx.knowledge.survey.names()


def _sees_diamonds(ctx: Context) -> bool:
    return _has_ores(ctx) and not ctx.conduct.exposed_only


def _gear(ctx: Context) -> dict[str, int]:
    gear = {"flint_and_steel": 1, "crafting_table": 1, "stick": 8 * _SPARE_PICKAXES}
    if ctx.senses.difficulty == "peaceful":
        return gear
    gear |= {"shield": _SHIELDS} | ({} if _has(ctx, "sword", TIERS["iron"]) else {"iron_sword": 1})
    owned = _armour(ctx)
    for slot, piece in _ARMOUR.items():
        as_good = any(
            ITEMS[each].slot == slot and ITEMS[each].armour >= ITEMS[piece].armour for each in owned
        )
        if not (is_in_gold(owned) if is_in_gold([piece]) else as_good):
            gear[piece] = 1
    return gear


def _armour(ctx: Context) -> list[str]:
    return [item for item in ctx.inventory.counts if item in ITEMS and ITEMS[item].slot in _ARMOUR]


def _has(ctx: Context, tool: str, tier: int) -> bool:
    return any(
        item.tool == tool and item.tier >= tier for item in filter(None, map(ITEMS.get, ctx.inventory.counts))
    )


def _digs_left(ctx: Context) -> int:
    pickaxes = (stack for stack in ctx.inventory.slots if stack and stack.item.endswith("_pickaxe"))
    return sum(ITEMS[stack.item].durability - stack.wear for stack in pickaxes if stack.item in ITEMS)
