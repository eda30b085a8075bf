"""What Python and the adapter say to each other. A seat is one stay of one bot on a server."""

from typing import Literal

from msgspec import UNSET, Raw, Struct, UnsetType

from sapwood.bridge.commands import Command, Handle, Limb, Result
from sapwood.bridge.events import Event
from sapwood.bridge.senses import Entity, GameMode, Inventory, Me, Window
from sapwood.game.geometry import Face, Pos, Vec
from sapwood.game.terrain import ChunkKey

Auth = Literal["offline", "microsoft"]


class Login(Struct, frozen=True):
    """Where to join and as whom. With no username the server is only pinged."""

    host: str
    port: int
    username: str = ""
    auth: Auth = "offline"
    view_distance: int = 6
    tokens: str = ""
    on_join: tuple[str, ...] = ()
    version: str | None = None
    """The version that the server has asked for, where a proxy's answer to a ping does not tell."""

    def __repr__(self) -> str:
        return f"Login({self.username!r} at {self.address})"  # The commands hold passwords.

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


class ClickPoint(Struct, frozen=True):
    """The point on a block's face that a command acts on."""

    block: Pos
    face: Face
    point: Vec
    sneak: bool = False
    bucket: bool = False


class Instruction(Struct, frozen=True, tag=str.lower):
    seat: int


class Join(Instruction, frozen=True):
    login: Login


class Start(Instruction, frozen=True):
    handle: Handle
    limb: Limb
    command: Command
    click: ClickPoint | None


class Cancel(Instruction, frozen=True):
    handle: Handle


class Quit(Instruction, frozen=True):
    pass


class Poll(Struct, frozen=True):
    orders: list[Instruction]
    polled: list[int]


class ServerStatus(Struct, frozen=True):
    """A server's answer to a ping. `play_as` is the version that a bot would speak, if any will do."""

    version: str
    players: int
    newer: bool = False
    play_as: str | None = None
    latency_ms: float | None = None


class ForeignBlock(Struct, frozen=True):
    """A block as another version of the game numbers it."""

    name: str
    first_state: int
    last_state: int
    solid: bool
    properties: dict[str, tuple[str, ...]]


class Welcome(Struct, frozen=True):
    name: str
    seed: str
    blocks: tuple[ForeignBlock, ...] = ()


Cause = Literal[
    "unreachable", "too_old", "too_new", "other_version", "throttled", "kicked", "banned", "replaced",
    "sign_in", "password", "no_login", "no_world", "unreadable", "lost", "node",
]  # fmt: skip


class Ended(Struct, frozen=True):
    cause: Cause
    detail: str = ""


class Section(Struct, frozen=True):
    """Sixteen layers of a column: indices into the palette, or else states, packed `bits` at a time."""

    palette: tuple[int, ...] = ()
    bits: int = 0
    longs: bytes = b""


class PackedColumn(Struct, frozen=True):
    key: ChunkKey
    min_y: int
    sections: tuple[Section, ...]


class WorldInfo(Struct, frozen=True):
    dimension: str = "overworld"
    difficulty: str = "normal"
    game_mode: GameMode = "survival"
    players: tuple[str, ...] = ()
    biome: str | None = None


class Update(Struct, frozen=True):
    """What has changed for one seat since its last report."""

    status: ServerStatus | None = None
    sign_in: str | None = None
    welcome: Welcome | None = None
    ended: Ended | None = None

    time: int | None = None
    """None while the body is in no world: joining, or between two dimensions."""
    me: Me | None = None
    setting: WorldInfo | None = None
    inventory: Inventory | None = None
    window: Window | UnsetType | None = UNSET
    entities: tuple[Entity, ...] = ()
    gone: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    results: tuple[Result, ...] = ()

    unloaded: tuple[ChunkKey, ...] = ()
    changes: tuple[tuple[int, int, int, int], ...] = ()
    columns: tuple[PackedColumn, ...] = ()
    backlog: int = 0
    """How many columns are still to come."""


class Reply(Struct, frozen=True):
    reports: dict[int, Raw]
    """Each is read by itself, so that what one server sends cannot end another bot's stay."""
    log: tuple[str, ...]
