"""The enchanting table. Its offers to a player stay the same until that player takes one."""

from random import Random

from sapwood.bridge.commands import Failure
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Offer, Stack
from sapwood.game import enchantments
from sapwood.game.enchantments import with_enchantments
from sapwood.game.geometry import centre
from sapwood.sim.stations.bench import Bench

_LAPIS = "lapis_lazuli"


class EnchantingTable(Bench):
    kind = "enchanting"

    def takes(self, slot: str, stack: Stack) -> int:
        return 1 if slot == "item" else super().takes(slot, stack) * (stack.item == _LAPIS)

    def changed(self) -> None:
        item, offers = self["item"], []
        if item and not item.enchantments and enchantments.enchantability(item.item):
            shelves = enchantments.shelves_around(self.level.terrain, self.pos)
            dice = Random(self.player.experience.enchanting_seed)
            for number, needs in enumerate(enchantments.offer_levels(shelves, dice)):
                if needs and (rolled := self._roll(item, number, needs)):
                    hint = with_enchantments(item, dict([dice.choice(list(rolled.items()))]))
                    offers.append(Offer(number, hint, (Stack(_LAPIS, number + 1),), number + 1, needs))
        self.offers = tuple(offers)

    def select(self, offer: Offer) -> None:
        item, lapis, experience = self["item"], self["lapis"], self.player.experience
        assert item is not None
        if not experience.affords(offer.needs):
            raise Refusal(Failure.REFUSED, f"that needs level {offer.needs}")
        if not self.player.creative and (lapis is None or lapis.count < offer.levels):
            raise Refusal(Failure.REFUSED, f"that needs {offer.levels} {_LAPIS}")
        rolled = self._roll(item, offer.number, offer.needs)
        experience.spend(offer.levels)
        experience.enchanting_seed = experience.dice.getrandbits(32)
        self.use_up("lapis", offer.levels)
        self["item"] = with_enchantments(item, rolled)
        self.level.sound("block.enchantment_table.use", centre(self.pos))

    def _roll(self, item: Stack, number: int, levels: int) -> dict[str, int]:
        dice = Random(self.player.experience.enchanting_seed + number)
        rolled = enchantments.roll_enchantments(item.item, levels, dice)
        if item.item == "book" and len(rolled) > 1:  # A book gets one fewer than gear would.
            del rolled[dice.choice(list(rolled))]
        return rolled
