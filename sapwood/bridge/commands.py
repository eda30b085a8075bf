"""The primitives that a body carries out, and their results.

Legs, hands, head and voice each run one command at a time: a new one cancels the limb's last.
A command succeeds only when the world shows its effect.
Commands name an item, and take its plain stacks before any that is enchanted or named.
"""

from enum import StrEnum
from typing import ClassVar, Literal, NewType

from msgspec import Struct

from sapwood.game.geometry import Face, Pos, Vec
from sapwood.game.stacks import Stack

Handle = NewType("Handle", int)
Limb = Literal["legs", "hands", "head", "voice"]
Slot = Literal["hand", "offhand", "head", "chest", "legs", "feet"]
Grid = tuple[tuple[str | None, ...], ...]

CHAT_LENGTH = 256


class _Primitive(Struct, frozen=True, tag=str.lower, omit_defaults=True, gc=False):
    limb: ClassVar[Limb] = "hands"


class Move(_Primitive, frozen=True):
    """Walk, jump, drop, swim or climb through cells for the feet, and stop in the middle of the last.

    Each waypoint is at most one cell sideways (diagonals too) and one cell up from the one before, or any
    way down. Moving never digs, places or opens, and fails as `BLOCKED` once it gains no ground.
    The cell for the feet is the one above what is stood on, a fence too, unless that is lower than a slab.
    Every waypoint needs a floor, a ladder or a fluid, except one in an end portal.
    """

    limb: ClassVar[Limb] = "legs"
    waypoints: tuple[Pos, ...]
    sprint: bool = False


class Jump(_Primitive, frozen=True):
    """Jump once on the spot, or swim upward. Ends as the rise does."""

    limb: ClassVar[Limb] = "legs"


class Sneak(_Primitive, frozen=True):
    """Crouch or stand. The posture lasts until it is changed."""

    limb: ClassVar[Limb] = "legs"
    on: bool = True


class Row(_Primitive, frozen=True):
    """Row the boat that it sits in straight from each cell of open water to the next, and stop at the last.

    It fails as `BLOCKED` once it makes no way. Any other command of the legs gets out of the boat first.
    """

    limb: ClassVar[Limb] = "legs"
    waypoints: tuple[Pos, ...]


class Look(_Primitive, frozen=True):
    limb: ClassVar[Limb] = "head"
    at: Vec


class Dig(_Primitive, frozen=True):
    """Break a block with what is in the hand."""

    at: Pos


class Place(_Primitive, frozen=True):
    """Put the held item into an empty cell, and never open what it is placed against.

    `against` is the side of `at` on which the supporting block lies; without it any will do. It decides a
    log's axis and whether a torch stands or hangs. `looking` is the way the player faces meanwhile, and `top`
    clicks the upper half of the face, for stairs and slabs. Placing into the cell that the feet are in
    jumps first, which is how a player pillars up.
    """

    at: Pos
    against: Face | None = None
    looking: Face | None = None
    top: bool = False


class Use(_Primitive, frozen=True):
    """Right-click a block, an entity (by id), or nothing, with what is in the hand.

    A chest or a station opens its window; a door swings; a bed is slept in; a hoe tills; a bucket fills
    from that cell or empties into it; shears shear. With no target, food is eaten to the end. `hold` keeps
    the item up, as a shield is, until the command is cancelled. A rod is cast the way the head faces, or
    reeled in. A boat is launched on a cell of water, and boarded by its id.
    """

    target: Pos | int | None = None
    offhand: bool = False
    hold: bool = False


class BreakFall(_Primitive, frozen=True):
    """While falling, empty the held water bucket on the ground as soon as that is in reach, and land."""


class Attack(_Primitive, frozen=True):
    """Hit an entity once, at whatever strength the cooldown allows. With no target, swing at the air.

    A dragon is hit in one of its parts, whose ids follow its own: see `sapwood.game.end.dragon_parts`.
    """

    target: int | None = None


class Shoot(_Primitive, frozen=True):
    """Draw the held bow for `draw` ticks and loose it, or throw a held snowball, egg, pearl or eye of ender.

    `toward` is the point that the head faces, and the missile drops from that line: `sapwood.game.ballistics`
    says by how much. A `Look` while the bow is drawn moves the aim, and cancelling looses no arrow.
    """

    toward: Vec
    draw: int = 20


class Equip(_Primitive, frozen=True):
    """Bring an item to a slot, or empty the slot. Of several tools, the most worn plain one is taken.

    `like` asks instead for one with exactly the enchantments and name of that stack, or else `MISSING_ITEM`.
    """

    item: str | None
    slot: Slot = "hand"
    like: Stack | None = None


class Craft(_Primitive, frozen=True):
    """Lay out `grid` and take `item`, `times` over. A grid larger than 2x2 needs a `table` in reach."""

    item: str
    grid: Grid
    times: int = 1
    table: Pos | None = None


class Transfer(_Primitive, frozen=True):
    """Move up to `count` of an item between the inventory and the open window. What does not fit stays put.

    `to` is "inventory", "container" for a chest, or the name of a station's slot, as `game.stations` has
    them. Taking from a station starts with its output, which is taken whole, paid for, and made again until
    there are `count`. `like` moves only a stack with exactly that one's wear, enchantments and name.
    """

    item: str
    count: int
    to: str
    like: Stack | None = None


class Select(_Primitive, frozen=True):
    """Choose the open window's offer of this number. `REFUSED` if that costs more than is there to pay."""

    offer: int


class Inscribe(_Primitive, frozen=True):
    """Type a name into the open anvil, or None to take one off. Its output then has that name."""

    name: str | None


class Close(_Primitive, frozen=True):
    """Close the open window. Any other work of the hands, and moving, closes it too."""


class Toss(_Primitive, frozen=True):
    """Throw items, toward a point or the way the head faces."""

    item: str
    count: int = 1
    toward: Vec | None = None


class Chat(_Primitive, frozen=True):
    """Say one line aloud, or whisper it to a player.

    A line that is empty, too long, starts with a slash or holds a control character or `§` is `REFUSED`.
    """

    limb: ClassVar[Limb] = "voice"
    text: str
    to: str | None = None


Command = (
    Move
    | Jump
    | Sneak
    | Row
    | Look
    | Dig
    | Place
    | Use
    | Attack
    | Shoot
    | Equip
    | Craft
    | Transfer
    | Select
    | Inscribe
    | Close
    | Toss
    | Chat
    | BreakFall
)


class Failure(StrEnum):
    """Why a command failed."""

    CANCELLED = "cancelled"
    BLOCKED = "blocked"
    """No way to the next waypoint, or the cell to place in is taken."""
    OUT_OF_REACH = "out_of_reach"
    """Too far, or out of sight."""
    NO_TARGET = "no_target"
    """No such block, entity, window or supporting face."""
    MISSING_ITEM = "missing_item"
    NO_ROOM = "no_room"
    REFUSED = "refused"
    """The rules or the server did not allow it, or it had no effect."""
    LOST = "lost"
    """No answer came in time."""
    DEAD = "dead"
    OFFLINE = "offline"


class Result(Struct, frozen=True, omit_defaults=True, gc=False):
    """How a command ended. Each command has exactly one, in the senses of a later tick."""

    handle: Handle
    failure: Failure | None = None
    detail: str = ""

    @property
    def ok(self) -> bool:
        return self.failure is None
