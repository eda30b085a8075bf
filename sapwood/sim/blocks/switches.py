"""Doors, trapdoors and gates, and the levers and buttons that work them from next door."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from sapwood.game import blocks
from sapwood.game.geometry import FACES, Pos, beside
from sapwood.game.placement.support import backing, other_part

if TYPE_CHECKING:
    from sapwood.sim.level import Level

_SOUNDS = {"_door": "wooden_door", "_trapdoor": "wooden_trapdoor", "_fence_gate": "fence_gate"}
_STONE_BUTTON_TICKS, _WOODEN_BUTTON_TICKS = 20, 30


def operate(level: Level, pos: Pos) -> str | None:
    """Work a block by hand, and give the sound that it makes. None if a hand cannot work it."""
    state = level.terrain.state(*pos)
    name, properties = blocks.name_of(state), blocks.properties(state)
    if name == "lever":
        _power(level, pos, on=properties["powered"] == "false")
        return "block.lever.click"
    if name.endswith("_button"):
        _power(level, pos, on=True)
        ticks = _STONE_BUTTON_TICKS if "stone" in name else _WOODEN_BUTTON_TICKS
        level.once((pos, "button"), ticks, partial(_power, level, pos, on=False))
        return f"block.{'stone' if 'stone' in name else 'wooden'}_button.click_on"
    for ending, sound in _SOUNDS.items():
        if name.endswith(ending) and not name.startswith("iron_"):
            shut = properties["open"] == "false"
            _swing(level, pos, to_open=shut)
            return f"block.{sound}.{'open' if shut else 'close'}"
    return None


def _swing(level: Level, pos: Pos, *, to_open: bool) -> None:
    for part in filter(None, (pos, other_part(pos, level.terrain.state(*pos)))):
        state = level.terrain.state(*part)
        if blocks.name_of(state).endswith(tuple(_SOUNDS)):
            level.set_block(part, blocks.with_properties(state, open=to_open))


def _power(level: Level, pos: Pos, *, on: bool) -> None:
    """A switch powers what is beside it, and what is beside the block that it is fixed to."""
    state = level.terrain.state(*pos)
    if blocks.name_of(state).endswith(("lever", "_button")):
        level.set_block(pos, blocks.with_properties(state, powered=on))
        for source in (pos, beside(pos, backing(state))):
            for face in FACES:
                _swing(level, beside(source, face), to_open=on)
