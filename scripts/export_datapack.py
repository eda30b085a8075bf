"""Writes the recipes and drops of sapwood/game/data/ from the game's own data pack.

    python scripts/export_datapack.py FOLDER RELEASE

FOLDER is `data/minecraft` out of the game's jar, of the newest supported release or a later one: whatever
names an item that the tables lack is left out. Loot tables are worked out here to the exact odds of each
count, so that the package needs no interpreter for them.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import comb, prod
from pathlib import Path
from typing import Any, NamedTuple

from sapwood.game.blocks import BLOCKS, Block
from sapwood.game.items import ITEMS, item_for_block
from sapwood.game.recipes import Recipe
from sapwood.game.solver.datapack import read_recipes
from sapwood.game.tables import DATA, rows

Node = dict[str, Any]
Case = Mapping[str, str]
"""What a loot table may ask about: the properties of the block, and how it was dug or the mob killed."""
Odds = dict[int, float]
"""The chance of each count."""
Draw = dict[str, Odds]
"""One roll, which gives at most one of these items."""

DIGGING = {"silk_touch": ("0", "1"), "tool": ("other", "shears", "pickaxe"), "fortune": ("0", "1", "2", "3")}
WHOLE = {"half": "lower", "part": "head"}
"""The part of a door, bed or tall plant that has the drop. The other part gives the same by breaking it."""
ORDER = {name: index for index, name in enumerate(ITEMS)}
_TOOLS = {"shears": "shears", "#cluster_max_harvestables": "pickaxe"}
_KEEPS_COUNT = ("copy_", "explosion_decay", "furnace_smelt", "enchanted_count", "set_potion", "set_ominous")


@cache
def load(path: Path) -> Node:
    node: Node = json.loads(path.read_text().replace("minecraft:", ""))
    return node


def chance(node: Node, case: Case) -> float:
    return prod(holds(condition, case) for condition in node.get("conditions", ()))


def holds(condition: Node, case: Case) -> float:
    """The chance of a condition, for a grown white mob that is on foot and not alight, with no Looting."""
    predicate = condition.get("predicate", {})
    match condition["condition"]:
        case "survives_explosion" | "location_check":
            return 1
        case "damage_source_properties":
            return 0
        case "inverted":
            return 1 - holds(condition["term"], case)
        case "any_of":
            return 1 - prod(1 - holds(term, case) for term in condition["terms"])
        case "block_state_property":
            return condition["properties"].items() <= case.items()
        case "match_tool" if "items" in predicate:
            return case["tool"] == _TOOLS[predicate["items"]]
        case "match_tool" if "silk_touch" in str(predicate):
            return case["silk_touch"] == "1"
        case "killed_by_player":
            return case["by"] == "player"
        case "entity_properties":
            # A slime splits until it is of the size that drops.
            return not predicate or "'size'" in str(predicate) or "'white'" in str(predicate)
        case "random_chance":
            return float(condition["chance"])
        case "random_chance_with_enchanted_bonus":
            return float(condition["unenchanted_chance"])
        case "table_bonus":
            return float(condition["chances"][: int(case["fortune"]) + 1][-1])
    raise SystemExit(f"Teach this script the loot condition {condition}.")


def uniform(counts: Sequence[int]) -> Odds:
    return {count: counts.count(count) / len(counts) for count in counts}


def binomial(tries: int, p: float) -> Odds:
    return {count: comb(tries, count) * p**count * (1 - p) ** (tries - count) for count in range(tries + 1)}


def number(provider: float | Node) -> Odds:
    if not isinstance(provider, dict):
        return {int(provider): 1}
    if provider["type"] == "binomial":
        return binomial(int(provider["n"]), provider["p"])
    return uniform(range(int(provider["min"]), int(provider["max"]) + 1))


def changed(function: Node, count: int, case: Case) -> Odds:
    """What a loot function makes of a count."""
    fortune, parameters = int(case.get("fortune", 0)), function.get("parameters", {})
    match function.get("formula", function["function"]):
        case "set_count":
            base, extra = count * function.get("add", False), number(function["count"])
        case "binomial_with_bonus_count":
            base, extra = count, binomial(parameters["extra"] + fortune, parameters["probability"])
        case "uniform_bonus_count":
            base, extra = count, uniform(range(parameters["bonusMultiplier"] * fortune + 1))
        case "ore_drops":
            return uniform([count * max(times, 1) for times in range(fortune + 2)])
        case "limit_count":
            limit = function["limit"]
            return {int(min(max(count, limit.get("min", count)), limit.get("max", sys.maxsize))): 1}
        case name if name.startswith(_KEEPS_COUNT):
            return {count: 1}
        case _:
            raise SystemExit(f"Teach this script the loot function {function}.")
    return {base + more: p for more, p in extra.items()}


def counts(functions: Sequence[Node], case: Case) -> Odds:
    odds: Odds = {1: 1}
    for function in functions:
        if chance(function, case):
            before, odds = odds, defaultdict(float)
            for count, p in before.items():
                for after, q in changed(function, count, case).items():
                    odds[after] += p * q
    return odds


class Outcome(NamedTuple):
    """With this chance an entry gives `item`, or nothing, and `functions` then set the count."""

    chance: float
    item: str | None
    functions: list[Node]


class Loot:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "loot_table"

    def table(self, name: str) -> Node | None:
        path = self._folder / f"{name}.json"
        return load(path) if path.exists() else None

    def drops(self, table: Node, case: Case) -> list[list[Any]]:
        """Each is an item, the chance of 1, 2, 3... and whether it shares the last roll."""
        found = []
        for draw in self._draws(table, case):
            for index, (item, odds) in enumerate(draw.items()):
                chances = [round(odds.get(count, 0), 7) for count in range(1, max(odds) + 1)]
                found.append([item, [int(p) if p in (0, 1) else p for p in chances], *[True][:index]])
        return found

    def _draws(self, table: Node, case: Case) -> Iterator[Draw]:
        for pool in table.get("pools", ()):
            rolls = number(pool["rolls"])
            for roll in range(max(rolls)):
                rolled = sum(p for count, p in rolls.items() if count > roll)
                draw: Draw = {}
                for p, item, functions in self._pool(pool, case):
                    for count, q in counts([*functions, *table.get("functions", ())], case).items():
                        if item in ITEMS and count > 0 and p * q:
                            odds = draw.setdefault(item, defaultdict(float))
                            odds[count] += rolled * p * q
                yield draw

    def _pool(self, pool: Node, case: Case) -> Iterator[Outcome]:
        entries = [entry for entry in pool["entries"] if chance(entry, case)]
        weight = sum(entry.get("weight", 1) for entry in entries)
        for entry in entries:
            share = chance(pool, case) * entry.get("weight", 1) / weight
            for p, item, functions in self._entry(entry, case) if share else ():
                yield Outcome(share * p, item, [*functions, *pool.get("functions", ())])

    def _entry(self, entry: Node, case: Case) -> Iterator[Outcome]:
        left = chance(entry, case)
        match entry["type"]:
            case "item" | "empty":
                yield Outcome(left, entry.get("name"), entry.get("functions", []))
            case "dynamic":  # The sherds of a cracked pot, which are bricks unless it was decorated.
                yield Outcome(left, "brick", [{"function": "set_count", "count": 4}])
            case "alternatives":
                for child in entry["children"]:
                    outcomes = list(self._entry(child, case))
                    yield from (outcome._replace(chance=left * outcome.chance) for outcome in outcomes)
                    left *= 1 - sum(outcome.chance for outcome in outcomes)
            case "loot_table":
                (pool,) = load(self._folder / f"{entry['value']}.json")["pools"]
                yield from (each._replace(chance=left * each.chance) for each in self._pool(pool, case))
            case _:
                raise SystemExit(f"Teach this script the loot entry {entry}.")


Cases = list[tuple[dict[str, list[str]], list[Any]]]


def cases(loot: Loot, table: Node, unsettled: Sequence[tuple[str, Sequence[str]]], case: Case) -> Cases:
    """The drops of every case, each with the values that lead to it. What makes no difference is left out."""
    if not unsettled:
        return [({}, loot.drops(table, case))]
    (key, values), *rest = unsettled
    alike: dict[str, tuple[list[str], Cases]] = {}
    for value in values:
        found = cases(loot, table, rest, {**case, key: value})
        alike.setdefault(json.dumps(found), ([], found))[0].append(value)
    return [
        ({key: shared, **when} if len(alike) > 1 else when, drops)
        for shared, found in alike.values()
        for when, drops in found
    ]


def block_rows(loot: Loot, block: Block) -> list[list[Any]]:
    """None for a block that always drops one of itself. A block on a wall has the table of its item."""
    standing = item_for_block(block.name) if "wall_" in block.name else None
    table = loot.table(f"blocks/{block.name}") or loot.table(f"blocks/{standing}") or {}
    whole = {key: value for key, value in WHOLE.items() if value in block.properties.get(key, ())}
    asked = [(key, values) for key, values in block.properties.items() if f"'{key}':" in str(table)]
    found = cases(loot, table, [*(pair for pair in asked if pair[0] not in whole), *DIGGING.items()], whole)
    if found == [({}, [[block.name, [1]]])]:
        return []
    return [[block.name, when, drops] for when, drops in found if drops] or [[block.name, {}, []]]


def mob_rows(loot: Loot) -> Iterator[list[Any]]:
    for name, *_ in rows("entities"):
        table = loot.table(f"entities/{name}") or {}
        by_player, otherwise = (loot.drops(table, {"by": by}) for by in ("player", "other"))
        if name == "wither":  # Its star comes from the game's code, and is in no table.
            by_player = otherwise = [["nether_star", [1]]]
        if by_player:
            yield [name, by_player, otherwise]


def recipe_row(recipe: Recipe) -> list[Any] | None:
    """Letter a of the pattern stands for any of the first choices, b for any of the second, and so on.

    The pattern is a list of rows, or one string when the shape does not matter.
    """
    cells = [sorted(set(cell) & ORDER.keys() - {recipe.item}, key=ORDER.__getitem__) for cell in recipe.cells]
    if recipe.item.endswith("_template"):  # These alone are copied from one of their own kind.
        cells = [list(cell) for cell in recipe.cells]
    if recipe.item not in ITEMS or list(map(bool, cells)) != list(map(bool, recipe.cells)):
        return None
    choices = [cell for index, cell in enumerate(cells) if cell and cell not in cells[:index]]
    letters = "".join("abcdefghi"[choices.index(cell)] if cell else " " for cell in cells)
    if not recipe.width:
        return [recipe.item, recipe.count, letters, choices]
    lines = [letters[start : start + recipe.width] for start in range(0, len(letters), recipe.width)]
    used = [column for column in range(recipe.width) if any(line[column] != " " for line in lines)]
    return [recipe.item, recipe.count, [line[used[0] : used[-1] + 1] for line in lines], choices]


def write(name: str, release: str, columns: Sequence[str], table: Sequence[Any]) -> None:
    head = {"version": 1, "source": f"the data pack of Minecraft {release}", "columns": columns}
    head_line, *lines = (json.dumps(row, separators=(",", ":")) for row in (head, *table))
    (DATA / f"{name}.json").write_text(head_line[:-1] + ',"rows":[\n' + ",\n".join(lines) + "\n]}\n")


def main(folder: Path, release: str) -> None:
    crafts = [each for each in read_recipes(folder / "recipe", folder / "tags") if each.kind == "craft"]
    recipes = sorted(filter(None, map(recipe_row, crafts)), key=lambda row: ORDER[row[0]])
    write("recipes", release, ["item", "count", "pattern", "choices"], recipes)
    loot = Loot(folder)
    drops = [row for block in BLOCKS.values() for row in block_rows(loot, block)]
    write("drops", release, ["block", "when", "drops"], drops)
    write("loot", release, ["mob", "drops when a player kills it", "drops otherwise"], list(mob_rows(loot)))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2])
