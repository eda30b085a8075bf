"""Enchanting at a table."""

from collections.abc import Callable, Sequence

from sapwood.behaviours.actions.gear.carried import described
from sapwood.behaviours.actions.gear.levels import earn_levels
from sapwood.behaviours.actions.gear.workplace import find_workplace, work_at
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.windows import load, select, window_of
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.bridge.senses import Offer, Stack
from sapwood.trees import Failed, Script

_LAPIS = "lapis_lazuli"
_VISITS = 3


def enchant(
    ctx: Context, job: Job, choose: Callable[[], Sequence[Stack]], wanted: str | None = None, level: int = 0
) -> Script:
    """Take the best offer that it can pay for, for the one stack that `choose` gives.

    Only offers that show the `wanted` enchantment, and need at least `level`, count. If it can pay for none,
    it gets the levels and the lapis for the cheapest.
    """
    is_done = False

    def at_the_table(*stacks: Stack) -> Script:
        nonlocal is_done
        if not stacks:
            raise Failed("I have lost what I was to enchant")
        yield from load(ctx, "item", stacks[0])
        yield from confirm(lambda: window_of(ctx, "enchanting").offers, "get an offer from the table")
        offers = _suitable(window_of(ctx, "enchanting").offers, wanted, level)
        within_means = [offer for offer in offers if _can_pay(ctx, offer)]
        job.notes["price"] = offers[0].needs, offers[0].levels
        if within_means:
            yield from load(ctx, "lapis", _LAPIS, within_means[-1].levels)
            yield from select(ctx, within_means[-1])
            is_done = True

    for _ in range(_VISITS):
        needs, lapis = job.notes.get("price", (max(level, 1), 1))
        yield from find_workplace(ctx, job, "enchanting")
        yield from obtain(ctx, {_LAPIS: lapis}, job)
        yield from earn_levels(ctx, job, needs)
        yield from work_at(ctx, job, "enchanting", choose, at_the_table)
        if is_done:
            return
    raise Failed("I cannot pay for what the table offers")


def _suitable(offers: Sequence[Offer], wanted: str | None, level: int) -> list[Offer]:
    found = [offer for offer in offers if offer.needs >= level and (not wanted or offer.gives.level(wanted))]
    if not found:
        shown = "; ".join(f"{described(offer.gives)} at level {offer.needs}" for offer in offers)
        raise Impossible(f"the table offers only {shown}")
    return found


def _can_pay(ctx: Context, offer: Offer) -> bool:
    has_levels = ctx.me.level >= offer.needs or ctx.senses.game_mode == "creative"
    return has_levels and ctx.inventory[_LAPIS] >= offer.levels
