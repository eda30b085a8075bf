"""The game's three dimensions, with the figures of their dimension types."""

from dataclasses import dataclass

from sapwood.game.spelling import unknown

OVERWORLD, NETHER, END = "overworld", "the_nether", "the_end"


@dataclass(frozen=True, slots=True)
class Dimension:
    name: str
    min_y: int = 0
    max_y: int = 255
    days: bool = False
    """It has a sun and a night, and so beds that can be slept in. Elsewhere a bed explodes."""
    hot: bool = False
    """Water evaporates, and lava flows three times as fast and twice as far."""
    scale: int = 1
    """How many of the overworld's blocks one of its own stands for, along x and z."""


DIMENSIONS = {
    dimension.name: dimension
    for dimension in (
        Dimension(OVERWORLD, min_y=-64, max_y=319, days=True),
        Dimension(NETHER, hot=True, scale=8),
        Dimension(END),
    )
}


def dimension_of(name: str) -> Dimension:
    """A server's own worlds, with names of their own, are taken to be like the overworld."""
    return DIMENSIONS.get(name) or DIMENSIONS[OVERWORLD]


def dimension_named(name: str) -> Dimension:
    if name not in DIMENSIONS:
        raise unknown("dimension", name, DIMENSIONS)
    return DIMENSIONS[name]
