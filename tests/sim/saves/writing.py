"""Writes small saves as each version of the game does."""

import gzip
import io
import struct
import zlib
from collections import defaultdict

import lz4.block
import pynbt

VERSIONS = {
    "1.17": 2730,
    "1.18": 2860,
    "1.20.4": 3700,
    "1.21.4": 4189,
    "1.21.9": 4554,
    "26.1": 4786,
    "26.3": 5023,
}
GZIP, ZLIB, UNCOMPRESSED, LZ4 = 1, 2, 3, 4
LAYERS = {0: "stone", 1: "stone", 2: "stone", 3: "grass_block"}
"""The block that fills each section, so the ground is at y=63."""


def tag(value):
    """A tuple is an array: of longs if it is longer than a UUID."""
    if isinstance(value, dict):
        return pynbt.TAG_Compound({key: tag(each) for key, each in value.items()})
    if isinstance(value, list):
        mixed = len({type(each) for each in value}) > 1
        tags = [tag({"": each} if mixed and not isinstance(each, dict) else each) for each in value]
        return pynbt.TAG_List(type(tags[0]) if tags else pynbt.TAG_End, tags)
    if isinstance(value, tuple):
        return (pynbt.TAG_Long_Array if len(value) > 4 else pynbt.TAG_Int_Array)(value)
    kinds = {str: pynbt.TAG_String, float: pynbt.TAG_Double, bool: pynbt.TAG_Byte, int: pynbt.TAG_Long}
    return kinds[type(value)](value)


def nbt(root):
    out = io.BytesIO()
    pynbt.NBTFile(value=tag(root)).save(out)
    return out.getvalue()


def write_dat(path, root):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(nbt(root)))


def lz4_stream(data, size=512):
    out = b""
    for number, start in enumerate([*range(0, len(data), size), len(data)]):
        part = data[start : start + size]
        method, body = (
            (0x20, lz4.block.compress(part, store_size=False)) if part and number % 3 else (0x10, part)
        )
        out += b"LZ4Block" + struct.pack("<BIII", method | 6, len(body), len(part), 0) + body
    return out


def write_regions(folder, chunks, compression=ZLIB, oversized=False):
    folder.mkdir(parents=True, exist_ok=True)
    pack = {GZIP: gzip.compress, ZLIB: zlib.compress, LZ4: lz4_stream}.get(compression, bytes)
    files = defaultdict(lambda: bytearray(8192))
    for (x, z), root in chunks.items():
        file, body = files[x >> 5, z >> 5], pack(nbt(root))
        if oversized:
            (folder / f"c.{x}.{z}.mcc").write_bytes(body)
            body = b""
        file += bytes(-len(file) % 4096)  # As in a file that the game has open, the last one is not padded.
        struct.pack_into(
            ">I", file, 4 * (x % 32 + z % 32 * 32), len(file) // 4096 << 8 | len(body) // 4096 + 1
        )
        file += struct.pack(">IB", len(body) + 1, compression + 128 * oversized) + body
    for (x, z), file in files.items():
        (folder / f"r.{x}.{z}.mca").write_bytes(file)


class Save:
    """A plain of some chunks, to put blocks, containers and mobs on before it is written."""

    def __init__(self, version="1.21.4", keys=((0, 0),), spawn=(8, 64, 8), time=1000, layers=LAYERS):
        self.version, self.keys, self.spawn, self.time = VERSIONS[version], list(keys), spawn, time
        self.layers = layers
        self.cells = defaultdict(dict)
        self.containers, self.mobs, self.extra = defaultdict(list), defaultdict(list), defaultdict(dict)
        self.level = {}

    def set(self, at, name, items=None, **properties):
        x, y, z = at
        self.cells[x >> 4, y >> 4, z >> 4][y % 16 * 256 + z % 16 * 16 + x % 16] = name, *properties.items()
        if items is not None:
            held = items if isinstance(items, dict) else {"Items": items}
            self.containers[x >> 4, z >> 4].append(
                {"id": f"minecraft:{name}", "x": x, "y": y, "z": z, **held}
            )
        return self

    def summon(self, name, at, **fields):
        entity = {"id": f"minecraft:{name}", "Pos": [float(part) for part in at], **fields}
        self.mobs[int(at[0] // 16), int(at[2] // 16)].append(entity)
        return self

    def write(self, root, **packing):
        split = self.version >= VERSIONS["26.1"]
        home = root / "dimensions/minecraft/overworld" if split else root
        write_regions(home / "region", {key: self.chunk(key) for key in self.keys}, **packing)
        entities = {
            key: {"DataVersion": self.version, "Position": key, "Entities": mobs}
            for key, mobs in self.mobs.items()
        }
        write_regions(home / "entities", entities, **packing)
        data = {"DataVersion": self.version, "Time": 777}
        if self.version >= VERSIONS["1.21.9"]:
            data["spawn"] = {"pos": self.spawn, "dimension": "minecraft:overworld", "yaw": 0.0}
        else:
            data |= dict(zip(("SpawnX", "SpawnY", "SpawnZ"), self.spawn, strict=True))
        if split:
            clocks = {
                "minecraft:overworld": {"total_ticks": self.time},
                "minecraft:the_end": {"total_ticks": 5},
            }
            write_dat(root / "data/minecraft/world_clocks.dat", {"data": clocks})
        else:
            data["DayTime"] = self.time
        write_dat(root / "level.dat", {"Data": data | self.level})
        return root

    def chunk(self, key):
        chunk = {
            "xPos": key[0],
            "zPos": key[1],
            "Status": "minecraft:full" if self.version > VERSIONS["1.18"] else "full",
            "sections": [{"Y": -5}, *(self._section(key, y) for y in range(-4, 20))],
            "block_entities": self.containers[key],
            **self.extra[key],
        }
        return {"DataVersion": self.version} | (
            chunk if self.version >= VERSIONS["1.18"] else {"Level": chunk}
        )

    def _section(self, key, y):
        cells, filler = self.cells.get((key[0], y, key[1]), {}), (self.layers.get(y, "air"),)
        palette = {block: index for index, block in enumerate(dict.fromkeys([filler, *cells.values()]))}
        states = {"palette": [self._entry(*block) for block in palette]}
        if len(palette) > 1:
            bits = max(4, (len(palette) - 1).bit_length())
            longs = [0] * -(-4096 // (64 // bits))
            for index, block in cells.items():
                longs[index // (64 // bits)] |= palette[block] << index % (64 // bits) * bits
            states["data"] = tuple(each - 2**64 * (each >= 2**63) for each in longs)
        return {"Y": y, "block_states": states}

    def _entry(self, name, *properties):
        name = name if ":" in name else f"minecraft:{name}"
        if self.version >= VERSIONS["26.3"]:
            return {"id": name, "properties": dict(properties)} if properties else name
        return {"Name": name} | ({"Properties": dict(properties)} if properties else {})
