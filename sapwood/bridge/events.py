"""Raw events, as a server reports them to a client. `entity` is an id from the senses."""

from msgspec import Struct
from msgspec.structs import force_setattr

from sapwood.game.geometry import Pos, Vec


class _Happening(Struct, frozen=True, tag=str.lower, omit_defaults=True, gc=False):
    pass


class Said(_Happening, frozen=True):
    """Another player spoke. The sender is whom the server names, never a guess from the text."""

    sender: str
    text: str
    whisper: bool = False

    def __post_init__(self) -> None:
        """Java's strings may hold half of a surrogate pair, which nothing here could store or print."""
        force_setattr(self, "text", self.text.encode(errors="replace").decode())


class Announced(_Happening, frozen=True):
    """A system message, which has no sender."""

    text: str


class Echoed(_Happening, frozen=True):
    """The server showed a `Chat` back to the body that sent it, so others got it too. `text` is as sent."""

    text: str


class Hurt(_Happening, frozen=True):
    """An entity, perhaps the body itself, took damage. `by` is the attacker, or whoever shot or threw.

    `cause` is the game's damage type, such as `mob_attack`, `arrow` or `fall`, where the server gives one.
    """

    entity: int
    by: int | None = None
    cause: str = ""


class Died(_Happening, frozen=True):
    """An entity, perhaps the body itself, died. A body respawns unasked."""

    entity: int
    at: Vec


class Respawned(_Happening, frozen=True):
    """The body is in play again, after a death or a change of dimension."""


class Swung(_Happening, frozen=True):
    entity: int


class Crouched(_Happening, frozen=True):
    """Another player crouched, or stood up."""

    entity: int
    down: bool


class Sounded(_Happening, frozen=True):
    """A sound, by the game's name for it, such as `entity.creeper.primed`."""

    sound: str
    at: Vec


class Collected(_Happening, frozen=True):
    """`entity` picked up from the dropped stack whose id is `drop`."""

    entity: int
    drop: int
    item: str
    count: int


class BlockChanged(_Happening, frozen=True):
    """A known block changed state. The terrain already shows it."""

    at: Pos
    before: int
    after: int


class Joined(_Happening, frozen=True):
    player: str


class Left(_Happening, frozen=True):
    player: str


class Disconnected(_Happening, frozen=True):
    """The link to the server is gone. Unless that is `final`, the body is trying to restore it."""

    reason: str
    final: bool = False


class Reconnected(_Happening, frozen=True):
    pass


Event = (
    Said
    | Announced
    | Echoed
    | Hurt
    | Died
    | Respawned
    | Swung
    | Crouched
    | Sounded
    | Collected
    | BlockChanged
    | Joined
    | Left
    | Disconnected
    | Reconnected
)
