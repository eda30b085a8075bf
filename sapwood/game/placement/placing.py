"""The states that a block is put down in, from where the player clicked and the way they face."""

from typing import NamedTuple

from sapwood.game import blocks
from sapwood.game.blocks import BLOCKS
from sapwood.game.geometry import OPPOSITE, SIDES, Face, Pos, beside
from sapwood.game.placement.shaping import left_of, right_of, shaped
from sapwood.game.placement.support import other_part
from sapwood.game.terrain import Terrain

_AXES = {"down": "y", "up": "y", "north": "z", "south": "z", "west": "x", "east": "x"}
_WALL_FORMS = ("torch", "hanging_sign", "sign", "banner", "head", "skull", "fan")
_CLINGING = ("glow_lichen", "sculk_vein", "resin_clump")
_FACE_AHEAD = ("_stairs", "_door", "_bed", "_fence_gate", "campfire", "decorated_pot", "observer", "bell")
_FACE_OUTWARD = ("ladder", "tripwire_hook", "_rod", "shulker_box", "amethyst_cluster", "amethyst_bud")


class Click(NamedTuple):
    """`heading` is the level direction that the player faces, and `looking` may be up or down as well."""

    against: Face
    heading: Face
    looking: Face
    top: bool


def layout(terrain: Terrain, name: str, pos: Pos, click: Click) -> dict[Pos, int]:
    """Every cell that placing a block fills, with its state."""
    if click.against in SIDES:
        name = _wall_form(name)
    properties = _orientation(name, click)
    block = BLOCKS[name]
    if "waterlogged" in block.properties:
        properties["waterlogged"] = terrain.state(*pos) == blocks.state("water")
    if "persistent" in block.properties:
        properties["persistent"] = True
    if "hinge" in block.properties and terrain.name(beside(pos, left_of(click.heading))) == name:
        properties["hinge"] = "right"
    return whole(pos, shaped(terrain, pos, blocks.state(name, **properties)))


def whole(pos: Pos, state: int) -> dict[Pos, int]:
    """A block with its second part, if it has one."""
    rest = other_part(pos, state)
    if rest is None:
        return {pos: state}
    second = {"part": "head"} if blocks.name_of(state).endswith("_bed") else {"half": "upper"}
    return {pos: state, rest: blocks.with_properties(state, **second)}


def _wall_form(name: str) -> str:
    ending = next((ending for ending in _WALL_FORMS if name.endswith(ending)), "")
    wall_form = f"{name.removesuffix(ending)}wall_{ending}"
    return wall_form if wall_form in BLOCKS else name


def _orientation(name: str, click: Click) -> dict[str, str | int | bool]:
    known, against = BLOCKS[name].properties, click.against
    half = "top" if against == "up" or (click.top and against != "down") else "bottom"
    wanted: dict[str, str | int | bool] = {
        "axis": _AXES[against],
        "half": half,
        "type": half,
        "hanging": against == "up",
        "face": {"down": "floor", "up": "ceiling"}.get(against, "wall"),
        "rotation": SIDES.index(click.heading) * 4,
    }
    if name in _CLINGING:
        wanted[against] = True
    if "facing" in known:
        wanted["facing"] = _facing(name, click)
    return {key: value for key, value in wanted.items() if str(value).lower() in known.get(key, ())}


def _facing(name: str, click: Click) -> Face:
    known, outward = BLOCKS[name].properties, OPPOSITE[click.against]
    ahead = click.looking if "up" in known["facing"] else click.heading
    if name in ("hopper", "cocoa"):
        return click.against
    if name.endswith("anvil"):
        return right_of(ahead)
    if "face" in known:
        return outward if outward in SIDES else ahead
    on_wall = name.endswith((*_FACE_OUTWARD, "_trapdoor")) or "wall_" in name
    if on_wall and outward in known["facing"]:
        return outward
    return ahead if name.endswith(_FACE_AHEAD) else OPPOSITE[ahead]
