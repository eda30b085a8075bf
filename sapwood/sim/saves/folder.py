"""Where a save keeps things, in each layout, and what it says of the world as a whole."""

import functools
import logging
import re
import uuid
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct, field

from sapwood.errors import SapwoodError
from sapwood.game import nbt
from sapwood.game.geometry import Pos, Vec

log = logging.getLogger(__name__)
T = TypeVar("T")

OLDEST = 2844
"""The data version that brought 1.18's chunk format."""
LARGEST_UNPACKED = 64_000_000
TOO_OLD = "is from before Minecraft 1.18; upgrade a copy with Edit, Optimize World in a newer game"
DAMAGED = "is cut off or damaged; copy the save again, or restore it from a backup"
OVERWORLD = "minecraft:overworld"

_BEFORE_26 = {"overworld": ".", "the_nether": "DIM-1", "the_end": "DIM1"}
_ON_PAPER = {"the_nether": "_nether", "the_end": "_the_end"}
_CLOCKS = "data/minecraft/world_clocks.dat"


class BadSave(SapwoodError):
    """A folder that is no save, or a part of one that cannot be read."""


@functools.lru_cache(1024)
def warn(message: str) -> None:
    """Each message is logged once, as an evaluation loads the same save for every seed."""
    log.warning(message)


class _Spawn(Struct):
    pos: Pos
    dimension: str = OVERWORLD


class _Player(Struct, rename="pascal"):
    pos: Vec
    dimension: str | int = OVERWORLD


class _Data(Struct, rename="pascal"):
    """The spawn moved into `spawn` in 1.21.9. In 26.1 the time and the player moved to files of their own."""

    data_version: int = 0
    day_time: int = 0
    spawn_x: int = 0
    spawn_y: int | None = None
    spawn_z: int = 0
    spawn: _Spawn | None = field(default=None, name="spawn")
    player: _Player | None = None
    singleplayer_uuid: tuple[int, int, int, int] | None = field(default=None, name="singleplayer_uuid")


class _LevelFile(Struct, rename="pascal"):
    data: _Data


class _Clock(Struct):
    total_ticks: int = 0


class _ClocksFile(Struct):
    data: dict[str, Any]


@dataclass(frozen=True)
class Folder:
    """One dimension of a save. `root` holds level.dat, if there is one, and `regions` the blocks."""

    root: Path
    regions: Path
    _data: _Data

    @classmethod
    def open(cls, given: str | PathLike[str], dimension: str = "overworld") -> Self:
        """Take a world's folder, a server's, a dimension's or a folder of region files."""
        path = Path(given).expanduser().resolve()
        try:
            path = _world_of_server(path.parent if path.name == "level.dat" else path)
            regions = _regions_in(path, dimension)
            if regions is None:
                raise BadSave(f"{path} {_why_not(path)}.")
            home = regions.parent if regions.name == "region" else regions
            root = home.parents[2] if home.match("dimensions/*/*") else home
            # While the game saves, there is a moment with only the older copy.
            level = _first(_LevelFile, root / "level.dat", root / "level.dat_old")
        except OSError as error:
            raise unreadable(path, error) from error
        if level and level.data.data_version < OLDEST:
            raise BadSave(f"The save {root} {TOO_OLD}.")
        return cls(root, regions, level.data if level else _Data())

    def beyond(self, dimension: str) -> Self | None:
        """Another dimension of the same save, if it has been visited. Paper keeps each beside the world."""
        apart = self.root.with_name(self.root.name + _ON_PAPER[dimension])
        places = (_regions_in(root, dimension) for root in (self.root, apart))
        regions = next((place for place in places if place and place not in (self.root, apart)), None)
        return replace(self, regions=regions) if regions else None

    @property
    def entities(self) -> Path:
        return (self.regions.parent if self.regions.name == "region" else self.regions) / "entities"

    @property
    def spawn(self) -> Pos | None:
        data = self._data
        if data.spawn:
            return data.spawn.pos if data.spawn.dimension == OVERWORLD else None
        return None if data.spawn_y is None else (data.spawn_x, data.spawn_y, data.spawn_z)

    @property
    def time(self) -> int:
        """The ticks that the sky has run. Paper keeps the clocks with the dimension."""
        clocks = _first(_ClocksFile, self.regions.parent / _CLOCKS, self.root / _CLOCKS)
        if clocks is None:
            return self._data.day_time
        return convert(clocks.data.get(OVERWORLD, {}), _Clock, self.root / _CLOCKS).total_ticks

    @property
    def player(self) -> Vec | None:
        """Where the player of a single-player world left off, if that is in the overworld."""
        player = self._data.player
        if words := self._data.singleplayer_uuid:
            name = uuid.UUID(bytes=b"".join(word.to_bytes(4, signed=True) for word in words))
            player = _first(_Player, self.root / "players" / "data" / f"{name}.dat")
        return player.pos if player and player.dimension == OVERWORLD else None


def convert(root: object, kind: type[T], source: object) -> T:
    """Check the shape of what was read from `source`."""
    try:
        return msgspec.convert(root, kind)
    except msgspec.ValidationError as error:
        raise BadSave(
            f"{source} is not as the game writes it ({error}); restore it from a backup."
        ) from error


def unreadable(path: Path, error: OSError) -> BadSave:
    return BadSave(f"Cannot read {error.filename or path}: {error.strerror}. Check it, or load a copy.")


def _first(kind: type[T], *paths: Path) -> T | None:
    """What is in the first of some .dat files that exists."""
    for path in paths:
        try:
            return convert(nbt.parse(nbt.inflate(path.read_bytes(), LARGEST_UNPACKED)), kind, path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise unreadable(path, error) from error
        except nbt.BadNbt as error:
            raise BadSave(f"{path} {DAMAGED}.") from error
    return None


def _world_of_server(path: Path) -> Path:
    properties = path / "server.properties"
    if not properties.is_file():
        return path
    # Java's properties files escape punctuation with a backslash, and other letters as \uXXXX.
    found = re.search(r"^\s*level-name\s*[=:]\s*(\S.*?)\s*$", properties.read_text("utf-8", "replace"), re.M)
    name = re.sub(r"\\(u\w{4}|.)", _unescaped, found[1]) if found else "world"
    return next((world for world in (path / name, path / "worlds" / name) if world.is_dir()), path)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if re.fullmatch(r"u[\da-fA-F]{4}", escape[1]) else escape[1]


def _regions_in(path: Path, dimension: str) -> Path | None:
    places = (
        path / "dimensions/minecraft" / dimension / "region",
        path / _BEFORE_26[dimension] / "region",
        path,
    )
    return next((place for place in places if any(place.glob("r.*.*.mca"))), None)


def _why_not(path: Path) -> str:
    if not path.exists():
        return "does not exist; give a world's folder, which the game shows under Edit, Open World Folder"
    if path.suffix == ".mcworld" or (path / "db").is_dir() or (path / "levelname.txt").exists():
        return "is a Bedrock Edition world, and only Java Edition's can be read; convert it, as Chunker does"
    if path.is_file():
        return "is a file; give the world's folder, unpacked"
    if any(path.glob("region/*.mcr")) or any(path.glob("*.mcr")):
        return TOO_OLD
    if any(path.glob("region/*.linear")) or any(path.glob("dimensions/*/*/region/*.linear")):
        return "keeps its regions in the Linear format; convert them to .mca files"
    if any(_regions_in(path, other) for other in _BEFORE_26):
        return "holds only the Nether or the End; give the overworld's folder, and they are found from there"
    if worlds := sorted(level.parent for level in path.glob("*/level.dat")):
        return f"is a folder of worlds; give one of them, such as {worlds[0]}"
    return "holds no saved land; give a world's folder, with region/ or dimensions/ in it"
