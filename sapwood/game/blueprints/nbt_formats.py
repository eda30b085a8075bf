"""Sponge schematics (WorldEdit), Litematica files and the game's own structure files."""

import gzip
import io
import struct
import zlib
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from pynbt import NBTFile

from sapwood.game.blueprints.blueprint import MOST_CELLS, BadBlueprint, blank, saved_state, split_state
from sapwood.game.geometry import Pos
from sapwood.game.terrain import States

LARGEST_UNPACKED = 8_000_000
_GZIP = b"\x1f\x8b"
_LONGEST_VARINT = 3


class _Block(msgspec.Struct, rename="pascal"):
    name: str
    properties: dict[str, str] = {}


class _SpongeBlocks(msgspec.Struct, rename="pascal"):
    palette: dict[str, int]
    data: bytes


class _Sponge(msgspec.Struct, rename="pascal"):
    """Versions 1 and 2 keep the palette and data at the top; version 3 keeps them in `blocks`."""

    width: int
    height: int
    length: int
    palette: dict[str, int] = {}
    block_data: bytes = b""
    blocks: _SpongeBlocks | None = None


class _Vector(msgspec.Struct):
    x: int
    y: int
    z: int


class _Region(msgspec.Struct, rename="pascal"):
    position: _Vector
    size: _Vector
    block_state_palette: list[_Block]
    block_states: list[int]


class _Litematic(msgspec.Struct, rename="pascal"):
    regions: dict[str, _Region]


class _Placed(msgspec.Struct):
    pos: Pos
    state: int


class _Structure(msgspec.Struct):
    size: Pos
    blocks: list[_Placed]
    palette: list[_Block] = []
    palettes: list[list[_Block]] = []


def read_nbt(data: bytes) -> States:
    """The states in a file of any of the three formats, told apart by what it holds."""
    root = _parse(data)
    try:
        if "Regions" in root:
            return _litematic(msgspec.convert(root, _Litematic))
        if "size" in root:
            return _structure(msgspec.convert(root, _Structure))
        if "Materials" in root:
            raise BadBlueprint("it is an MCEdit schematic from before 1.13; save it again as .schem")
        return _sponge(msgspec.convert(root.get("Schematic", root), _Sponge))
    except msgspec.ValidationError as error:
        raise BadBlueprint(
            f"it is no schematic, litematic or structure ({error}); export it again"
        ) from error


def _parse(data: bytes) -> dict[str, Any]:
    try:
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_UNPACKED + 1)
        if len(data) <= LARGEST_UNPACKED:
            root: dict[str, Any] = _plain(NBTFile(io.BytesIO(data)))
            return root
    except (OSError, EOFError, zlib.error, struct.error, IndexError, ValueError, RuntimeError) as error:
        raise BadBlueprint("it is cut off or damaged; copy or export it again") from error
    raise BadBlueprint(f"it is over {LARGEST_UNPACKED // 10**6} MB once unpacked; save a smaller part")


def _plain(tag: Any) -> Any:
    if isinstance(tag, dict):
        return {key: _plain(value) for key, value in tag.items()}
    return [_plain(value) for value in tag] if isinstance(tag, list) else tag.value


def _look_up(palette: dict[int, int], indices: NDArray[np.int64], cells: int) -> States:
    used, inverse = np.unique(indices, return_inverse=True)
    if len(indices) != cells or not palette.keys() >= set(used.tolist()):
        raise BadBlueprint("its blocks do not match its size and palette; export it again")
    states: States = np.array([palette[index] for index in used.tolist()], np.uint16)[inverse]
    return states


def _palette(entries: list[_Block]) -> dict[int, int]:
    return {index: saved_state(entry.name, entry.properties) for index, entry in enumerate(entries)}


def _sponge(file: _Sponge) -> States:
    states = blank((file.width, file.height, file.length))
    names, data = (file.blocks.palette, file.blocks.data) if file.blocks else (file.palette, file.block_data)
    palette = {index: saved_state(*split_state(text)) for text, index in names.items()}
    # Varints: seven bits a byte, low bits first, and a top bit that says more follow.
    raw = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(raw < 0x80)
    lengths = np.diff(ends, prepend=-1)
    indices = np.zeros(len(ends), np.int64)
    for byte in range(_LONGEST_VARINT):
        longer = lengths > byte
        indices[longer] |= (raw[(ends - lengths + 1 + byte)[longer]] & 0x7F).astype(np.int64) << 7 * byte
    return _look_up(palette, indices, states.size).reshape(states.shape)


def _litematic(file: _Litematic) -> States:
    boxes = []
    for region in file.regions.values():
        at, size = (np.array(msgspec.structs.astuple(vector)) for vector in (region.position, region.size))
        # A negative size runs back from the position.
        boxes.append((np.where(size < 0, at + size + 1, at), np.abs(size), region))
    if not boxes:
        raise BadBlueprint("it holds no regions; save it again with the building selected")
    origin = np.min([low for low, _, _ in boxes], axis=0)
    states = blank(tuple((np.max([low + size for low, size, _ in boxes], axis=0) - origin).tolist()))
    for low, (width, height, length), region in boxes:
        x, y, z = low - origin
        part = states[y : y + height, z : z + length, x : x + width]
        indices = _unpack_bits(
            region.block_states, max(2, (len(region.block_state_palette) - 1).bit_length())
        )
        part[:] = _look_up(_palette(region.block_state_palette), indices[: part.size], part.size).reshape(
            part.shape
        )
    return states


def _unpack_bits(longs: list[int], width: int) -> NDArray[np.int64]:
    """Numbers of `width` bits, packed low bit first and running on from one long into the next."""
    bits = np.unpackbits(np.array(longs, "<i8").view(np.uint8), bitorder="little")
    rows = bits[: len(bits) - len(bits) % width].reshape(-1, width)[:MOST_CELLS]
    numbers: NDArray[np.int64] = rows @ (1 << np.arange(width))
    return numbers


def _structure(file: _Structure) -> States:
    states = blank(file.size)
    positions = np.array([block.pos for block in file.blocks], np.int64).reshape(-1, 3)
    if ((positions < 0) | (positions >= file.size)).any():
        raise BadBlueprint("it has blocks outside its own size; export it again")
    indices = np.array([block.state for block in file.blocks], np.int64)
    x, y, z = positions.T
    states[y, z, x] = _look_up(_palette(next(iter(file.palettes), file.palette)), indices, len(indices))
    return states
