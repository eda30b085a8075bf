"""Asking a team-mate for what it can spare. Its `hand over` reflex does the rest."""

from collections import Counter
from contextlib import suppress

from msgspec import Struct

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.move.reach import close_in
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.team.mates import spares
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND, Vec
from sapwood.trees import Failed, Script, phase, script

ASKS, HAS_THROWN = "asks for", "has thrown"
"""The pins of a `Loan` that is asked for, and of the last that was made to each borrower."""
WITHIN_CALL = 8

_PATIENCE = 20 * TICKS_PER_SECOND
_LANDING_TICKS = 10


class Loan(Struct, frozen=True):
    lender: str
    items: dict[str, int]
    tick: int


@script
def borrow(ctx: Context, lender: str, items: dict[str, int]) -> Script:
    """Go to a team-mate, and have it throw over these items as far as it can spare them."""
    team, totals = ctx.team, {item: ctx.inventory[item] + count for item, count in items.items()}

    def locate() -> Vec | None:
        mate = ctx.senses.player(lender)
        return mate.position if mate and lender in team.present else None

    def has_all() -> bool:
        return all(ctx.inventory[item] >= total for item, total in totals.items())

    loan = Loan(lender, items, ctx.tick)
    team.pin(ASKS, loan)
    try:
        for _ in range(_PATIENCE):
            if team.pinned(HAS_THROWN, dict[str, int]).get(lender, {}).get(team.name) == loan.tick:
                yield from ctx.wait(_LANDING_TICKS)
                return (yield from collect_drops(ctx, items, enough=has_all))
            if not (yield from close_in(ctx, locate, trek, WITHIN_CALL / 2)):
                raise Failed(f"I cannot see {lender}")
            yield None
        raise Failed(f"{lender} did not hand it over")
    finally:
        team.pin(ASKS, None)


def borrow_what_is_short(ctx: Context, totals: dict[str, int]) -> Script:
    """Ask the team-mates that are near, in turn, until these totals are held."""
    for lender in spares(ctx):
        short = Counter({item: total - ctx.inventory[item] for item, total in totals.items()})
        if items := short & spares(ctx).get(lender, Counter()):
            had = ctx.inventory.counts.total()
            with suppress(Failed):
                yield from phase(f"ask {lender} for materials", borrow(ctx, lender, dict(items)))
            if ctx.inventory.counts.total() <= had:
                ctx.land.failures.blame(("borrow", lender), 0.5)
