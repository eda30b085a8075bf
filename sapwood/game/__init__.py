"""Minecraft's rules as data, the terrain store, the router, the solver and blueprints.

## Names

`solve` takes exact names. Chat and the command line take them as people type them, through
`sapwood.game.names`.

- `Iron Pickaxe`, `iron_pickaxes`, `minecraft:iron_pickaxe`, `iron pick.`: `iron_pickaxe`.
- `a stack of cobble`, `half a stack of eggs`, `two dozen arrows`, `torch x16`: 64, 8, 24 and 16 of them.
- `wood`, `planks`, `wool`, `bed`, `door`, `boat`, `flower`, `meat`, `food`: any item of that group (all are
    in `groups.GROUPS`).
- `chain`: `iron_chain`, its present name, which is used on every server.
- `pickaxe`, `iron`, `diamnod`: refused, with suggestions.
- `copper sword`, with `version="1.21.4"`: refused, with the release that brought it.

## The rules as data

- `blocks`: every block and state under the numbers of 26.1, with collision boxes and light. `from_saved`
    reads a name and properties from any release.
- `versions`: compares releases. Each block, item and mob has `since`, the release that brought it.
- `items`, `tags`, `groups`: stacks, tools, weapons, armour, food, fuel, and families of items.
- `digging`, `drops`, `tools`: dig times, wear and drop chances, with Efficiency, Unbreaking, Silk Touch and
    Fortune; which tool to take.
- `recipes`: crafting grids and smelting.
- `mobs`, `nature`: mobs and their drops; ore depths; which blocks are natural.

State numbers change with the release, so store names and properties. The tables in `game/data/` are
generated:

- `scripts/export_rules.js` writes blocks, shapes, items and entities, from minecraft-data 3.119.0 (MIT,
    PrismarineJS), with its dig materials fixed.
- `scripts/export_datapack.py FOLDER RELEASE` writes crafting recipes, and the drops of blocks and mobs, from
    `data/minecraft` out of the game's jar. The present tables are from 26.2, less the items that 26.1 lacks.

Smelting, fuels, weapons, armour, the strength of mobs and the five recipes that have changed since 1.21 are
written in the modules above. Drops are the same for every release. Tests hold dig times to prismarine-block
for every block and every tier of pickaxe, axe, shovel and hoe, and the blocks, items and recipes of seven
releases to minecraft-data.
"""

from sapwood.game.solver import Operation, Rules, Unobtainable, bill_of_materials, solve, sources_for

__all__ = ["Operation", "Rules", "Unobtainable", "bill_of_materials", "solve", "sources_for"]
