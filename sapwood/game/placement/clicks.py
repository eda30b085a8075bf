"""Placing worked backwards: how to click so that a block comes out in a given state."""

from functools import cache
from itertools import product
from typing import NamedTuple

from sapwood.game import blocks
from sapwood.game.geometry import FACES, SIDES, Face
from sapwood.game.items import ITEMS, item_for_block
from sapwood.game.placement.placing import Click, layout
from sapwood.game.placement.support import rules
from sapwood.game.terrain import Terrain

_ORIENTING = ("facing", "axis", "half", "type", "hanging", "face", "rotation")
_ORIGIN = 0, 0, 0


class Aim(NamedTuple):
    """The fields of a `Place` command. `true` is whether the block then comes out turned as wanted."""

    against: Face
    looking: Face | None
    top: bool
    true: bool


def orientation(state: int) -> dict[str, str]:
    """The properties of a state that the way of placing it decides."""
    return {
        key: value
        for key, value in blocks.properties(state).items()
        if key in _ORIENTING and (key != "type" or value in ("top", "bottom"))
    }


def is_fragile(state: int) -> bool:
    """Whether it drops or falls when what holds it goes."""
    return blocks.name_of(state) in rules() or bool(blocks.FALLS[state])


@cache
def aims(state: int) -> tuple[Aim, ...]:
    """The best aim against each side that gives this block, true ones first. None, if no item places it."""
    name = blocks.name_of(state)
    item = item_for_block(name)
    if item is None:
        return ()
    wanted, nowhere = orientation(state), Terrain()
    lookings: tuple[Face | None, ...] = (
        (*SIDES, "up", "down") if {"facing", "rotation"} & set(wanted) else (None,)
    )
    best: dict[Face, tuple[int, Face | None, bool]] = {}
    for against, looking, top in product(FACES, lookings, (False, True)):
        heading = looking if looking in SIDES else SIDES[0]
        click = Click(against, heading, looking or heading, top)
        placed = layout(nowhere, ITEMS[item].places or name, _ORIGIN, click)[_ORIGIN]
        errors = len(wanted.items() - blocks.properties(placed).items())
        if blocks.name_of(placed) == name and (against not in best or errors < best[against][0]):
            best[against] = errors, looking, top
    fewest = min((errors for errors, _, _ in best.values()), default=0)
    found = [Aim(against, looking, top, errors == fewest) for against, (errors, looking, top) in best.items()]
    # What hangs on the wrong side, or reaches into the wrong cell, would be no use.
    fussy = is_fragile(state) or name.endswith("_bed")
    return tuple(sorted((aim for aim in found if aim.true or not fussy), key=lambda aim: not aim.true))
