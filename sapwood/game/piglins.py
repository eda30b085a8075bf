"""What piglins like, guard and give, from the game's tags and its `piglin_bartering` loot table."""

from collections.abc import Iterable
from typing import NamedTuple

from sapwood.game.items import ITEMS
from sapwood.game.tags import words

CURRENCY = "gold_ingot"
ADMIRING_TICKS = 120
GUARDED = words(
    "gold_block raw_gold_block gold_ore deepslate_gold_ore nether_gold_ore gilded_blackstone chest barrel "
    "trapped_chest ender_chest"
)
"""Piglins within 16 blocks set on whoever breaks one of these, or opens one in their sight."""


class _Barter(NamedTuple):
    item: str
    weight: int
    fewest: int = 1
    most: int = 1


OFFERS = (
    _Barter("book", 5),
    _Barter("iron_boots", 8),
    _Barter("fire_resistance_potion", 8),
    _Barter("fire_resistance_splash_potion", 8),
    _Barter("potion", 10),
    _Barter("iron_nugget", 10, 10, 36),
    _Barter("ender_pearl", 10, 2, 4),
    _Barter("dried_ghast", 10),
    _Barter("string", 20, 3, 9),
    _Barter("quartz", 20, 5, 12),
    _Barter("obsidian", 40),
    _Barter("crying_obsidian", 40, 1, 3),
    _Barter("fire_charge", 40),
    _Barter("leather", 40, 2, 4),
    _Barter("soul_sand", 40, 2, 8),
    _Barter("nether_brick", 40, 2, 8),
    _Barter("spectral_arrow", 40, 6, 12),
    _Barter("gravel", 40, 8, 16),
    _Barter("blackstone", 40, 8, 16),
)


def expected_from_an_ingot() -> dict[str, float]:
    """Reckoned by the smallest lot, as whoever wants a few has to wait for a whole one."""
    total = sum(offer.weight for offer in OFFERS)
    return {each.item: each.weight / total * each.fewest for each in OFFERS if each.item in ITEMS}


def is_in_gold(worn: Iterable[str | None]) -> bool:
    """One piece keeps them from starting a fight."""
    return any(piece and piece.startswith("golden_") for piece in worn)
