"""Region files, each of which holds up to 32 by 32 chunks behind a table of where they are."""

import os
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from sapwood.extras import require
from sapwood.game import nbt
from sapwood.game.terrain import ChunkKey
from sapwood.sim.saves.folder import DAMAGED, LARGEST_UNPACKED, BadSave, unreadable

SIDE = 32
_SECTOR = 4096
_GZIP, _ZLIB, _UNCOMPRESSED, _LZ4 = 1, 2, 3, 4
_IN_OWN_FILE = 128
_RECORD = struct.Struct(">IB")  # length, compression
_LZ4_BLOCK = struct.Struct("<8sBIII")  # magic, method, packed length, unpacked length, checksum
_LZ4_STORED = 0x10
_TRIES = 3


class Regions:
    """A folder of region files. No file is kept open and no table remembered, as the game may be writing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        names = (re.fullmatch(r"r\.(-?\d+)\.(-?\d+)\.mca", path.name) for path in folder.glob("r.*.mca"))
        self.squares = sorted((int(name[1]), int(name[2])) for name in names if name)
        """The x and z of each region."""

    def check(self) -> None:
        """Refuse a file that ends before its last chunk does."""
        for square in self.squares:
            with self._open(square) as file:
                # The game writes a chunk before its entry in the table, so the size is taken last.
                last = int(_table(file).max()) * _SECTOR
                file.seek(last)
                end = last + 4 + int.from_bytes(file.read(4)) if last else 2 * _SECTOR
                if 0 < os.fstat(file.fileno()).st_size < end:  # It also leaves empty files behind.
                    raise BadSave(f"{file.name} {DAMAGED}.")

    def keys_in(self, square: ChunkKey) -> list[ChunkKey]:
        """The chunks that a region has begun. Not all of them are finished."""
        with self._open(square) as file:
            places = np.flatnonzero(_table(file)).tolist()
        return [(square[0] * SIDE + place % SIDE, square[1] * SIDE + place // SIDE) for place in places]

    def read(self, key: ChunkKey) -> dict[str, Any] | None:
        """What is saved of a chunk, if anything."""
        if not self._path(_square(key)).exists():
            return None
        for _ in range(_TRIES):
            # Between the table and the record, the game may move the chunk and give its place to another.
            try:
                if (data := self.unpacked(key)) is None:
                    return None
                root = nbt.parse(data)
            except (nbt.BadNbt, struct.error):
                continue
            if root.get("Position", (root.get("xPos", key[0]), root.get("zPos", key[1]))) == key:
                return root
        raise BadSave(f"{self.describe(key)} {DAMAGED}.")

    def unpacked(self, key: ChunkKey) -> bytes | None:
        record = self._record(key)
        return None if record is None else self._unpack(key, *record)

    def describe(self, key: ChunkKey) -> str:
        return f"The chunk at x {key[0] * 16}, z {key[1] * 16} in {self._path(_square(key))}"

    def _record(self, key: ChunkKey) -> tuple[int, bytes] | None:
        with self._open(_square(key)) as file:
            if not (sector := int(_table(file)[key[1] % SIDE * SIDE + key[0] % SIDE])):
                return None
            file.seek(sector * _SECTOR)
            length, compression = _RECORD.unpack(file.read(_RECORD.size))
            if compression & _IN_OWN_FILE:
                return compression - _IN_OWN_FILE, (self._folder / f"c.{key[0]}.{key[1]}.mcc").read_bytes()
            if not 0 < length <= 256 * _SECTOR:
                raise nbt.BadNbt
            return compression, file.read(length - 1)

    def _unpack(self, key: ChunkKey, compression: int, data: bytes) -> bytes:
        if compression in (_GZIP, _ZLIB):
            return nbt.inflate(data, LARGEST_UNPACKED)
        if compression in (_UNCOMPRESSED, _LZ4):
            return b"".join(_lz4_blocks(data)) if compression == _LZ4 else data
        raise BadSave(
            f"{self.describe(key)} has a compression that the game lacks (type {compression}); "
            "have the server that wrote it recreate its region files with deflate."
        )

    def _path(self, square: ChunkKey) -> Path:
        return self._folder / f"r.{square[0]}.{square[1]}.mca"

    @contextmanager
    def _open(self, square: ChunkKey) -> Iterator[BinaryIO]:
        try:
            with self._path(square).open("rb") as file:
                yield file
        except OSError as error:
            raise unreadable(self._path(square), error) from error


def _square(key: ChunkKey) -> ChunkKey:
    return key[0] // SIDE, key[1] // SIDE


def _table(file: BinaryIO) -> NDArray[np.int64]:
    """The sector at which each chunk begins, or 0."""
    entries = np.frombuffer(file.read(_SECTOR).ljust(_SECTOR, b"\0"), ">u4").astype(np.int64)
    return entries >> 8


def _lz4_blocks(data: bytes) -> Iterator[bytes]:
    """The game uses lz4-java's own stream of blocks, and not the standard frame. An empty block ends it."""
    start = total = 0
    while True:
        magic, method, packed, size, _ = _LZ4_BLOCK.unpack_from(data, start)
        if magic != b"LZ4Block" or (total := total + size) > LARGEST_UNPACKED:
            raise nbt.BadNbt
        if not size:
            return
        start += _LZ4_BLOCK.size + packed
        block = data[start - packed : start]
        yield block if method & _LZ4_STORED else _lz4_block(block, size)


def _lz4_block(block: bytes, size: int) -> bytes:
    require("lz4")
    import lz4.block

    try:
        return bytes(lz4.block.decompress(block, uncompressed_size=size))
    except lz4.block.LZ4BlockError as error:
        raise nbt.BadNbt from error
