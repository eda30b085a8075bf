"""How long a block takes to dig, with what, and at what wear. `held` is an item's name or None."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

from sapwood.game.blocks import Block
from sapwood.game.items import ITEMS

_HARVEST_TICKS = 30
_NO_HARVEST_TICKS = 100
_HANDICAP = 5
_CHOICES_KEPT = 4096
_BLADE_SPEEDS = {
    "shears": {"cobweb": 15.0, "leaves": 15.0, "wool": 5.0, "vine_or_glow_lichen": 2.0},
    "sword": {"cobweb": 15.0, "leaves": 1.5, "plant": 1.5, "gourd": 1.5},
}


def tool_kind(held: str | None) -> str | None:
    """pickaxe, axe, shovel, hoe, sword or shears; None for anything else."""
    item = ITEMS.get(held or "")
    return item.tool if item else None


def can_harvest(block: Block, held: str | None) -> bool:
    """Whether the block drops anything when dug with this."""
    return not block.harvest_tools or held in block.harvest_tools


def _dig_speed(block: Block, held: str | None) -> float:
    item = ITEMS.get(held or "")
    if item is None or item.tool is None:
        return 1.0
    if item.tool == block.tool:
        return item.speed
    speeds = _BLADE_SPEEDS.get(item.tool, {})
    return max((speeds.get(material, 1.0) for material in block.materials), default=1.0)


def dig_ticks(block: Block, held: str | None, underwater: bool = False, airborne: bool = False) -> int | None:
    """Ticks of digging: 0 when it breaks at a touch, None when it never does."""
    if block.hardness is None:
        return None
    if not block.hardness:
        return 0
    # In Mineflayer's order of operations, so that rounding gives the tick on which it finishes.
    speed = _dig_speed(block, held) / (_HANDICAP if underwater else 1) / (_HANDICAP if airborne else 1)
    progress = speed / block.hardness / (_HARVEST_TICKS if can_harvest(block, held) else _NO_HARVEST_TICKS)
    return 0 if progress >= 1 else math.ceil(1 / progress)


def dig_wear(block: Block, held: str | None) -> int:
    """The durability that digging this block takes from what is held."""
    tool = tool_kind(held)
    if tool is None or (not block.hardness and tool != "shears"):
        return 0
    return 2 if tool == "sword" else 1


def hit_wear(held: str | None) -> int:
    """The durability that hitting a mob takes from what is held."""
    tool = tool_kind(held)
    if tool == "sword" or held in ("trident", "mace"):
        return 1
    return 0 if tool in (None, "shears") else 2


def best_tool(block: Block, carried: Iterable[str]) -> str | None:
    """What to dig with: the fastest thing that harvests the block, or None when a hand does as well.

    Swords and shears are kept for their own work unless nothing else harvests the block.
    """
    return _best_of(block, _suited_to(block).intersection(carried))


@cache
def _suited_to(block: Block) -> frozenset[str]:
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
