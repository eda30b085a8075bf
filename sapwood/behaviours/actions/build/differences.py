"""How a finished building differs from its blueprint, read from the world."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from sapwood.behaviours.actions.build.site import kinds
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.blueprints.means import second_halves
from sapwood.game.geometry import Pos, shift
from sapwood.game.gradual import Gradual
from sapwood.game.items import item_for_block
from sapwood.game.placement.clicks import orientation
from sapwood.game.terrain import Terrain

_MOST_NAMED = 3


class Differences(NamedTuple):
    """The blueprint's blocks that are not as drawn, by name."""

    lacking: Counter[str]
    dirt: Counter[str]
    """Grass, paths and the like, for which there is plain soil."""
    empty: Counter[str]
    """Pots and cauldrons with nothing in them."""
    turned: Counter[str]

    def __str__(self) -> str:
        forms = "without {}", "with dirt for {}", "with {} left empty", "with {} facing another way"
        return "; ".join(
            form.format(_listed(names)) for form, names in zip(forms, self, strict=True) if names
        )


def differences(terrain: Terrain, blueprint: Blueprint, corner: Pos) -> Gradual[Differences]:
    width, _, length = blueprint.size
    result = Differences(Counter(), Counter(), Counter(), Counter())
    for y, layer in enumerate(blueprint.states):
        found = terrain.box(shift(corner, dy=y), shift(corner, width - 1, y, length - 1))[0]
        unlike = (layer != found) & (layer != KEEP) & (layer != blocks.AIR) & ~second_halves()[layer]
        pairs, counts = np.unique(layer[unlike].astype(np.uint32) << 16 | found[unlike], return_counts=True)
        yield 100 + layer.size // 20
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            drawn, built = divmod(pair, 1 << 16)
            if (tally := _tally_for(result, drawn, built)) is not None:
                tally[blocks.name_of(drawn)] += count
            yield 15
    return result


def _tally_for(result: Differences, drawn: int, built: int) -> Counter[str] | None:
    name, found = blocks.name_of(drawn), blocks.name_of(built)
    if name == found:
        return result.turned if orientation(drawn) != orientation(built) else None
    if kinds()[drawn] == kinds()[built] != blocks.AIR:
        # Grass spreads over dirt, and stems bend, by themselves.
        return None if name == "dirt" or name.endswith("_stem") else result.dirt
    return result.empty if found == item_for_block(name) and blocks.SOLID[built] else result.lacking


def _listed(names: Counter[str]) -> str:
    most = names.most_common(_MOST_NAMED)
    parts = [f"{count} {spoken(name)}" for name, count in most]
    if rest := names.total() - sum(count for _, count in most):
        parts.append(f"{rest} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
