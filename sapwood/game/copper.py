"""How copper weathers."""

from collections.abc import Mapping
from itertools import pairwise

from sapwood.game.blocks import BLOCKS

WEATHERING_CHANCE, FRESH_FACTOR = 64 / 1125, 0.75
"""At a random tick, for a block on its own: once in 20 minutes, or in 27 if it is fresh."""
INFLUENCE = 4
"""Copper within so many steps along the axes slows it, and stops it if that copper is fresher."""


def _stages(exposed: str) -> tuple[str, ...]:
    kind = exposed.removeprefix("exposed_")
    return "copper_block" if kind == "copper" else kind, exposed, f"weathered_{kind}", f"oxidized_{kind}"


_KINDS = [_stages(name) for name in BLOCKS if name.startswith("exposed_")]

STAGE: Mapping[str, int] = {name: stage for stages in _KINDS for stage, name in enumerate(stages)}
"""Of each block of unwaxed copper, from 0 for a fresh one to 3 for an oxidized one."""
WEATHERS_TO: Mapping[str, str] = dict(pair for stages in _KINDS for pair in pairwise(stages))
