"""Every block of the newest supported release, and facts about each of its states.

A state is the game's own number for a block with its properties set. It differs from release to release,
so whatever is stored gives names and properties.
The upper-case tables are `bytes` indexed by state, for hot loops: `if SOLID[state]`.
For whole arrays of states use `mask(names)[states]` or `numpy.frombuffer(SOLID, bool)[states]`.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from types import MappingProxyType

import msgspec
import numpy as np
from numpy.typing import NDArray

from sapwood.game.spelling import UnknownName, either, unknown
from sapwood.game.tables import rows
from sapwood.game.versions import RENAMED, present_name

Box = tuple[float, float, float, float, float, float]
"""The least x, y, z and the greatest x, y, z, in blocks from the block's own corner."""

AIR = 0
MAX_LIGHT = 15
TIERS: Mapping[str, int] = {
    "wooden": 0,
    "golden": 0,
    "stone": 1,
    "copper": 1,
    "iron": 2,
    "diamond": 3,
    "netherite": 4,
}
_TOOL_KINDS = ("pickaxe", "axe", "shovel", "hoe")


class Block(msgspec.Struct, frozen=True, eq=False):
    """One kind of block. There is one instance of each, in `BLOCKS`."""

    name: str
    first_state: int
    last_state: int
    default_state: int
    hardness: float | None
    """None for a block that cannot be broken."""
    resistance: float
    materials: tuple[str, ...]
    """What decides how fast tools dig it, such as "pickaxe", "leaves" or "wool"."""
    tool: str | None
    """The kind of tool made for it: pickaxe, axe, shovel or hoe."""
    harvest_tools: tuple[str, ...]
    """It drops nothing unless dug with one of these, weakest first. Empty when a hand will do."""
    light: int
    """What its default state gives off; `LIGHT` has every state."""
    properties: Mapping[str, tuple[str, ...]]
    """The values that each property can take."""
    since: str
    """The release that brought it, or the oldest that is supported."""

    @property
    def states(self) -> range:
        return range(self.first_state, self.last_state + 1)


@cache
def _harvest_tools(kind: str | None, tier: int | None) -> tuple[str, ...]:
    if tier is None:
        return ()
    if kind is None:  # Only cobwebs.
        return (*_harvest_tools("sword", tier), "shears")
    return tuple(f"{material}_{kind}" for material, level in TIERS.items() if level >= tier)


def _load() -> tuple[list[Block], list[int], list[int]]:
    """The blocks; the shape of each state; and what each state needs to be opaque."""
    blocks, shapes, cover = [], [], []
    for row in rows("blocks"):
        name, first, last, default, hardness, resistance, materials, tier = row[:8]
        light, filtered, transparent, choices, shape, since = row[8:]
        tool = materials[-1] if materials and materials[-1] in _TOOL_KINDS else None
        values = {key: tuple(choice) for key, choice in choices.items()}
        tools = _harvest_tools(tool, tier)
        blocks.append(
            Block(
                name,
                first,
                last,
                default,
                hardness,
                resistance,
                tuple(materials),
                tool,
                tools,
                light,
                values,
                since,
            )
        )
        count = last - first + 1
        shapes += shape * (count // len(shape))
        cover += [_NEVER if transparent else _ALWAYS if filtered == MAX_LIGHT else _WHEN_FULL] * count
    return blocks, shapes, cover


_NEVER, _WHEN_FULL, _ALWAYS = range(3)
_blocks, _SHAPE, _cover = _load()
_SHAPES: list[list[list[float]]] = rows("shapes")

BLOCKS: Mapping[str, Block] = MappingProxyType({block.name: block for block in _blocks})
STATE_COUNT = len(_SHAPE)
_BLOCK_OF: list[Block] = [block for block in _blocks for _ in block.states]


def block_named(name: str) -> Block:
    """The block that has or had this name; a wrong one is refused with the nearest right one."""
    name = RENAMED.get(name, name)
    if name not in BLOCKS:
        raise unknown("block", name, BLOCKS)
    return BLOCKS[name]


def block_of(state: int) -> Block:
    return _BLOCK_OF[state]


def name_of(state: int) -> str:
    return _BLOCK_OF[state].name


def state(name: str, /, **properties: str | int | bool) -> int:
    """The state of a block, with the game's defaults for the properties left out."""
    default = block_named(name).default_state
    return with_properties(default, **properties) if properties else default


def properties(state: int) -> dict[str, str]:
    """The properties of a state, with values as the game writes them: "true", "north", "3"."""
    block = _BLOCK_OF[state]
    rest = int(state) - block.first_state
    found = {}
    for key, values in reversed(list(block.properties.items())):  # The last property counts fastest.
        rest, index = divmod(rest, len(values))
        found[key] = values[index]
    return dict(reversed(found.items()))


def with_properties(state: int, /, **changes: str | int | bool) -> int:
    """The same block with some properties changed. `open=True` and `age=3` do for "true" and "3"."""
    block = _BLOCK_OF[state]
    wanted = properties(state)
    for key, value in changes.items():
        if key not in wanted:
            has = f"it has {either(list(wanted))}" if wanted else "it has none"
            raise UnknownName(f"{block.name} has no property {key!r}; {has}.", list(wanted))
        wanted[key] = str(value).lower()
    offset = 0
    for key, values in block.properties.items():
        if wanted[key] not in values:
            raise UnknownName(f"{block.name} cannot have {key}={wanted[key]}; use {either(values)}.", values)
        offset = offset * len(values) + values.index(wanted[key])
    return block.first_state + offset


def from_saved(name: str, values: Mapping[str, str]) -> int | None:
    """The state for a name and properties as any release wrote them, or None if the tables lack the block.

    A property or a value that the block no longer has is left at its default.
    """
    block = BLOCKS.get(present_name(name))
    if block is None:
        return None
    if block.name == "creaking_heart" and values.get("active") == "true":  # Until 1.21.5.
        values = {**values, "creaking_heart_state": "awake"}
    kept = {key: value for key, value in values.items() if value in block.properties.get(key, ())}
    return with_properties(block.default_state, **kept)


@lru_cache(maxsize=512)
def _mask(names: frozenset[str]) -> NDArray[np.bool_]:
    flags = np.zeros(STATE_COUNT, dtype=np.bool_)
    for block in map(block_named, sorted(names)):
        flags[block.first_state : block.last_state + 1] = True
    flags.flags.writeable = False
    return flags


def mask(names: str | Iterable[str]) -> NDArray[np.bool_]:
    """A read-only array, by state, that is true for every state of these blocks."""
    return _mask(frozenset([names] if isinstance(names, str) else names))


@cache
def mask_where(key: str, value: str) -> NDArray[np.bool_]:
    """A read-only array, by state, that is true wherever a property has this value."""
    flags = bytearray(STATE_COUNT)
    for block in _blocks:
        if value in block.properties.get(key, ()):
            pattern = b"\x01"
            for other, values in reversed(list(block.properties.items())):
                blank = bytes(len(pattern))
                pattern = b"".join([pattern if other != key or each == value else blank for each in values])
            flags[block.first_state : block.last_state + 1] = pattern
    return np.frombuffer(bytes(flags), dtype=np.bool_)


@cache
def _boxes(shape: int) -> tuple[Box, ...]:
    return tuple((a / 16, b / 16, c / 16, d / 16, e / 16, f / 16) for a, b, c, d, e, f in _SHAPES[shape])


def boxes(state: int) -> tuple[Box, ...]:
    """The collision boxes of a state; none for air, plants and fluids."""
    return _boxes(_SHAPE[state])


def _named(names: str, endings: tuple[str, ...] = ()) -> NDArray[np.bool_]:
    return mask([*names.split(), *(name for name in BLOCKS if name.endswith(endings))])


def _light() -> NDArray[np.uint8]:
    light = np.repeat([block.light for block in _blocks], [len(block.states) for block in _blocks])
    light[mask_where("lit", "false")] = 0
    when_lit = {
        13: "furnace smoker blast_furnace",
        15: "redstone_lamp",
        9: "redstone_ore deepslate_redstone_ore",
    }
    for level, names in when_lit.items():
        light[_named(names) & mask_where("lit", "true")] = level
    for candles in range(1, 5):
        light[mask_where("candles", str(candles)) & mask_where("lit", "true")] = 3 * candles
    return light.astype(np.uint8)


_shape = np.array(_SHAPE)
_height = np.ceil([max((box[4] for box in shape), default=0) for shape in _SHAPES]).astype(np.uint8)[_shape]
_full = _shape == _SHAPES.index([[0, 0, 0, 16, 16, 16]])

SOLID: bytes = (_height > 0).tobytes()
"""Has any collision box."""
FULL: bytes = _full.tobytes()
"""Collides as a whole cube."""
HEIGHT: bytes = _height.tobytes()
"""The top of its collision boxes in sixteenths, rounded up: 8 for a slab, 24 for a fence."""
OPAQUE: bytes = (np.array(_cover) + _full >= _ALWAYS).tobytes()
"""Stops light and sight."""
LIGHT: bytes = _light().tobytes()
"""The light that it gives off, 0 to 15."""
WATER: bytes = (
    _named("water bubble_column kelp kelp_plant seagrass tall_seagrass") | mask_where("waterlogged", "true")
).tobytes()
LAVA: bytes = mask("lava").tobytes()
CLIMBABLE: bytes = _named("ladder vine scaffolding", ("_vines", "_vines_plant")).tobytes()
REPLACEABLE: bytes = (
    _named(
        "air cave_air void_air water lava bubble_column fire soul_fire light structure_void short_grass "
        "tall_grass fern large_fern dead_bush seagrass tall_seagrass vine glow_lichen resin_clump "
        "hanging_roots warped_roots crimson_roots nether_sprouts bush short_dry_grass tall_dry_grass "
        "leaf_litter"
    )
    | mask_where("layers", "1")
).tobytes()
"""A block placed here takes its place."""
HARMFUL: bytes = (
    _named(
        "lava lava_cauldron fire soul_fire cactus magma_block sweet_berry_bush powder_snow wither_rose "
        "pointed_dripstone"
    )
    | (_named("campfire soul_campfire") & mask_where("lit", "true"))
).tobytes()
"""Hurts whoever stands in, on or against it."""
FALLS: bytes = _named(
    "sand red_sand suspicious_sand dragon_egg", ("gravel", "_concrete_powder", "anvil")
).tobytes()
"""Falls when nothing is under it."""
