"""Writes the tables of sapwood/game/data/ for the stations, and for fishing and experience.

    python scripts/export_stations.py FOLDER REGISTRIES RELEASE

FOLDER is the game's data pack, as for export_datapack.py. What the game keeps in its code comes from
REGISTRIES, a folder with the items.json, entities.json, potion.json and potion_brewing.json that Pumpkin
extracts from it.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from export_datapack import Node, load, write

from sapwood.game.items import ITEMS
from sapwood.game.mobs import MOBS


class DataPack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self, kind: str) -> Iterator[tuple[str, Node]]:
        return ((path.stem, load(path)) for path in sorted((self.folder / kind).glob("*.json")))

    def names(self, kind: str, entry: str | list[str]) -> list[str]:
        """What a name, a tag or a list of those stands for."""
        if isinstance(entry, list):
            return [name for each in entry for name in self.names(kind, each)]
        if not entry.startswith("#"):
            return [entry] if kind != "item" or entry in ITEMS else []
        return self.names(kind, load(self.folder / "tags" / kind / f"{entry[1:]}.json")["values"])


def linear(value: Node) -> list[float]:
    return [value["base"], value["per_level_above_first"]]


def against(pack: DataPack, requirement: Node | None) -> list[str] | None:
    """The victims or the kinds of damage that an effect is limited to."""
    if requirement is None:
        return None
    if "terms" in requirement:
        return against(pack, requirement["terms"][0])
    predicate = requirement["predicate"]
    if requirement.get("entity") == "this":
        return pack.names("entity_type", predicate["entity_type"])
    tags = [f"#{tag['id']}" for tag in predicate.get("tags", ()) if tag["expected"]]
    return pack.names("damage_type", tags) or None


def enchantment_rows(pack: DataPack) -> Iterator[list[Any]]:
    offered, found = (pack.names("enchantment", tag) for tag in ("#in_enchanting_table", "#on_random_loot"))
    for name, node in pack.all("enchantment"):
        items = pack.names("item", node["supported_items"])
        primary = pack.names("item", node["primary_items"]) if "primary_items" in node else None
        effects = {
            kind: [*linear(each["effect"]["value"]), against(pack, each.get("requirements"))]
            for kind in ("damage", "damage_protection", "knockback", "fishing_time_reduction")
            for each in node.get("effects", {}).get(kind, ())
        }
        rivals = sorted(set(pack.names("enchantment", node.get("exclusive_set", []))) - {name})
        costs = [linear(node["min_cost"]), linear(node["max_cost"]), node["anvil_cost"]]
        places = [name in offered, name in found]
        yield [name, node["max_level"], node["weight"], *costs, *places, rivals, effects, items, primary]


def gear_rows(pack: DataPack, items: Node) -> Iterator[list[Any]]:
    for name, item in items.items():
        enchantable, repairable = (item["components"].get(key, {}) for key in ("enchantable", "repairable"))
        if name in ITEMS and (enchantable or repairable):
            yield [name, enchantable.get("value", 0), pack.names("item", repairable.get("items", []))]


def smithing_rows(pack: DataPack) -> Iterator[list[Any]]:
    """The trims differ only in their templates, and so share a row."""
    trims = []
    for _, recipe in pack.all("recipe"):
        if recipe["type"].startswith("smithing_"):
            parts = [pack.names("item", recipe[slot]) for slot in ("template", "base", "addition")]
            if "result" in recipe:
                yield [recipe["result"]["id"], parts]
            else:
                trims.append(parts)
    yield [None, [[template for (template,), _, _ in trims], *trims[0][1:]]]


def stonecutting_rows(pack: DataPack) -> Iterator[list[Any]]:
    """In the order of the recipes' names, which is that of a stonecutter's buttons."""
    cuts = defaultdict(list)
    for _, recipe in pack.all("recipe"):
        if recipe["type"] == "stonecutting" and (result := recipe["result"])["id"] in ITEMS:
            for stone in pack.names("item", recipe["ingredient"]):
                cuts[stone].append([result["id"], result.get("count", 1)])
    yield from map(list, cuts.items())


def potion_rows(potions: Node, brewing: Node) -> Iterator[list[Any]]:
    for name, potion in sorted(potions.items(), key=lambda entry: entry[1]["id"]):
        effects = [
            [each["effect_type"], each["duration"], each["amplifier"] + 1] for each in potion["effects"]
        ]
        made = [
            [each["from"], *each["ingredient"]] for each in brewing["potion_recipes"] if each["to"] == name
        ]
        yield [name, effects, made]


def fishing_rows(pack: DataPack) -> Iterator[list[Any]]:
    """What needs a biome is left out."""
    tables = pack.folder / "loot_table"
    for kind in load(tables / "gameplay" / "fishing.json")["pools"][0]["entries"]:
        entries = []
        for entry in load(tables / f"{kind['value']}.json")["pools"][0]["entries"]:
            functions = {each["function"]: each for each in entry.get("functions", ())}
            count = int(functions.get("set_count", {}).get("count", 1))
            most_left = functions.get("set_damage", {}).get("damage", {}).get("max", 1)
            levels = int(functions.get("enchant_with_levels", {}).get("levels", 0))
            if "conditions" not in entry:
                entries.append([entry["name"], entry.get("weight", 1), count, most_left, levels])
        yield [kind["weight"], kind["quality"], "conditions" in kind, entries]


def experience_rows(pack: DataPack, entities: Node) -> Iterator[list[Any]]:
    """An animal's reward is a roll of 1 to 3, of which the registry holds only one outcome."""
    for name, entity in entities.items():
        if name in MOBS and (points := entity.get("experience_reward")):
            yield ["kill", name, [points, points] if entity["category"] == "MONSTER" else [1, 3]]
    smelted = [recipe for _, recipe in pack.all("recipe") if recipe["type"] == "smelting"]
    for item, points in {recipe["result"]["id"]: recipe["experience"] for recipe in smelted}.items():
        yield ["smelt", item, points]


def main(pack: DataPack, registries: Path, release: str) -> None:
    items, entities, potions, brewing = (
        load(registries / f"{name}.json") for name in ("items", "entities", "potion", "potion_brewing")
    )
    tables = {
        "enchantments": (
            "name, highest level, weight, least power, most power, anvil cost, at a table, in loot, rivals, "
            "effects, items, items at a table if fewer",
            enchantment_rows(pack),
        ),
        "gear": ("item, enchantability, repaired with", gear_rows(pack, items)),
        "smithing": ("item or none for a trim, template and base and addition", smithing_rows(pack)),
        "stonecutting": ("item, what it is cut into", stonecutting_rows(pack)),
        "potions": (
            "name, effects with ticks and level, brewed from and with",
            potion_rows(potions, brewing),
        ),
        "fishing": (
            "weight, weight for each level of luck, needs open water, "
            "items with weight and count and most durability and enchanting levels",
            fishing_rows(pack),
        ),
        "experience": ("deed, name, points", experience_rows(pack, entities)),
    }
    for name, (columns, table) in tables.items():
        write(name, release, columns.split(", "), list(table))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        raise SystemExit(__doc__)
    main(DataPack(Path(sys.argv[1])), Path(sys.argv[2]), sys.argv[3])
