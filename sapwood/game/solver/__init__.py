"""Works out how to get items: what to gather, craft and smelt, with which tools, stations and fuel.

A step of a plan has:

- `kind`: `craft`, `smelt`, `mine`, `harvest`, `hunt`, `shear`, `fill` (a bucket), `collect` (eggs), `farm`,
    `strip` (a log), `quench` (obsidian), `barter`, or a kind of your own.
- `item`, `count`: what the step gains in all.
- `times`: crafts or smelts. For gathering, the blocks or mobs to expect at the game's drop chances.
- `uses`: everything used up, fuel included. `fuel` and `ingredients` are its two parts.
- `sources`: the blocks or mobs that give the item, nearest first.
- `dimension`: where the sources are. A plan does all that it can before it crosses.
- `tool`, `keeps`, `station`, `recipe`: what it is done with. These are kept. `silk_touch` says that the tool
    must have it.

`Unobtainable` has `.item` and `.missing`.

## How it chooses

- **What is held comes first**, including what can be crafted from it, such as the ingots in a block.
- **The rest comes the quickest way**, by estimated seconds. A walk, a tool or a station is paid for once.
- **Like steps are joined**, so the wood for a whole plan is cut in one trip.
- **Tools wear.** The estimate includes the tunnel down to an ore. Spares are made beforehand, and a better
    tool when the job repays it.
- **Fuel** is coal that is held, then planks or coal, whichever is quicker to get.

## Enchanted and named items

Such a stack is *special*: the bot could not make another. `Equip`, `Toss`, `Transfer` and `Craft` take plain
stacks first, and `Equip(item, like=stack)` asks for a particular one.

- It counts toward a goal, but a plan crafts with it or burns it only if there is no other plan.
- `tools.tool_for` digs with it only if no plain tool will do, and `tools.weapons` offers it only without a
    plain sword or axe. Neither takes its last 12 uses. Armour is worn, enchanted or not.
- A Silk Touch tool is never counted on for cobblestone or a diamond. It gathers what is much harder to get
    otherwise, such as grass blocks, ice and whole ores.
- Plans do not count on Fortune, Efficiency or Unbreaking.

## Limits

- Sources in the Nether and the End, and rare ones, are used only when `near` names them.
- There is no stonecutting or bee-keeping. Brewing, smithing, fishing and trading come from an agent's
    sources, so a bare `solve` lacks them.
- Pandas, polar bears, dolphins, turtles, striders, wardens, ravagers and elder guardians are not hunted.
- A plan does not count on by-products, such as the leather from cows hunted for beef.
- A plan takes at most 256 goals, of at most 100,000 each.

## Data packs

With `Rules.from_datapack`, a pack's shaped, shapeless, transmute and smelting recipes replace the game's;
other kinds are passed over. Both the older form of an ingredient (`{"tag": ...}`) and the newer (`"#..."`)
are read. A file that is broken, over 1 MB or uses a missing tag raises `BadDatapack` with its path.
"""

from sapwood.game.solver.datapack import BadDatapack
from sapwood.game.solver.gathering import Gathering, gatherings
from sapwood.game.solver.refusal import Unobtainable
from sapwood.game.solver.rules import Rules
from sapwood.game.solver.solving import solve, sources_for
from sapwood.game.solver.steps import Operation, bill_of_materials

__all__ = [
    "BadDatapack",
    "Gathering",
    "Operation",
    "Rules",
    "Unobtainable",
    "bill_of_materials",
    "gatherings",
    "solve",
    "sources_for",
]
