"""Writes sapwood/game/data/trades.json, what villagers and the wandering trader offer.

    python scripts/export_trades.py FOLDER RELEASE

FOLDER is as for export_datapack.py. Explorer maps are left out, as the game leaves them out where their
structure is not found. So are a stew's effect, an arrow's tip and the colour of leather.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from export_datapack import Node, load, write
from export_stations import DataPack

from sapwood.game.items import ITEMS
from sapwood.game.potions import bottled

_ENCHANTING = {"enchant_randomly", "enchant_with_levels"}


def counted(stack: Node) -> list[Any]:
    return [stack["id"], int(stack.get("count", 1))]


def trade_row(trade: Node) -> list[Any] | None:
    modifiers = {each["function"]: each for each in trade.get("given_item_modifiers", ())}
    gives, costs = counted(trade["gives"]), [counted(trade[key]) for key in trade if key.endswith("wants")]
    costs.sort(key=lambda cost: cost[0] != trade["wants"]["id"])
    if "set_potion" in modifiers:
        gives[0] = bottled(modifiers["set_potion"]["id"], gives[0])
    if "exploration_map" in modifiers or any(item not in ITEMS for item, _ in (gives, *costs)):
        return None
    kinds = trade.get("merchant_predicate", {}).get("predicate", {}).get("predicates", {})
    variants = kinds.get("villager/variant", [])
    figures = [int(trade.get("max_uses", 4)), int(trade.get("xp", 1)), trade["reputation_discount"]]
    is_enchanted = not _ENCHANTING.isdisjoint(modifiers)
    return [gives, costs, *figures, is_enchanted, [variants] if isinstance(variants, str) else variants]


def set_rows(pack: DataPack) -> Iterator[list[Any]]:
    for path in sorted((pack.folder / "trade_set").glob("*/*.json")):
        names = pack.names("villager_trade", load(path)["trades"])
        trades = (trade_row(load(pack.folder / "villager_trade" / f"{name}.json")) for name in names)
        level = int(path.stem[-1]) if path.stem.startswith("level_") else 1
        yield [path.parent.name, level, int(load(path)["amount"]), list(filter(None, trades))]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    columns = "profession, level, how many are drawn, trades: gives and costs and stock and experience and "
    columns += "how far demand moves the price and whether enchanted and the only kinds of villager"
    write("trades", sys.argv[2], columns.split(", "), list(set_rows(DataPack(Path(sys.argv[1])))))
