"""Which of the stacks carried to dig or fight with.

An enchanted or named one is used only when no plain one will do, and never until it breaks.
"""

from collections.abc import Collection, Iterable

from sapwood.game.blocks import Block, block_of
from sapwood.game.digging import best_tool, can_harvest, dig_ticks, suited_to, tool_kind
from sapwood.game.drops import block_drops
from sapwood.game.items import FIST_DAMAGE, ITEMS
from sapwood.game.stacks import Stack

RESERVE = 12
"""The last uses of a special tool are never taken. Those of an iron or better one go to what needs them."""
_STONE_TIER = 1


def uses_left(stack: Stack) -> int:
    return ITEMS[stack.item].durability - stack.wear


def is_spent(stack: Stack) -> bool:
    """Whether it is special and so worn that it is kept for its owner to mend."""
    return stack.special and ITEMS[stack.item].durability > 0 and uses_left(stack) <= RESERVE


def tool_for(carried: Iterable[Stack | None], state: int, wanted: Collection[str] = ()) -> Stack | None:
    """What to dig a block with, or None for a bare hand. Take it up with `Equip(tool.item, like=tool)`.

    `wanted` are the items that it is dug for, which rule Silk Touch and shears in or out. If nothing
    carried will do, the answer is a plain tool or None, and `will_do` says so.
    """
    block, by_hand = block_of(state), will_do(None, state, wanted)
    suited = suited_to(block)
    any_tool = wanted and not by_hand
    tools = [
        stack for stack in carried if stack and (stack.item in suited or (any_tool and tool_kind(stack)))
    ]
    fit = [tool for tool in tools if will_do(tool, state, wanted) and not is_spent(tool)]
    if all(tool.special for tool in fit):
        useful = [tool for tool in fit if not by_hand or _beats_a_hand(tool, state)]
        if useful:
            return min(useful, key=lambda tool: (tool.level("silk_touch"), dig_ticks(block, tool)))
    plain = [tool for tool in (fit if wanted else tools) if not tool.special]
    choice = _plain_choice(block, plain)
    return next((tool for tool in plain if tool.item == choice or (any_tool and choice is None)), None)


def will_do(tool: Stack | None, state: int, wanted: Collection[str] = ()) -> bool:
    """Whether digging a block with this may drop any of `wanted`, or with none, anything at all."""
    if wanted:
        return any(drop.item in wanted for drop in block_drops(state, tool))
    return can_harvest(block_of(state), tool)


def weapons(carried: Iterable[Stack | None]) -> list[Stack]:
    """What to choose a weapon from, plain ones first. With a plain sword or axe, there are no others."""
    found = [stack for stack in carried if stack and stack.item in ITEMS]
    found = [stack for stack in found if ITEMS[stack.item].damage > FIST_DAMAGE and not is_spent(stack)]
    plain = [stack for stack in found if not stack.special]
    if any(tool_kind(stack) in ("sword", "axe") for stack in plain):
        return plain
    return plain + [stack for stack in found if stack.special and tool_kind(stack) in ("sword", "axe", None)]


def _beats_a_hand(tool: Stack, state: int) -> bool:
    """It is faster, and its Silk Touch does not change what drops."""
    spoils = tool.level("silk_touch") and block_drops(state, tool) != block_drops(state, tool.item)
    return not spoils and dig_ticks(block_of(state), tool) != dig_ticks(block_of(state), None)


def _plain_choice(block: Block, tools: list[Stack]) -> str | None:
    """The fastest, sparing iron and better where stone will do or they are nearly spent."""
    names = [tool.item for tool in tools]
    best = best_tool(block, names)
    if best is None or ITEMS[best].tier <= _STONE_TIER:
        return best
    cheap = best_tool(block, (name for name in names if ITEMS[name].tier == _STONE_TIER))
    if cheap and can_harvest(block, cheap):
        return cheap
    if sum(uses_left(tool) for tool in tools if tool.item == best) <= RESERVE:
        spare = best_tool(block, (name for name in names if name != best))
        if can_harvest(block, spare):
            return spare
    return best
