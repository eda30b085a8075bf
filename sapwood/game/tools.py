"""Which of the stacks carried to dig or fight with.

An enchanted or named one is used only when no plain one will do, and never until it breaks.
"""

from collections.abc import Collection, Iterable

from sapwood.game.blocks import Block
from sapwood.game.digging import best_tool, can_harvest, dig_ticks, suited_to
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


def tool_for(carried: Iterable[Stack | None], block: Block, wanted: Collection[str] = ()) -> Stack | None:
    """What to dig a block with, or None for a bare hand. Take it up with `Equip(tool.item, like=tool)`.

    `wanted` are the items that it is dug for. They rule Silk Touch and shears in or out: see `gives`.
    """
    suited = suited_to(block)
    tools = [stack for stack in carried if stack and (stack.item in suited or _may_keep_whole(stack))]
    tools = [tool for tool in tools if not is_spent(tool)]
    fit = [tool for tool in tools if gives(block, tool, wanted)] if wanted else []
    if fit and not gives(block, None, wanted):
        return _thriftiest(block, fit) or min(fit, key=lambda tool: tool.special)
    if wanted and gives(block, None, wanted):
        tools = fit
    return _thriftiest(block, [tool for tool in tools if tool.item in suited and _is_use(block, tool)])


def gives(block: Block, tool: Stack | None, wanted: Collection[str]) -> bool:
    """Whether digging a block with this may drop any of these items."""
    return any(drop.item in wanted for drop in block_drops(block.default_state, tool))


def weapons(carried: Iterable[Stack | None]) -> list[Stack]:
    """What to choose a weapon from, plain ones first. With a plain sword or axe, there are no others."""
    found = [stack for stack in carried if stack and stack.item in ITEMS]
    found = [stack for stack in found if ITEMS[stack.item].damage > FIST_DAMAGE and not is_spent(stack)]
    plain = [stack for stack in found if not stack.special]
    if any(ITEMS[stack.item].tool in ("sword", "axe") for stack in plain):
        return plain
    return plain + [
        stack for stack in found if stack.special and ITEMS[stack.item].tool in ("sword", "axe", None)
    ]


def _may_keep_whole(stack: Stack) -> bool:
    if stack.enchantments:
        return stack.item in ITEMS and ITEMS[stack.item].tool is not None
    return stack.item == "shears"


def _is_use(block: Block, tool: Stack) -> bool:
    """A special tool is worth its wear if it harvests the block, and spoils nothing that a hand would get."""
    if not tool.special:
        return True
    spoils = block_drops(block.default_state, tool) != block_drops(block.default_state, tool.item)
    return can_harvest(block, tool) and not (spoils and tool.level("silk_touch") and can_harvest(block, None))


def _thriftiest(block: Block, tools: list[Stack]) -> Stack | None:
    plain = [tool for tool in tools if not tool.special]
    choice = _plain_choice(block, plain)
    special = [tool for tool in tools if tool.special and dig_ticks(block, tool) != dig_ticks(block, None)]
    if special and not (choice and can_harvest(block, choice)):
        return min(special, key=lambda tool: (tool.level("silk_touch"), dig_ticks(block, tool)))
    return next((tool for tool in plain if tool.item == choice), None)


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
