"""What the page is sent. A `Snapshot` is cheap to take on the tick; the server's thread makes it a frame."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec

from sapwood.debug.game import Game
from sapwood.debug.outline import Row
from sapwood.debug.portrait import Portrait
from sapwood.mind.journal import Entry


@dataclass(frozen=True)
class Snapshot:
    """`look` is the game's own part."""

    tick: int
    tree: list[Row]
    portrait: Portrait
    look: object


def frame(game: Game, snapshot: Snapshot, entries: Iterable[Entry], map_held: str, **rest: Any) -> bytes:
    """JSON for the page."""
    return msgspec.json.encode(
        {
            "game": game.name,
            "tick": snapshot.tick,
            "tree": snapshot.tree,
            "portrait": snapshot.portrait,
            "entries": [_headline(entry) for entry in entries],
            **game.show(snapshot.look, map_held),
            **rest,
        }
    )


def _headline(entry: Entry) -> Entry:
    """An entry without its long texts, which the page asks for when they are wanted."""
    detail = {key: value for key, value in (entry.detail or {}).items() if key not in ("prompt", "answer")}
    return msgspec.structs.replace(entry, detail=detail)
