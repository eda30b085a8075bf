"""How long a block takes to dig, with what, and at what wear."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

from sapwood.game.blocks import Block
from sapwood.game.items import ITEMS
from sapwood.game.stacks import Held, Stack, item_of, level_of

_HARVEST_TICKS = 30
_NO_HARVEST_TICKS = 100
_HANDICAP = 5
_CHOICES_KEPT = 4096
_BLADE_SPEEDS = {
    "shears": {"cobweb": 15.0, "leaves": 15.0, "wool": 5.0, "vine_or_glow_lichen": 2.0},
    "sword": {"cobweb": 15.0, "leaves": 1.5, "plant": 1.5, "gourd": 1.5, "sword_instantly_mines": math.inf},
}


def tool_kind(held: Held) -> str | None:
    """pickaxe, axe, shovel, hoe, sword or shears; None for anything else."""
    item = ITEMS.get(item_of(held) or "")
    return item.tool if item else None


def can_harvest(block: Block, held: Held) -> bool:
    """Whether the block drops anything when dug with this."""
    return not block.harvest_tools or item_of(held) in block.harvest_tools


def _dig_speed(block: Block, held: Held) -> float:
    item = ITEMS.get(item_of(held) or "")
    if item is None or item.tool is None:
        return 1.0
    if item.tool == block.tool:
        speed = item.speed
    else:
        speeds = _BLADE_SPEEDS.get(item.tool, {})
        speed = max((speeds.get(material, 1.0) for material in block.materials), default=1.0)
    efficiency = level_of(held, "efficiency")
    return speed + efficiency**2 + 1 if efficiency and speed > 1 else speed


def dig_ticks(block: Block, held: Held, underwater: bool = False, airborne: bool = False) -> int | None:
    """Ticks of digging: 0 when it breaks at a touch, None when it never does."""
    if block.hardness is None:
        return None
    if not block.hardness:
        return 0
    # In Mineflayer's order of operations, so that rounding gives the tick on which it finishes.
    speed = _dig_speed(block, held) / (_HANDICAP if underwater else 1) / (_HANDICAP if airborne else 1)
    progress = speed / block.hardness / (_HARVEST_TICKS if can_harvest(block, held) else _NO_HARVEST_TICKS)
    return 0 if progress >= 1 else math.ceil(1 / progress)


def dig_wear(block: Block, held: Held) -> int:
    """The durability that digging this block takes from what is held."""
    tool = tool_kind(held)
    if tool is None or (not block.hardness and tool != "shears"):
        return 0
    return 2 if tool == "sword" else 1


def hit_wear(held: Held) -> int:
    """The durability that hitting a mob takes from what is held."""
    tool = tool_kind(held)
    if tool == "sword" or item_of(held) in ("trident", "mace"):
        return 1
    return 0 if tool in (None, "shears") else 2


def wear_chance(stack: Stack) -> float:
    """The chance that a point of wear is taken, which Unbreaking lowers, though less for armour."""
    level = stack.level("unbreaking")
    return 0.6 + 0.4 / (level + 1) if ITEMS[stack.item].slot else 1 / (level + 1)


def best_tool(block: Block, carried: Iterable[str]) -> str | None:
    """What to dig with: the fastest thing that harvests the block, or None when a hand does as well.

    Swords and shears are kept for their own work unless nothing else harvests the block.
    """
    return _best_of(block, suited_to(block).intersection(carried))


@cache
def suited_to(block: Block) -> frozenset[str]:
    """The tools that are made for a block."""
    fitting = (name for name, item in ITEMS.items() if block.tool and item.tool == block.tool)
    return frozenset([*block.harvest_tools, *fitting])


@lru_cache(_CHOICES_KEPT)
def _best_of(block: Block, tools: frozenset[str]) -> str | None:
    return min(
        [None, *sorted(tools)],
        key=lambda held: (
            not can_harvest(block, held),
            dig_ticks(block, held),
            ITEMS[held].tier if held else -1,
        ),
    )
