"""Making good what an explosion has done to its own house, field or pen."""

import math
from collections import Counter

from sapwood.behaviours.actions.build.construct import construct
from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.containers import CHESTS, allow
from sapwood.behaviours.actions.farm.ground import go_near
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.damage import Breach
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.items import item_for_block
from sapwood.trees import Failed, Script, phase

_WITHIN, _ONE_SITE = 96, 16
_NAME = "repairs"
_SHARE_OF_A_TRY = 0.1


def repair_blast_damage(ctx: Context) -> Script:
    """Put back every block that it can get with no search. What fails is tried again some minutes later."""
    failures, here = ctx.land.failures, ctx.me.position
    due = [each for each in ctx.land.damage.breaches(here, _WITHIN) if ctx.claims.may_alter(each.at)]
    if not (due := [each for each in due if not failures.shuns(each.at)]):
        return
    first = min(due, key=lambda each: math.dist(each.at, here))
    site = [each for each in due if math.dist(each.at, first.at) <= _ONE_SITE]
    for breach in site:
        failures.blame(breach.at, _SHARE_OF_A_TRY)  # beforehand, so that interruptions count too
    try:
        yield from phase("repair the damage", _put_back(ctx, site))
    except Failed as failure:
        ctx.journal.note("step", f"left damaged for now: {failure}")
    for breach in site:
        if blocks.REPLACEABLE[ctx.terrain.state(*breach.at)]:
            failures.blame(breach.at)


def _put_back(ctx: Context, breaches: list[Breach]) -> Script:
    items = {each.at: item_for_block(each.block) for each in breaches}
    at_hand = set[str | None]()
    for item, count in Counter(items.values()).items():
        if item and (yield from is_at_hand(ctx, {item: count})):
            at_hand.add(item)
    states = {each.at: blocks.from_saved(each.block, each.properties) for each in breaches}
    if not (cells := {pos: state for pos, state in states.items() if state and items[pos] in at_hand}):
        raise Failed("I see nothing to repair it with")
    x, y, z = map(min, zip(*cells, strict=True))
    level = ctx.land.works.structures((x, y, z))[0].ground
    blueprint = Blueprint.from_cells(
        _NAME, {(at[0], at[1] - level, at[2]): state for at, state in cells.items()}
    )
    yield from go_near(ctx, (x, level, z))
    try:
        yield from construct(ctx, blueprint, (x, y, z))
    finally:
        ctx.land.works.forget(_NAME, (x, y, z))
        for pos in cells:
            if ctx.terrain.name(pos) in CHESTS:
                ctx.land.chests.saw(pos, {})
                allow(ctx, pos)
