"""Layered JSON, the form that people write by hand and that Mindcraft uses: `blocks[y][z][x]` as names."""

import json
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import (
    KEEP,
    LONGEST_SIDE,
    BadBlueprint,
    Blueprint,
    blank,
    split_state,
)
from sapwood.game.blueprints.materials import read_material
from sapwood.game.geometry import OPPOSITE, SIDES, Face, Pos, beside
from sapwood.game.gradual import Gradual
from sapwood.game.spelling import UnknownName
from sapwood.game.terrain import States

_TURNED = ("_door", "_bed", "torch", "ladder", "chest", "furnace")
_LONGEST_ROW = 100_000  # bytes
_HOW_TO_WRITE = 'write it as JSON with "blocks": [layer][row][name]'


class _Layers(msgspec.Struct):
    blocks: msgspec.Raw
    offset: Annotated[int, msgspec.Meta(ge=-LONGEST_SIDE, le=LONGEST_SIDE)] = 0
    """The height of the first layer over the level that one walks on."""
    version: Literal[1] = 1


# Unlike a list with a greatest length, this refuses one that is too long without first reading it all.
_Side = msgspec.defstruct(
    "_Side",
    [(f"entry_{n}", msgspec.Raw, msgspec.Raw()) for n in range(LONGEST_SIDE)],
    array_like=True,
    forbid_unknown_fields=True,
)


def read_layers(name: str, data: bytes, wood: str) -> Gradual[Blueprint]:
    """An empty name leaves a cell as it is. Doors, beds and torches given no properties are turned to fit."""
    try:
        text = data.decode(json.detect_encoding(data))
        file = msgspec.json.decode(text, type=_Layers, strict=False)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadBlueprint(f"{error}; {_HOW_TO_WRITE}") from error
    yield len(data) // 1000
    layers = _entries(file.blocks, '"blocks"')
    yield len(data) // 1000
    first = _entries(layers[0], "layer 1") if layers else []
    width, length = len(_names(first[0], 0, 0)) if first else 0, len(first)
    states = blank((width, len(layers), length))
    unturned = np.zeros(states.shape, np.bool_)
    known: dict[str | None, tuple[int, bool]] = {}
    for y, written in enumerate(layers):
        layer = _entries(written, f"layer {y + 1}")
        uneven = BadBlueprint(f'layer {y + 1} is not {length} rows of {width} like the first; pad it with ""')
        if len(layer) != length:
            raise uneven
        for z, row in enumerate(layer):
            if len(names := _names(row, y, z)) != width:
                raise uneven
            for x, typed in enumerate(names):
                if typed not in known:
                    try:
                        known[typed] = _read(typed or "", wood)
                    except UnknownName as error:
                        raise BadBlueprint(f"layer {y + 1}, row {z + 1}, name {x + 1}: {error}") from error
                    yield 200
            states[y, z], unturned[y, z] = zip(*map(known.__getitem__, names), strict=True)
            yield 10 + width // 2
    yield from _turning(states, unturned)
    return Blueprint.of(name, states, sunk=-file.offset)


def _entries(array: msgspec.Raw, where: str) -> list[msgspec.Raw]:
    try:
        return list(filter(len, msgspec.structs.astuple(msgspec.json.decode(array, type=_Side))))
    except msgspec.DecodeError as error:
        raise BadBlueprint(f"{where}: {error}; {_HOW_TO_WRITE}, at most {LONGEST_SIDE} of each") from error


def _names(row: msgspec.Raw, y: int, z: int) -> list[str | None]:
    if len(row) > _LONGEST_ROW:
        raise BadBlueprint(f"layer {y + 1}, row {z + 1} is too long; keep each side within {LONGEST_SIDE}")
    try:
        return msgspec.json.decode(row, type=list[str | None])
    except (ValueError, msgspec.DecodeError) as error:
        raise BadBlueprint(f"layer {y + 1}, row {z + 1}: {error}; {_HOW_TO_WRITE}") from error


def _read(text: str, wood: str) -> tuple[int, bool]:
    """The state that a name means, and whether it is to be turned to fit."""
    if not text.strip():
        return KEEP, False
    typed, properties = split_state(text)
    name = read_material(typed, wood)
    return blocks.state(name, **properties), "[" not in text and name.endswith(_TURNED)


def _turning(states: States, unturned: NDArray[np.bool_]) -> Gradual[None]:
    padded = np.pad(states, 1)

    def plain(pos: Pos) -> int:
        state: int = padded.item(pos[1] + 1, pos[2] + 1, pos[0] + 1)
        return blocks.AIR if state == KEEP else state

    for level, layer in enumerate(unturned):
        for row, column in np.argwhere(layer):
            if not layer[row, column]:  # It is the other half of one that has been turned.
                continue
            for (x, y, z), state in _turned(plain, (int(column), level, int(row))).items():
                if all(0 <= at < side for at, side in zip((y, z, x), states.shape, strict=True)):
                    states[y, z, x], unturned[y, z, x] = state, False
            yield 50


def _turned(plain: Callable[[Pos], int], pos: Pos) -> dict[Pos, int]:
    """The states that make a plainly named block fit among its neighbours, its other half included."""
    state = plain(pos)
    name = blocks.name_of(state)

    def at(face: Face) -> int:
        return plain(beside(pos, face))

    walls = [side for side in SIDES if blocks.FULL[at(side)]]
    open_sides = [side for side in SIDES if side not in walls] or list(SIDES)
    outward = OPPOSITE[walls[0]] if walls else SIDES[0]
    if name.endswith("_door"):
        lower = blocks.with_properties(state, facing=open_sides[0])
        return {pos: lower, beside(pos, "up"): blocks.with_properties(lower, half="upper")}
    if name.endswith("_bed"):
        room = [side for side in SIDES if at(side) == state] or [
            side for side in SIDES if at(side) == blocks.AIR
        ]
        if not room:
            raise BadBlueprint(f"the bed in layer {pos[1] + 1} has no room; give it two cells side by side")
        head = blocks.with_properties(state, facing=OPPOSITE[room[0]], part="head")
        return {pos: head, beside(pos, room[0]): blocks.with_properties(head, part="foot")}
    if name.endswith("torch"):
        hangs = walls and not blocks.FULL[at("down")]
        on_wall = name.replace("wall_", "").replace("torch", "wall_torch")
        return {pos: blocks.state(on_wall, facing=outward)} if hangs or name == on_wall else {}
    return {pos: blocks.with_properties(state, facing=outward)}
