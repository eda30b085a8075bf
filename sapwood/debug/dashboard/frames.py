"""What the page is sent. A `Snapshot` is cheap to take on the tick; the server's thread makes it a frame."""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from sapwood.debug.forcing import is_forced
from sapwood.debug.game import Game
from sapwood.debug.outline import Row, paths
from sapwood.debug.portrait import Portrait


class Hit(Struct, frozen=True):
    """Where a breakpoint stopped the clock: whose node, which, and what it did."""

    member: str
    tick: int
    path: str
    text: str


@dataclass(frozen=True)
class Snapshot:
    """`look` is the game's own part."""

    tick: int
    tree: list[Row]
    portrait: Portrait
    look: object


def frame(game: Game, snapshot: Snapshot, map_held: str) -> dict[str, Any]:
    tree, found = snapshot.tree, paths(snapshot.tree)
    return {
        "game": game.name,
        "tick": snapshot.tick,
        "tree": tree,
        "paths": found,
        "forced": [path for path, row in zip(found, tree, strict=True) if is_forced(row[-1])],
        "portrait": snapshot.portrait,
        **game.show(snapshot.look, map_held),
    }
