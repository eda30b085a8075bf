"""Doors, trapdoors and gates; and the levers, buttons, plates and tripwires that work them, or light TNT."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from sapwood.game import blocks, wiring
from sapwood.game.geometry import Pos, centre, shift
from sapwood.sim.entities.tnt import LitTnt

if TYPE_CHECKING:
    from sapwood.sim.entities.thing import Thing
    from sapwood.sim.level import Level

_SOUNDS = {"_door": "wooden_door", "_trapdoor": "wooden_trapdoor", "_fence_gate": "fence_gate"}
_STONE_BUTTON_TICKS, _WOODEN_BUTTON_TICKS = 20, 30
_PLATE_TICKS, _WIRE_TICKS = 20, 10  # between looks at whether anyone is still there
_PLATE_INSET, _TRIGGER_HEIGHT = 1 / 16, 0.25


def operate(level: Level, pos: Pos) -> str | None:
    """Work a block by hand, and give the sound that it makes. None if a hand cannot work it."""
    state = level.terrain.state(*pos)
    name = blocks.name_of(state)
    if name == "lever":
        _power(level, pos, on=not wiring.is_on(state))
        return "block.lever.click"
    if name.endswith("_button"):
        _power(level, pos, on=True)
        ticks = _STONE_BUTTON_TICKS if "stone" in name else _WOODEN_BUTTON_TICKS
        level.once((pos, "button"), ticks, partial(_power, level, pos, on=False))
        return f"block.{'stone' if 'stone' in name else 'wooden'}_button.click_on"
    for ending, sound in _SOUNDS.items():
        if name.endswith(ending) and not wiring.IRON[state]:
            shut = not wiring.is_open(state)
            _change(level, pos, open=shut)
            return f"block.{sound}.{'open' if shut else 'close'}"
    return None


def tread(level: Level, pos: Pos) -> None:
    """Have a plate or a tripwire feel for anyone on it, and keep feeling until they have gone."""
    state = level.terrain.state(*pos)
    if not (wiring.PLATE[state] or wiring.TRIPWIRE[state]):
        return
    nearby = level.sectors.within(shift(pos, -1, -3, -1), shift(pos, 2, 1, 2))
    trodden = any(thing.treads and _is_on(thing, pos, state) for thing in nearby)
    if trodden != wiring.is_on(state):
        _power(level, pos, on=trodden)
    if trodden:
        level.once(
            (pos, "tread"), _PLATE_TICKS if wiring.PLATE[state] else _WIRE_TICKS, partial(tread, level, pos)
        )


def _is_on(thing: Thing, pos: Pos, state: int) -> bool:
    west, low, north, east, high, south = thing.box
    (x, y, z), inset = pos, _PLATE_INSET if wiring.PLATE[state] else 0
    across = x + inset < east and west < x + 1 - inset and z + inset < south and north < z + 1 - inset
    return across and low < y + _TRIGGER_HEIGHT and y < high


def _change(level: Level, door: Pos, **properties: bool) -> None:
    for part in wiring.parts_of(level.terrain, door):
        level.set_block(part, blocks.with_properties(level.terrain.state(*part), **properties))


def _power(level: Level, pos: Pos, *, on: bool) -> None:
    """A door follows a change in whether any of its switches is on."""
    terrain = level.terrain
    state = terrain.state(*pos)
    if wiring.TRIPWIRE[state]:
        level.set_block(pos, wiring.switched(state, on=on))
        for hook in wiring.hooks_of(terrain, pos):
            _power(level, hook, on=on)
    elif wiring.SWITCH[state]:
        level.set_block(pos, wiring.switched(state, on=on))
        for cell in wiring.powered_by(terrain, pos):
            if wiring.SWINGS[driven := terrain.state(*cell)]:
                powered = any(wiring.is_on(terrain.state(*at)) for at in wiring.switches_of(terrain, cell))
                if powered != wiring.is_on(driven):
                    _change(level, cell, powered=powered, open=powered)
            elif on and blocks.name_of(driven) == "tnt":
                level.set_block(cell, blocks.AIR)
                level.sound("entity.tnt.primed", centre(cell))
                LitTnt(level, cell)
