"""Telling a tree from a wall or a post of logs."""

from collections.abc import Callable

from sapwood.game import blocks
from sapwood.game.geometry import FACES, TOUCHING, Pos, shift
from sapwood.game.nature import NATURAL
from sapwood.game.terrain import Terrain

_LARGEST_TREE = 400
_WALL_RUN = 3  # logs in a row on the ground; no trunk is wider than two
_LOGS_KEPT = 4096


class Trees:
    """`is_kept` says whether a tree rooted in a cell is someone's; `is_masonry`, what no tree would touch."""

    def __init__(
        self, terrain: Terrain, is_kept: Callable[[Pos], bool], is_masonry: Callable[[Pos], bool]
    ) -> None:
        self._terrain, self._is_kept, self._is_masonry = terrain, is_kept, is_masonry
        self._grown: set[Pos] = set()
        self._timber: set[Pos] = set()

    def has(self, pos: Pos) -> bool:
        """Whether a log belongs to a trunk with wild leaves of its own kind."""
        if pos not in self._grown and pos not in self._timber:
            logs = self._joined_logs(pos)
            if len(logs) < _LARGEST_TREE and self._looks_grown(logs):
                # Remembered, because a half-felled tree no longer looks like one.
                if len(self._grown) > _LOGS_KEPT:
                    self._grown.clear()
                self._grown |= logs
            else:
                self._timber |= logs
        return pos in self._grown

    def forget(self, pos: Pos) -> bool:
        """A log that is laid where a tree stood is no part of that tree. Says whether one did stand there."""
        stood = pos in self._grown
        self._grown.discard(pos)
        return stood

    def look_again(self) -> None:
        self._timber.clear()

    def _joined_logs(self, first: Pos) -> set[Pos]:
        state, trunk = self._terrain.state, blocks.block_of(self._terrain.state(*first)).states
        logs, edge = {first}, [first]
        while edge and len(logs) < _LARGEST_TREE:
            x, y, z = edge.pop()
            for dx, dy, dz in TOUCHING:
                if state(x + dx, y + dy, z + dz) in trunk and (log := (x + dx, y + dy, z + dz)) not in logs:
                    logs.add(log)
                    edge.append(log)
        return logs

    def _looks_grown(self, logs: set[Pos]) -> bool:
        state = self._terrain.state
        touched = {shift(log, *offset) for log in logs for offset in FACES.values()} - logs
        if any(map(self._is_masonry, touched)):
            return False
        rooted = {
            log for log in logs if shift(log, dy=-1) in touched and blocks.OPAQUE[state(*shift(log, dy=-1))]
        }
        if any(map(self._is_kept, sorted(rooted)[:1])):
            return False
        for dx, dz in (1, 0), (0, 1):
            if any(all(shift(log, dx * n, 0, dz * n) in rooted for n in range(_WALL_RUN)) for log in rooted):
                return False
        wood = self._terrain.name(min(logs)).removesuffix("_log")
        crown = (f"{wood}_leaves", "azalea_leaves", "_wart_block")
        return any(NATURAL[state(*pos)] and self._terrain.name(pos).endswith(crown) for pos in touched)
