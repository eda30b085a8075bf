"""The envelope around every event on AIRI's bus."""

from typing import Any, NamedTuple, TypeVar

import msgspec
from pydantic import ValidationError

from sapwood.spark.events import EVENTS, Event, new_id

E = TypeVar("E", bound=Event)

LARGEST_FRAME = 256 * 1024
TOO_LARGE = f"it is over the limit of {LARGEST_FRAME // 1024} KiB"
LARGEST_CHAT = 32 * 1024 * 1024  # such a frame repeats the whole conversation, pictures and all
LARGEST_MESSAGE = 100 * 1024 * 1024
"""A larger message closes the socket. AIRI's server stops at this size, so it never relays one."""

AUTHENTICATE = "module:authenticate"
AUTHENTICATED = "module:authenticated"
ANNOUNCE = "extension:module:announce"
OLD_ANNOUNCE = "module:announce"  # before 0.11
REGISTRY = "registry:modules:sync"
HEARTBEAT = "transport:connection:heartbeat"
ERROR = "error"
CHAT = "output:gen-ai:chat:"  # how the types of the character's answers begin
CHAT_MESSAGE = f"{CHAT}message"


class BadFrame(ValueError):
    """Why a frame is dropped. The message quotes none of its values."""


class Module(NamedTuple):
    """Two windows of the character have one name, and differ in `instance`."""

    name: str
    instance: str


class Frame(NamedTuple):
    type: str
    data: dict[str, Any]
    sender: str  # the module's name
    id: str
    raw: dict[str, Any]

    def event(self) -> Event:
        """The payload of one of the four events, checked."""
        return checked(EVENTS[self.type], self.data)

    def peers(self) -> list[Module]:
        """The modules in a registry frame."""
        modules = self.data.get("modules")
        listed = modules if isinstance(modules, list) else []
        return [Module(text_at(each, "name"), text_at(each, "identity", "id")) for each in listed]


def checked(kind: type[E], data: dict[str, Any]) -> E:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:80]
        raise BadFrame(f"{kind.TYPE} has a bad {where}: {first['msg']}") from None


def identity(name: str) -> dict[str, Any]:
    """The one shape that servers 0.9 to 0.11 all accept. AIRI's panel wants the id to be the name."""
    return {"id": name, "kind": "plugin", "plugin": {"id": name}, "extension": {"id": name}}


def write(kind: str, data: dict[str, Any], sender: str) -> str:
    # Metadata with no event id makes the server exit.
    metadata = {"source": identity(sender), "event": {"id": data.get("id") or new_id()}}
    return msgspec.json.encode({"type": kind, "data": data, "metadata": metadata}).decode()


def write_event(event: Event, sender: str) -> str:
    return write(event.TYPE, event.model_dump(mode="json", by_alias=True, exclude_none=True), sender)


def read(text: str | bytes) -> Frame:
    """Open a frame, be it plain JSON or superjson, which nests the event under "json"."""
    is_large = len(text) > LARGEST_FRAME
    if is_large and not (isinstance(text, str) and CHAT in text):
        raise BadFrame(TOO_LARGE)
    if len(text) > LARGEST_CHAT:
        raise BadFrame(f"a chat message is over the limit of {LARGEST_CHAT >> 20} MiB")
    try:
        raw = msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise BadFrame("it is not a JSON object") from None
    raw = raw.get("json", raw)
    if not text_at(raw, "type") or not isinstance(raw.get("data"), dict):
        raise BadFrame("it lacks a type or data")
    if is_large and not raw["type"].startswith(CHAT):
        raise BadFrame(TOO_LARGE)
    names = (
        text_at(raw, "metadata", "source", *path) for path in (("extension", "id"), ("plugin", "id"), ("id",))
    )
    sender = next(filter(None, names), "unknown")
    return Frame(raw["type"], raw["data"], sender, text_at(raw, "metadata", "event", "id"), raw)


def text_at(value: Any, *path: str) -> str:
    """The short string at a path in loose JSON, or "" if there is none."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value[:200] if isinstance(value, str) else ""
