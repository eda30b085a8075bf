"""Writes sapwood/game/data/chests.json, the loot of generated chests, from the game's own data pack.

    python scripts/export_chests.py FOLDER RELEASE

FOLDER is as for export_datapack.py. Items and counts are kept; enchantments, wear and potions are not.
"""

import sys
from pathlib import Path
from typing import Any

from export_datapack import Node, load, number, write

from sapwood.game.items import ITEMS


def span(provider: float | Node) -> list[int]:
    return [min(number(provider)), max(number(provider))]


def entry_row(entry: Node) -> list[Any]:
    counts = [each["count"] for each in entry.get("functions", ()) if each["function"] == "set_count"]
    item = entry.get("name")
    return [item if item in ITEMS else None, entry.get("weight", 1), *span(counts[-1] if counts else 1)]


def main(folder: Path, release: str) -> None:
    chests = folder / "loot_table" / "chests"
    # The tables of trial chambers are left out: they draw on one another, and are mostly for vaults.
    paths = [*chests.glob("*.json"), *chests.glob("village/*.json")]
    table = [
        [path.stem, [[*span(pool["rolls"]), list(map(entry_row, pool["entries"]))] for pool in pools]]
        for path in sorted(paths)
        if (pools := load(path).get("pools"))
    ]
    columns = ["table", "pools: fewest rolls, most rolls, and each item with its weight, fewest and most"]
    write("chests", release, columns, table)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2])
