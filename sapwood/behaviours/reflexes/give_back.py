"""Returning what it picked up of someone else's."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.drops import collect_drops, lying
from sapwood.behaviours.actions.give import aim_at, line_up, throw_once
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.debts import Debt
from sapwood.bridge.commands import Toss
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.routing import Away
from sapwood.trees import Failed, Reflex, Routine, Script, phase

_GLANCE_TICKS = 10
_LULL, _LULL_AT_WORK = 2 * TICKS_PER_SECOND, 10 * TICKS_PER_SECOND  # so that one trip returns a whole heap
_SAVING_TICKS = 3
_OFFER_TICKS = 5 * TICKS_PER_SECOND
_CLEAR = 3  # blocks from the player, so as not to pick it up again
_SHARE_OF_A_TRY = 0.25


class GiveBack(Reflex):
    """Takes a player's things to them once they are in view. It breaks off work only within `distance`."""

    def __init__(self, *, distance: float = 32) -> None:
        super().__init__("give back", self._creditor, Routine("return it", self._give_back), cooldown=200)
        self.why = lambda ctx: f"it has picked up things of {self.cue}'s"
        self.distance = distance
        self._told: set[str] = set()
        self._missed = False

    def _creditor(self, ctx: Context) -> str | None:
        debts, working = ctx.knowledge.debts, ctx.conscious.working
        if not debts or ctx.senses.tick % _GLANCE_TICKS or ctx.percepts.threats or ctx.mind.tasks.paused:
            return None
        if ctx.senses.tick - debts.changed < (_LULL_AT_WORK if working else _LULL):
            return None
        for owner in (debt.owner for debt in debts.payable(ctx.senses.inventory)):
            player = ctx.senses.player(owner)
            near = player and (not working or math.dist(player.position, ctx.me.position) <= self.distance)
            if player and near and player.health != 0 and not ctx.land.failures.shuns(("give back", owner)):
                return owner
            if not player and owner in ctx.senses.players and owner not in self._told:
                return owner
        return None

    def _give_back(self, ctx: Context) -> Script:
        if (owner := self._creditor(ctx)) is None:
            return
        if ctx.senses.player(owner) is None:
            self._told.add(owner)
            ctx.conscious.voice.say(
                f"{owner}, I picked up some things of yours. Come by and I will hand them back."
            )
            return
        try:
            yield from phase(f"go to {owner}", line_up(ctx, owner, missed=self._missed))
            yield from phase(f"hand {owner} their things", self._hand_back(ctx, owner))
        except Failed:
            ctx.land.failures.blame(("give back", owner), _SHARE_OF_A_TRY)
            raise
        self._told.discard(owner)
        ctx.conscious.voice.say(f"I picked that up by accident, {owner}. It is yours.")

    def _hand_back(self, ctx: Context, owner: str) -> Script:
        debts = [debt for debt in ctx.knowledge.debts.payable(ctx.senses.inventory) if debt.owner == owner]
        items = tuple(debt.stack.item for debt in debts)
        for debt in sorted(debts, key=lambda debt: debt.stack.special):
            yield from _throw(ctx, debt)
        with suppress(Failed):
            yield from travel(ctx, Away([aim_at(ctx, owner)], _CLEAR), alter=False, effort=200)
        yield from ctx.wait(_SAVING_TICKS)
        yield from wait_until(lambda: not lying(ctx, items, whose=owner), _OFFER_TICKS)
        yield from collect_drops(ctx, items, whose=owner)
        self._missed = any(debt.owner == owner for debt in ctx.knowledge.debts.payable(ctx.senses.inventory))
        if self._missed:
            raise Failed(f"{owner} did not pick it all up")


def _throw(ctx: Context, debt: Debt) -> Script:
    item, count = debt.stack.item, debt.stack.count
    if debt.stack.special and (mine := ctx.inventory.plain[item]):
        # A throw takes the plain ones first, so it lays its own at its feet for a moment.
        yield from throw_once(ctx, Toss(item, mine, ctx.me.position))
    ctx.knowledge.debts.about_to_pay(debt, ctx.senses)
    yield from ctx.wait(_SAVING_TICKS)
    ctx.knowledge.belongings.returning(debt.owner, item, ctx.senses.tick)
    yield from throw_once(ctx, Toss(item, count, aim_at(ctx, debt.owner)))
