"""A trader's window. As a server does, it tells the offers once, when it opens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.commands import Failure
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Offer, Stack
from sapwood.game.items import ITEMS
from sapwood.sim.slots import resized
from sapwood.sim.stations.bench import Bench

if TYPE_CHECKING:
    from sapwood.sim.mobs.trader import Trader
    from sapwood.sim.players.avatar import Avatar

STAYS_OPEN_WITHIN = 7
_PAYMENT = 0, 1


class Stall(Bench):
    kind = "merchant"
    _chosen = 0

    def __init__(self, player: Avatar, trader: Trader) -> None:
        self._trader, self.experience = trader, trader.experience
        self.offers = tuple(listing.offer(number) for number, listing in enumerate(trader.listings))
        super().__init__(player, trader.cell)

    def select(self, offer: Offer) -> None:
        """What was in the payment slots goes back, and as much of the new price as they hold comes in."""
        self._chosen, pack = offer.number, self.player.pack
        for index in _PAYMENT:
            if stack := self.slots.stacks[index]:
                self.slots.set(index, resized(stack, pack.add(stack)))
        for index, cost in enumerate(() if any(self.slots.stacks[:2]) else offer.costs):
            for stack in pack.take(Stack(cost.item), ITEMS[cost.item].stack_size):
                self.slots.add(stack, [index])
        self.changed()
        if self._deal() != offer:
            raise Refusal(Failure.REFUSED, "the offer is sold out, or was not paid for")

    def product(self) -> Stack | None:
        return deal.gives if (deal := self._deal()) else None

    def took(self, player: Avatar, stack: Stack) -> None:
        deal = self._deal()
        assert deal is not None
        self._trader.sold(self._trader.listings[deal.number], player)
        for cost in deal.costs:
            [(index, paid), *_] = self.slots.holding(cost.item, _PAYMENT)
            self.slots.set(index, resized(paid, paid.count - cost.count))

    def stands(self) -> bool:
        trader = self._trader
        return not trader.gone and trader.distance(self.player) <= STAYS_OPEN_WITHIN

    def shut(self) -> None:
        super().shut()
        self._trader.part()

    def _deal(self) -> Offer | None:
        """The chosen offer if it is paid for. Until another than the first is chosen, any that is."""
        paid = list(filter(None, self.slots.stacks[:2]))
        for offer in [self.offers[self._chosen]] if self._chosen else self.offers:
            listing = self._trader.listings[offer.number]
            is_paid = len(paid) == len(offer.costs) and all(
                any(stack.item == cost.item and stack.count >= cost.count for stack in paid)
                for cost in offer.costs
            )
            if is_paid and listing.uses < listing.stock:
                return offer
        return None
