"""Block states as another release numbers them, turned into ours by name and properties."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from sapwood.game.blocks import BLOCKS, from_saved
from sapwood.game.versions import present_name

Choices = Mapping[str, Sequence[str]]
"""The values of each property of a block. Its states run through them, the last property fastest."""


def state_count(choices: Choices) -> int:
    return prod(map(len, choices.values()))


def our_states(name: str, choices: Choices, unknown: int) -> Sequence[int]:
    """Our state for each of a block's, in order. A block that the tables lack reads as `unknown`."""
    ours = BLOCKS.get(present_name(name))
    if ours is None:
        return [unknown] * state_count(choices)
    if list(ours.properties.items()) == [(key, tuple(values)) for key, values in choices.items()]:
        return ours.states
    found = (from_saved(name, dict(zip(choices, each, strict=True))) for each in product(*choices.values()))
    return [unknown if state is None else state for state in found]
