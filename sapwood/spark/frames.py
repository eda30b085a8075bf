"""The envelope around every event on AIRI's bus."""

from typing import Any, NamedTuple

import msgspec
from pydantic import ValidationError

from sapwood.spark.events import EVENTS, Event, new_id

LARGEST_FRAME = 256 * 1024
TOO_LARGE = f"it is over the limit of {LARGEST_FRAME // 1024} KiB"
LARGEST_MESSAGE = 100 * 1024 * 1024
"""A larger message closes the socket. AIRI's server stops at this size, so it never relays one."""

AUTHENTICATE = "module:authenticate"
AUTHENTICATED = "module:authenticated"
ANNOUNCE = "extension:module:announce"
OLD_ANNOUNCE = "module:announce"  # before 0.11
REGISTRY = "registry:modules:sync"
HEARTBEAT = "transport:connection:heartbeat"
ERROR = "error"


class BadFrame(ValueError):
    """Why a frame is dropped. The message quotes none of its values."""


class Frame(NamedTuple):
    type: str
    data: dict[str, Any]
    sender: str  # the module's name
    id: str
    raw: dict[str, Any]

    def event(self) -> Event:
        """The payload of one of the four events, checked."""
        try:
            return EVENTS[self.type].model_validate(self.data)
        except ValidationError as error:
            first = error.errors()[0]
            raise BadFrame(
                f"{self.type} has a bad {'.'.join(map(str, first['loc']))[:80]}: {first['msg']}"
            ) from None

    def peers(self) -> list[str]:
        """The names in a registry frame."""
        modules = self.data.get("modules")
        return [text_at(module, "name") for module in modules] if isinstance(modules, list) else []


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
    if len(text) > LARGEST_FRAME:
        raise BadFrame(TOO_LARGE)
    try:
        raw = msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise BadFrame("it is not a JSON object") from None
    raw = raw.get("json", raw)
    if not text_at(raw, "type") or not isinstance(raw.get("data"), dict):
        raise BadFrame("it lacks a type or data")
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
