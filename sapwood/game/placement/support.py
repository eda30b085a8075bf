"""Which blocks need another to stand on or hang from, and which come in two parts."""

from collections.abc import Callable
from functools import cache

from sapwood.game import blocks
from sapwood.game.blocks import AIR, BLOCKS, FULL, SOLID, WATER, name_of
from sapwood.game.geometry import FACES, OPPOSITE, SIDES, Face, Pos, beside, shift
from sapwood.game.tags import TAGS
from sapwood.game.terrain import Terrain

Rule = Callable[[Terrain, Pos, int], bool]

SOIL = frozenset((*TAGS["dirt"], "farmland", "muddy_mangrove_roots"))
SAND = frozenset(TAGS["sand"])
CROPS = (*TAGS["crops"], "melon_stem", "pumpkin_stem")
_PLANTS = (
    "short_grass tall_grass fern large_fern sweet_berry_bush pink_petals azalea flowering_azalea bush "
    "firefly_bush wildflowers"
)
_STANDING = "torch soul_torch copper_torch redstone_torch snow brown_mushroom red_mushroom leaf_litter"
_RIM = [(x, z) for x in (1 / 16, 0.5, 15 / 16) for z in (1 / 16, 0.5, 15 / 16) if (x, z) != (0.5, 0.5)]


def side(state: int, key: str = "facing") -> Face:
    """A property of a state whose value is a direction."""
    value = blocks.properties(state)[key]
    return next(face for face in FACES if face == value)


def backing(state: int) -> Face:
    """The side on which a lever or a button is fixed."""
    face = blocks.properties(state)["face"]
    return OPPOSITE[side(state)] if face == "wall" else "down" if face == "floor" else "up"


def is_sturdy(state: int, face: Face) -> bool:
    """Whether the middle of a block's face is there to fix something to."""
    if FULL[state]:
        return not name_of(state).endswith("_leaves")
    middle = [0.5 + step / 2 for step in FACES[face]]
    return any(all(box[i] <= middle[i] <= box[i + 3] for i in range(3)) for box in blocks.boxes(state))


def is_supported(terrain: Terrain, pos: Pos, state: int) -> bool:
    rule = rules().get(name_of(state))
    return rule is None or rule(terrain, pos, state)


def other_part(pos: Pos, state: int) -> Pos | None:
    """Where the rest of a door, a bed or a tall plant is."""
    if not {"half", "part"} & blocks.block_of(state).properties.keys():
        return None
    properties = blocks.properties(state)
    match properties.get("part") or properties["half"]:
        case "lower":
            return beside(pos, "up")
        case "upper":
            return beside(pos, "down")
        case "foot":
            return beside(pos, side(state))
        case "head":
            return beside(pos, OPPOSITE[side(state)])
    return None


def _fixed_to(terrain: Terrain, pos: Pos, face: Face) -> bool:
    return is_sturdy(terrain.state(*beside(pos, face)), OPPOSITE[face])


def _under(terrain: Terrain, pos: Pos) -> int:
    return terrain.state(*shift(pos, dy=-1))


def _is_upper(state: int) -> bool:
    return bool(blocks.mask_where("half", "upper")[state])


def _grows_on(ground: frozenset[str]) -> Rule:
    return lambda terrain, pos, state: _is_upper(state) or name_of(_under(terrain, pos)) in ground


def _stands(terrain: Terrain, pos: Pos, state: int) -> bool:
    return _is_upper(state) or _fixed_to(terrain, pos, "down")


def _on_rim(terrain: Terrain, pos: Pos, state: int) -> bool:
    """Rails and the like rest on the edges of the block below: a hopper will do, and a fence will not."""
    under = _under(terrain, pos)
    if FULL[under]:
        return is_sturdy(under, "up")
    tops = [box for box in blocks.boxes(under) if box[4] == 1]
    return all(any(box[0] <= x <= box[3] and box[2] <= z <= box[5] for box in tops) for x, z in _RIM)


def _on_wall(terrain: Terrain, pos: Pos, state: int) -> bool:
    return _fixed_to(terrain, pos, OPPOSITE[side(state)])


def _on_any_face(terrain: Terrain, pos: Pos, state: int) -> bool:
    return _fixed_to(terrain, pos, backing(state))


def _lantern(terrain: Terrain, pos: Pos, state: int) -> bool:
    return _fixed_to(terrain, pos, "up" if blocks.properties(state)["hanging"] == "true" else "down")


def _sugar_cane(terrain: Terrain, pos: Pos, state: int) -> bool:
    ground = name_of(_under(terrain, pos))
    watered = any(WATER[_under(terrain, beside(pos, face))] for face in SIDES)
    return ground == "sugar_cane" or (ground in SOIL | SAND and watered)


def _cactus(terrain: Terrain, pos: Pos, state: int) -> bool:
    crowded = any(SOLID[terrain.state(*beside(pos, face))] for face in SIDES)
    return name_of(_under(terrain, pos)) in {"cactus", *SAND} and not crowded


def _cocoa(terrain: Terrain, pos: Pos, state: int) -> bool:
    return terrain.name(beside(pos, side(state))).endswith(("jungle_log", "jungle_wood"))


def _named(names: str, *endings: str) -> list[str]:
    return [*names.split(), *(name for name in BLOCKS if name.endswith(endings))]


@cache
def rules() -> dict[str, Rule]:
    """By block name. A later row overrides an earlier one."""
    terracotta = frozenset(_named("", "terracotta"))
    table: list[tuple[list[str], Rule]] = [
        ([*_named(_PLANTS, "_sapling"), *TAGS["flowers"]], _grows_on(SOIL)),
        (list(CROPS), _grows_on(frozenset({"farmland"}))),
        (_named("dead_bush", "_dry_grass"), _grows_on(SOIL | SAND | terracotta)),
        (["cactus_flower"], lambda *at: _stands(*at) or _grows_on(frozenset({"cactus", "farmland"}))(*at)),
        (["bamboo"], _grows_on(SOIL | SAND | {"gravel", "bamboo", "bamboo_sapling"})),
        (["sugar_cane"], _sugar_cane),
        (["cactus"], _cactus),
        (["cocoa"], _cocoa),
        (["lily_pad"], _grows_on(frozenset({"water", "ice"}))),
        (_named(_STANDING, "_door", "candle"), _stands),
        (_named("redstone_wire repeater comparator", "rail"), _on_rim),
        (_named("", "_pressure_plate"), lambda *at: _stands(*at) or _on_rim(*at)),
        (_named("cake", "_sign", "_banner"), lambda terrain, pos, _: bool(SOLID[_under(terrain, pos)])),
        (_named("", "_carpet"), lambda terrain, pos, _: _under(terrain, pos) != AIR),
        (_named("ladder tripwire_hook", "wall_torch", "_wall_sign", "_wall_banner"), _on_wall),
        (_named("", "_hanging_sign"), lambda terrain, pos, _: _fixed_to(terrain, pos, "up")),
        (_named("", "_wall_hanging_sign"), lambda *_: True),
        (_named("lever", "_button"), _on_any_face),
        (_named("lantern soul_lantern", "copper_lantern"), _lantern),
    ]
    return {name: rule for names, rule in table for name in names if not name.startswith("potted_")}
