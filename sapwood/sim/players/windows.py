"""Open windows, and moving items through them."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from sapwood.bridge.commands import Close, Failure, Transfer
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Window
from sapwood.game.geometry import Pos, centre
from sapwood.game.items import ITEMS
from sapwood.sim.blocks.containers import FUEL, INPUT, OUTPUT, Container, Furnace
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.slots import Slots, resized

_Side = tuple[Slots, Sequence[int] | None]
_STAYS_OPEN_WITHIN = 8
_FURNACE_SLOTS = {"inventory": [OUTPUT, INPUT, FUEL], "input": [INPUT], "fuel": [FUEL]}


class OpenWindow:
    """With no containers, it is a crafting table's."""

    def __init__(self, player: Avatar, at: Pos, containers: list[Container]) -> None:
        self.containers = containers
        self.is_furnace = any(isinstance(container, Furnace) for container in containers)
        self._player, self._at = player, at
        self._block = player.level.terrain.name(at)
        self._shown = Window(
            "furnace" if self.is_furnace else "container" if containers else "crafting", at, ()
        )

    def snapshot(self) -> Window | None:
        """What it shows, or None once the server would have closed it."""
        player, level = self._player, self._player.level
        if (
            level.terrain.name(self._at) != self._block
            or dist(player.eyes, centre(self._at)) > _STAYS_OPEN_WITHIN
            or any(level.containers.get(container.pos) is not container for container in self.containers)
        ):
            player.window = None
            return None
        slots = tuple([stack for container in self.containers for stack in container.slots.stacks])
        if slots != self._shown.slots:
            self._shown = Window(self._shown.kind, self._at, slots)
        return self._shown


def transfer(player: Avatar, command: Transfer) -> None:
    window, item, pack = player.window, command.item, player.pack
    if window is None or window.snapshot() is None or not window.containers:
        raise Refusal(Failure.NO_TARGET, "no chest or furnace is open")
    rows = [container.slots for container in window.containers]
    taking = command.to == "inventory"
    if not taking and window.is_furnace == (command.to == "container"):
        raise Refusal(Failure.NO_TARGET, f"this window has no {command.to} slot")
    if not any(row.count(item) for row in (rows if taking else [pack])):
        raise Refusal(Failure.MISSING_ITEM, f"there is no {item} to move")
    if command.to == "fuel" and not ITEMS[item].fuel_ticks:
        raise Refusal(Failure.REFUSED, f"{item} does not burn")
    where, wanted = _FURNACE_SLOTS[command.to] if window.is_furnace else None, command.count
    if taking and window.is_furnace and (made := rows[0].stacks[OUTPUT]) and made.item == item:
        wanted = max(wanted, made.count)  # Nothing can be put back there, so it is taken whole.
    chest, own = [(row, where) for row in rows], [(pack, None)]
    if not _pass(item, wanted, *((chest, own) if taking else (own, chest))) and wanted > 0:
        raise Refusal(Failure.NO_ROOM, f"there is no room for {item}")


def close(player: Avatar, command: Close) -> None:
    player.window = None


def _pass(item: str, most: int, sources: Sequence[_Side], sinks: Sequence[_Side]) -> int:
    """Move up to so many, and say how many went. No special one goes while a plain one has to stay."""
    found = [(row, index, stack) for row, where in sources for index, stack in row.holding(item, where)]
    left = most
    for row, index, stack in sorted(found, key=lambda slot: slot[2].special):
        share = unplaced = min(left, stack.count)
        for sink, where in sinks:
            unplaced = sink.add(replace(stack, count=unplaced), where)
        row.set(index, resized(stack, stack.count - share + unplaced))
        left -= share - unplaced
        if unplaced or not left:
            break
    return most - left
