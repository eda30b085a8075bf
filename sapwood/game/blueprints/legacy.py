"""The numbered blocks of Minecraft before 1.13, as MCEdit's .schematic files hold them."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import BadBlueprint, saved_state, split_state
from sapwood.game.geometry import Pos
from sapwood.game.gradual import Gradual
from sapwood.game.tables import rows
from sapwood.game.tags import COLOURS
from sapwood.game.terrain import States

VARIANTS = 16
"""A block's code is its id times this, plus its data value."""


@cache
def _written() -> dict[int, str]:
    return {block * VARIANTS + variant: text for block, variant, text in rows("legacy")}


def legacy_state(code: int) -> int:
    """The state for a code. As in the game, a data value that means nothing gives the plain block."""
    block = code // VARIANTS
    codes = code, *range(block * VARIANTS, (block + 1) * VARIANTS)
    text = next(filter(None, map(_written().get, codes)), None)
    if text is None:
        raise BadBlueprint(f"block number {block} is not Minecraft's own; take out the blocks of mods")
    return saved_state(*split_state(text))


def high_ids(packed: bytes, cells: int) -> NDArray[np.uint16]:
    """The bits of each id above its eighth, from `AddBlocks`, which holds two cells in a byte."""
    pairs = np.frombuffer(packed[: (cells + 1) // 2].ljust((cells + 1) // 2, b"\0"), np.uint8)
    return np.stack([pairs & 15, pairs >> 4], axis=1).reshape(-1)[:cells].astype(np.uint16)


def completing(states: States, colours: Mapping[Pos, int]) -> Gradual[None]:
    """Add what a code had no room for: an upper half's kind and facing, and the `colours` of beds."""
    lower, upper = blocks.mask_where("half", "lower"), blocks.mask_where("half", "upper")
    for below, layer in pairwise(states):
        paired = lower[below] & upper[layer]
        yield layer.size // 100
        for state in np.unique(below[paired]).tolist():
            layer[paired & (below == state)] = blocks.with_properties(state, half="upper")
            yield 30
    for (x, y, z), colour in colours.items():
        if blocks.name_of(state := int(states[y, z, x])) == "red_bed":
            states[y, z, x] = saved_state(f"{COLOURS[colour % len(COLOURS)]}_bed", blocks.properties(state))
        yield 15
