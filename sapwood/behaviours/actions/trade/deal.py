"""Dealing with one trader: whose it is, going up to it, reading its offers, and taking one."""

import math
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from sapwood.behaviours.actions.hunt import walk_up
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.windows import then_close, unload, window_of
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traders import KnownTrader
from sapwood.behaviours.words import spoken
from sapwood.bridge import Failure
from sapwood.bridge.commands import Select, Use
from sapwood.bridge.senses import Offer
from sapwood.game.geometry import SIDES, beside, feet_cell
from sapwood.game.premises import enclosure
from sapwood.game.routing import Toward
from sapwood.game.trading import EXPERIENCE_AT, PROMOTION_TICKS, REST
from sapwood.trees import Failed, Script, script

_MERCHANT = "merchant"
_ARMS_LENGTH, _CLOSE_BY = 2, 24
_TRIES = 4
_UP_BY = 200  # a time of day
_A_PEN = 400  # cells; a longer walk among walls is a village
_ACTS_ON_A_VILLAGER = ("name_tag", "villager_spawn_egg", "lead")


class Asleep(Failed):
    """A villager in its bed does not trade."""


def is_bedtime(ctx: Context) -> bool:
    return ctx.senses.time in REST or ctx.senses.time < _UP_BY


def is_kept(ctx: Context, trader: KnownTrader) -> bool:
    """Whether a player keeps it: it is named, in a protected region, or shut in with no door to open."""
    if trader.is_kept is None and (entity := ctx.senses.entity(trader.id)):
        here = feet_cell(entity.position)
        is_shut_in, cells = enclosure(ctx.terrain, here)
        around = (ctx.terrain.name(beside(cell, side)) for cell in cells for side in SIDES)
        doors = (name for name in around if name.endswith("_door") and name != "iron_door")
        is_free = not is_shut_in or len(cells) > _A_PEN or any(doors)
        trader.judged_at = entity.position
        trader.is_kept = bool(entity.label) or not is_free
    return is_known_to_be_kept(ctx, trader)


def is_known_to_be_kept(ctx: Context, trader: KnownTrader) -> bool:
    """As `is_kept`, as far as that takes no work."""
    return bool(trader.is_kept) or not ctx.claims.may_alter(feet_cell(trader.position))


def affordable(ctx: Context, offer: Offer) -> int:
    """How many times it could take an offer with what it holds."""
    return min(offer.stock or 0, *(ctx.inventory.plain[cost.item] // cost.count for cost in offer.costs))


@script
def go_to_trader(ctx: Context, trader: KnownTrader) -> Script:
    """Get near enough to see it, if it is still where it was."""
    if math.dist(trader.position, ctx.me.position) > _CLOSE_BY:
        yield from come_up(ctx)
        yield from trek(ctx, Toward(trader.position[0], trader.position[2], _CLOSE_BY / 2))
    ctx.land.traders.glance(ctx.senses)
    if ctx.senses.entity(trader.id) is None:
        raise Failed(f"the {spoken(trader.profession)} is not where I last saw it")


@script
def read_offers(ctx: Context, trader: KnownTrader) -> Script:
    yield from _at_the_window(ctx, trader, ctx.wait(0))
    is_kept(ctx, trader)  # so that no plan counts on these offers before that is known


@script
def deal(
    ctx: Context,
    trader: KnownTrader,
    offer: Offer,
    times: int,
    on_done: Callable[[Offer], object] | None = None,
) -> Script:
    """Take an offer up to so many times, as far as its stock and the bot's means go."""
    yield from make_room(ctx, offer.gives.item, offer.gives.count, keep=[cost.item for cost in offer.costs])
    before = trader.experience
    yield from _at_the_window(ctx, trader, _take(ctx, trader, offer, times, on_done))
    due = EXPERIENCE_AT[trader.rank :]
    if due and not trader.wanders and before < trader.experience >= due[0]:
        yield from ctx.wait(PROMOTION_TICKS + 20)
        ctx.land.traders.glance(ctx.senses)


def _take(
    ctx: Context, trader: KnownTrader, planned: Offer, times: int, on_done: Callable[[Offer], object] | None
) -> Script:
    offers = list(trader.offers or ())
    offer = next(
        (each for each in offers if (each.number, each.gives) == (planned.number, planned.gives)), None
    )
    item, count = planned.gives.item, planned.gives.count
    for done in range(min(times, affordable(ctx, offer)) if offer else 0):
        assert offer is not None
        if done and not ctx.inventory.free:
            return
        had = ctx.inventory[item]
        require((yield from ctx.do(Select(offer.number))), f"pay for the {spoken(item)}")
        try:
            yield from unload(ctx, item, count)
        finally:
            if ctx.inventory[item] > had:
                offer = offers[offer.number] = replace(offer, stock=(offer.stock or 0) - 1)
                trader.offers, trader.experience = tuple(offers), trader.experience + offer.experience
                if on_done:
                    on_done(offer)


def _at_the_window(ctx: Context, trader: KnownTrader, work: Script) -> Script:
    try:
        yield from then_close(ctx, _open_window(ctx, trader), work)
    except Asleep:
        raise
    except Failed:
        ctx.land.failures.blame(trader.id, 0.5)
        raise


def _open_window(ctx: Context, trader: KnownTrader) -> Script:
    yield from _hail(ctx, trader)
    yield from confirm(lambda: window_of(ctx, _MERCHANT).offers, "see any offers")
    window = window_of(ctx, _MERCHANT)
    trader.offers, trader.experience = window.offers, window.experience


def _hail(ctx: Context, trader: KnownTrader) -> Script:
    """It may walk out of reach, or behind a wall, just as it is clicked."""
    yield from go_to_trader(ctx, trader)
    if (hand := ctx.inventory.equipment.hand) and hand.item in _ACTS_ON_A_VILLAGER:
        yield from hold(ctx, None)
    for attempt in range(_TRIES):
        if (entity := ctx.senses.entity(trader.id)) is None:
            break
        with suppress(Failed):
            yield from walk_up(ctx, entity, _ARMS_LENGTH if attempt < 2 else _ARMS_LENGTH / 2)
        result = yield from ctx.do(Use(trader.id))
        if result.ok:
            return (yield from confirm(lambda: ctx.senses.window, "trade"))
        if result.failure is Failure.REFUSED and is_bedtime(ctx) and not trader.wanders:
            raise Asleep("the villagers are asleep")
        if result.failure is Failure.REFUSED:
            raise Failed(f"the {spoken(trader.profession)} will not trade with me just now")
    raise Failed(f"I cannot get to the {spoken(trader.profession)}")
