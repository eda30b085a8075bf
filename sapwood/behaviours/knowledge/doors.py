"""The doors, gates and hatches that the bot has swung to get by, and has yet to put back as it found them."""

from sapwood.behaviours.words import written
from sapwood.bridge.events import BlockChanged
from sapwood.game import wiring
from sapwood.game.geometry import Pos
from sapwood.game.terrain import Terrain
from sapwood.mind.memory import Memory
from sapwood.mind.shelf import Shelf

_CLICK_TICKS = 100  # after this long, a click that has had no effect will have none


class Doors:
    """`on_route` are those on the route being followed, which whoever follows it puts back."""

    def __init__(self, terrain: Terrain, memory: Memory, where: str) -> None:
        self.on_route: frozenset[Pos] = frozenset()
        self.held: tuple[Pos, int] | None = None
        """A door in whose way a journey has ended, and the tick until which the body may stay there."""
        self._terrain, self._memory = terrain, memory
        self._found: Shelf[tuple[Pos, bool]] = memory.shelf(f"swung doors{where}", tuple[Pos, bool])
        self._clicked: dict[Pos, int] = {}

    def swinging(self, door: Pos) -> bool:
        """Note how a door stands before it is swung, and say whether that is news."""
        self._clicked[door] = self._memory.age
        if written(door) in self._found:
            return False
        self._found[written(door)] = door, wiring.is_open(self._terrain.state(*door))
        return True

    def leave(self, door: Pos) -> None:
        """Let a door stay however it is put next."""
        door = wiring.foot_of(self._terrain, door)
        self._found.pop(written(door), None)
        self._clicked.pop(door, None)

    def disturbed(self) -> list[Pos]:
        """Those in view that do not stand as they were found."""
        doors = []
        for door, was_open in list(self._found.values()) if self._found else ():
            if not self._terrain.knows(door):
                continue
            if _differs(self._terrain.state(*door), was_open):
                doors.append(door)
            elif self._memory.age > self._clicked.get(door, -_CLICK_TICKS) + _CLICK_TICKS:
                self.leave(door)
        return doors

    def observe(self, change: BlockChanged) -> None:
        """Once anyone has put a door back, what they do with it afterwards is their own affair."""
        found = self._found.get(written(change.at)) if self._found else None
        if found and _differs(change.before, found[1]) and not _differs(change.after, found[1]):
            self.leave(change.at)


def _differs(state: int, was_open: bool) -> bool:
    return bool(wiring.SWINGS[state]) and wiring.is_open(state) != was_open
