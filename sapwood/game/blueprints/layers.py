"""Layered JSON, the form that people write by hand and that Mindcraft uses: `blocks[y][z][x]` as names."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

import msgspec

from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import LONGEST_SIDE, BadBlueprint, Blueprint, blank, split_state
from sapwood.game.blueprints.materials import read_material
from sapwood.game.geometry import OPPOSITE, SIDES, Face, Pos, beside
from sapwood.game.spelling import UnknownName


class _Layers(msgspec.Struct):
    blocks: list[list[list[str | None]]]
    offset: Annotated[int, msgspec.Meta(ge=-LONGEST_SIDE, le=LONGEST_SIDE)] = 0
    """The height of the first layer over the level that one walks on."""
    version: Literal[1] = 1


def read_layers(name: str, data: bytes, wood: str) -> Blueprint:
    """An empty name leaves a cell as it is. Doors, beds and torches given no properties are turned to fit."""
    try:
        file = msgspec.json.decode(data.decode("utf-8-sig"), type=_Layers, strict=False)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadBlueprint(f'{error}; write it as UTF-8 JSON with "blocks": [layer][row][name]') from error
    rows = [row for layer in file.blocks for row in layer]
    size = len(rows[0]) if rows else 0, len(file.blocks), len(file.blocks[0]) if file.blocks else 0
    states = blank(size)

    @cache
    def read(text: str) -> int:
        typed, properties = split_state(text)
        return blocks.state(read_material(typed, wood), **properties)

    cells: dict[Pos, int] = {}
    unturned = []
    for y, layer in enumerate(file.blocks):
        if len(layer) != size[2] or any(len(row) != size[0] for row in layer):
            raise BadBlueprint(
                f'layer {y + 1} is not {size[2]} rows of {size[0]} like the first; pad it with ""'
            )
        for z, row in enumerate(layer):
            for x, text in enumerate(row):
                if not text or text.isspace():
                    continue
                try:
                    cells[x, y, z] = read(text)
                except UnknownName as error:
                    raise BadBlueprint(f"layer {y + 1}, row {z + 1}, name {x + 1}: {error}") from error
                if "[" not in text:
                    unturned.append((x, y, z))
    plain, turned = dict(cells), set[Pos]()
    for pos in unturned:
        if pos not in turned:
            fitted = _turned(plain, pos)
            turned.update(fitted)
            cells.update(fitted)
    for (x, y, z), state in cells.items():
        if y < size[1] and 0 <= x < size[0] and 0 <= z < size[2]:
            states[y, z, x] = state
    return Blueprint.of(name, states, sunk=-file.offset)


def _turned(cells: Mapping[Pos, int], pos: Pos) -> dict[Pos, int]:
    """The states that make a plainly named block fit among its neighbours, its other half included."""
    state = cells[pos]
    name = blocks.name_of(state)
    if not name.endswith(("_door", "_bed", "torch", "ladder", "chest", "furnace")):
        return {}

    def at(face: Face) -> int:
        return cells.get(beside(pos, face), blocks.AIR)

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
