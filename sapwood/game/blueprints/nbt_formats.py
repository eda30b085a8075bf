"""Sponge schematics (WorldEdit), MCEdit's older ones, Litematica files and the game's own structure files."""

from array import array
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks, nbt
from sapwood.game.blueprints.blueprint import BadBlueprint, blank, saved_state, split_state
from sapwood.game.blueprints.legacy import VARIANTS, completing, high_ids, legacy_state
from sapwood.game.geometry import Pos
from sapwood.game.gradual import Gradual
from sapwood.game.terrain import States

Indices = NDArray[np.integer]

LARGEST_UNPACKED = 8_000_000
MOST_VALUES = 250_000
"""In any one list, and in all that is not a block or an entity."""

_GZIP = b"\x1f\x8b"
_LONGEST_VARINT = 3
_CELLS_AT_A_TIME = 16_384
_JIGSAW = blocks.BLOCKS["jigsaw"]
_MISMATCH = "its blocks do not match its size and palette; export it again"


class _Block(msgspec.Struct, rename="pascal"):
    name: str
    properties: dict[str, str] = {}


class _Box(msgspec.Struct, rename="pascal"):
    width: int
    height: int
    length: int


class _SpongeBlocks(msgspec.Struct, rename="pascal"):
    palette: dict[str, int]
    data: bytes
    block_entities: list[Any] = []


class _Sponge(_Box):
    """Versions 1 and 2 keep the palette and data at the top; version 3 keeps them in `blocks`."""

    palette: dict[str, int] = {}
    block_data: bytes = b""
    tile_entities: list[Any] = []
    block_entities: list[Any] = []
    blocks: _SpongeBlocks | None = None


class _McEdit(_Box):
    blocks: bytes
    data: bytes
    materials: str = "Alpha"
    add_blocks: bytes = b""
    tile_entities: list[Any] = []


class _Vector(msgspec.Struct):
    x: int
    y: int
    z: int


class _Region(msgspec.Struct, rename="pascal"):
    position: _Vector
    size: _Vector
    block_state_palette: list[Any]
    block_states: list[int]
    tile_entities: list[Any] = []


class _Litematic(msgspec.Struct, rename="pascal"):
    regions: dict[str, Any]


class _Placed(msgspec.Struct):
    pos: Pos
    state: int
    nbt: dict[str, Any] = {}


class _Structure(msgspec.Struct):
    size: Pos
    blocks: list[Any]
    palette: list[Any] = []
    palettes: list[list[Any]] = []


def read_nbt(data: bytes) -> Gradual[States]:
    """The states in a file of any of the four formats, told apart by what it holds."""
    placed = array("q")

    def note(entry: Any) -> bool:
        block = msgspec.convert(entry, _Placed)
        placed.extend((*block.pos, block.state))
        return _shapes_a_block(block.nbt)

    sieves: dict[str, nbt.Sieve] = {"blocks": note}
    sieves |= dict.fromkeys(("BlockEntities", "TileEntities"), _shapes_a_block)
    sieves |= dict.fromkeys(
        ("entities", "Entities", "PendingBlockTicks", "PendingFluidTicks"), lambda _: False
    )
    try:
        if data.startswith(_GZIP):
            data = yield from nbt.inflating(data, LARGEST_UNPACKED)
        root = yield from nbt.parsing(data, MOST_VALUES, sieves)
        root = msgspec.convert(root.get("Schematic", root), dict[str, Any])
        if "Regions" in root:
            return (yield from _litematic(msgspec.convert(root, _Litematic)))
        if "size" in root:
            return (yield from _structure(msgspec.convert(root, _Structure), placed))
        if isinstance(root.get("Blocks"), bytes):
            return (yield from _mcedit(msgspec.convert(root, _McEdit)))
        return (yield from _sponge(msgspec.convert(root, _Sponge)))
    except nbt.TooLarge:
        raise BadBlueprint(
            f"it is over {LARGEST_UNPACKED // 10**6} MB once unpacked; save a smaller part"
        ) from None
    except nbt.TooIntricate:
        raise BadBlueprint(
            f"it lists over {MOST_VALUES:,} things or nests them over {nbt.DEEPEST} deep; save a smaller part"
        ) from None
    except nbt.BadNbt as error:
        raise BadBlueprint(
            "it is cut off, damaged or not from Java Edition; copy or export it again"
        ) from error
    except msgspec.ValidationError as error:
        raise BadBlueprint(
            f"it is no schematic, litematic or structure ({error}); export it again"
        ) from error


def _shapes_a_block(entity: Any) -> bool:
    """Whether a block entity says what its block is: a jigsaw's does, and before 1.13 a bed's did."""
    return isinstance(entity, dict) and (_final_state(entity) is not None or "color" in entity)


def _final_state(entity: dict[str, Any]) -> str | None:
    fields = entity["Data"] if isinstance(entity.get("Data"), dict) else entity
    return None if "final_state" not in fields else str(fields["final_state"])


def _place_of(entity: dict[str, Any], states: States) -> Pos:
    x, y, z = msgspec.convert(entity.get("Pos", [entity.get(axis) for axis in "xyz"]), Pos)
    if not all(0 <= at < side for at, side in zip((y, z, x), states.shape, strict=True)):
        raise BadBlueprint("it has blocks outside its own size; export it again")
    return x, y, z


def _resolving_jigsaws(states: States, entities: list[Any]) -> Gradual[None]:
    """A jigsaw only joins the pieces of a village. The game then turns it into its final state, or air."""
    states[(states >= _JIGSAW.first_state) & (states <= _JIGSAW.last_state)] = blocks.AIR
    for entity in entities:
        if (final := _final_state(entity)) is not None:
            x, y, z = _place_of(entity, states)
            states[y, z, x] = saved_state(*split_state(final or "air"))
        yield 30


def _looking_up(parts: Iterator[Indices], state_of: Callable[[int], int], cells: int) -> Gradual[States]:
    """The states for palette indices that come a part at a time. Entries that no cell uses are not read."""
    states, known, done = np.empty(cells, np.uint16), dict[int, int](), 0
    for part in parts:
        used, inverse = np.unique(part, return_inverse=True)
        yield 50 + len(part) // 12
        for index in sorted(set(used.tolist()) - known.keys()):
            known[index] = state_of(index)
            yield 25
        if done + len(part) > cells:
            raise BadBlueprint(_MISMATCH)
        states[done : done + len(part)] = np.array([known[index] for index in used.tolist()])[inverse]
        done += len(part)
    if done < cells:
        raise BadBlueprint(_MISMATCH)
    return states


def _in_parts(indices: Indices) -> Iterator[Indices]:
    return (indices[start : start + _CELLS_AT_A_TIME] for start in range(0, len(indices), _CELLS_AT_A_TIME))


def _from_list(palette: list[Any]) -> Callable[[int], int]:
    def state_of(index: int) -> int:
        if not 0 <= index < len(palette):
            raise BadBlueprint(_MISMATCH)
        entry = msgspec.convert(palette[index], _Block)
        return saved_state(entry.name, entry.properties)

    return state_of


def _sponge(file: _Sponge) -> Gradual[States]:
    states = blank((file.width, file.height, file.length))
    held = file.blocks or _SpongeBlocks(
        file.palette, file.block_data, file.block_entities or file.tile_entities
    )
    palette = dict(zip(held.palette.values(), held.palette, strict=True))

    def state_of(index: int) -> int:
        if index not in palette:
            raise BadBlueprint(_MISMATCH)
        return saved_state(*split_state(palette[index]))

    states = (yield from _looking_up(_varints(held.data), state_of, states.size)).reshape(states.shape)
    yield from _resolving_jigsaws(states, held.block_entities)
    return states


def _varints(data: bytes) -> Iterator[Indices]:
    """Seven bits a byte, low bits first, and a top bit that says more follow."""
    rest = np.frombuffer(data, np.uint8)
    while len(ends := np.flatnonzero(rest[:_CELLS_AT_A_TIME] < 0x80)):
        lengths = np.diff(ends, prepend=-1)
        numbers = np.zeros(len(ends), np.int64)
        for byte in range(_LONGEST_VARINT):
            longer = lengths > byte
            numbers[longer] |= (rest[(ends - lengths + 1 + byte)[longer]] & 0x7F).astype(np.int64) << 7 * byte
        yield numbers
        rest = rest[ends[-1] + 1 :]


def _mcedit(file: _McEdit) -> Gradual[States]:
    states = blank((file.width, file.height, file.length))
    if file.materials != "Alpha":
        raise BadBlueprint("it numbers its blocks for Classic or Pocket Edition; save it from Java Edition")
    if not len(file.blocks) == len(file.data) == states.size:
        raise BadBlueprint(_MISMATCH)
    ids = np.frombuffer(file.blocks, np.uint8) | high_ids(file.add_blocks, states.size) << 8
    codes = ids * VARIANTS + np.frombuffer(file.data, np.uint8) % VARIANTS
    yield states.size // 200
    states = (yield from _looking_up(_in_parts(codes), legacy_state, states.size)).reshape(states.shape)
    colours = {}
    for entity in file.tile_entities:
        colours[_place_of(entity, states)] = msgspec.convert(entity.get("color", 0), int)
        yield 5
    yield from completing(states, colours)
    return states


def _litematic(file: _Litematic) -> Gradual[States]:
    boxes = []
    for saved in file.regions.values():
        region = msgspec.convert(saved, _Region)
        at, size = (np.array(msgspec.structs.astuple(vector)) for vector in (region.position, region.size))
        # A negative size runs back from the position.
        boxes.append((np.where(size < 0, at + size + 1, at), np.abs(size), region))
        yield 30 + len(region.block_states) // 50
    if not boxes:
        raise BadBlueprint("it holds no regions; save it again with the building selected")
    origin = np.min([low for low, _, _ in boxes], axis=0)
    states = blank(tuple((np.max([low + size for low, size, _ in boxes], axis=0) - origin).tolist()))
    for low, (width, height, length), region in boxes:
        x, y, z = low - origin
        part, palette = states[y : y + height, z : z + length, x : x + width], region.block_state_palette
        indices = _unpacked_bits(region.block_states, max(2, (len(palette) - 1).bit_length()), part.size)
        part[:] = (yield from _looking_up(indices, _from_list(palette), part.size)).reshape(part.shape)
        yield from _resolving_jigsaws(part, region.tile_entities)
    return states


def _unpacked_bits(longs: list[int], width: int, count: int) -> Iterator[Indices]:
    """Numbers of `width` bits, packed low bit first and running on from one long into the next."""
    for done in range(0, count, _CELLS_AT_A_TIME):
        packed = np.array(longs[done * width // 64 : (done + _CELLS_AT_A_TIME) * width // 64], "<i8")
        bits = np.unpackbits(packed.view(np.uint8), bitorder="little")
        rows = bits[: len(bits) - len(bits) % width].reshape(-1, width)[: count - done]
        yield rows @ (1 << np.arange(width))


def _structure(file: _Structure, placed: "array[int]") -> Gradual[States]:
    """`placed` holds x, y, z and the palette index of each block in turn."""
    states = blank(file.size)
    x, y, z, indices = np.frombuffer(placed, np.int64).reshape(-1, 4).T
    if any(((at < 0) | (at >= side)).any() for at, side in zip((x, y, z), file.size, strict=True)):
        raise BadBlueprint("it has blocks outside its own size; export it again")
    yield len(indices) // 100
    palette = _from_list(next(iter(file.palettes), file.palette))
    states[y, z, x] = yield from _looking_up(_in_parts(indices), palette, len(indices))
    yield len(indices) // 100
    yield from _resolving_jigsaws(states, [{**block["nbt"], "Pos": block["pos"]} for block in file.blocks])
    return states
