"""Open windows, and moving items through them."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist

from msgspec.structs import replace

from sapwood.bridge.commands import Close, Failure, Inscribe, Select, Transfer
from sapwood.bridge.refusals import Refusal, check_name
from sapwood.bridge.senses import Stack, Window
from sapwood.game.geometry import Pos, centre
from sapwood.game.stations import OUTPUT, STATION_OF, STATIONS
from sapwood.sim.blocks.containers import Container
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.slots import Slots, resized
from sapwood.sim.stations.bench import BENCHES

_Found = list[tuple[Slots, int, Stack]]
_STAYS_OPEN_WITHIN = 8


class OpenWindow:
    """With no containers, it is a crafting table's. A merchant's is `at` no block."""

    def __init__(self, player: Avatar, at: Pos | None, containers: Sequence[Container]) -> None:
        self.containers = containers
        self._player, self._at = player, at
        self._block = at and player.level.terrain.name(at).rpartition("_")[2]  # A chipped anvil is an anvil.
        self._shown = Window("crafting", at, ())

    def snapshot(self) -> Window | None:
        """What it shows, or None once the server would have closed it."""
        player, at = self._player, self._at
        if not all(container.stands() for container in self.containers) or (
            at
            and (
                player.level.terrain.name(at).rpartition("_")[2] != self._block
                or dist(player.eyes, centre(at)) > _STAYS_OPEN_WITHIN
            )
        ):
            player.window = None
            return None
        for first in self.containers[:1]:
            slots = tuple([stack for container in self.containers for stack in container.slots.stacks])
            shown = Window(first.kind, at, slots, first.offers, first.cost, first.fuel, first.experience)
            if shown != self._shown:
                self._shown = shown
        return self._shown


def open_bench(player: Avatar, pos: Pos) -> None:
    """Open the station at a cell, which is one that keeps nothing."""
    bench = BENCHES[STATION_OF[player.level.terrain.name(pos)].kind]
    player.window = OpenWindow(player, pos, [bench(player, pos)])


def transfer(player: Avatar, command: Transfer) -> None:
    containers, item, to = _containers(player), command.item, command.to
    station = STATIONS.get(containers[0].kind)
    if to != "inventory" and (to == OUTPUT or to not in (station.slots if station else ["container"])):
        raise Refusal(Failure.NO_TARGET, f"this window has no {to} slot")
    rows = [container.slots for container in containers]
    if not (found := _matching(command, rows if to == "inventory" else [player.pack])):
        raise Refusal(Failure.MISSING_ITEM, f"there is no {item} to move")
    if station and to == "inventory":
        moved = _empty_station(player, containers[0], command)
    elif station:
        moved = _pass(found, command.count, partial(_fill_station, containers[0], to))
    else:
        moved = _pass(found, command.count, partial(_spread, [player.pack] if to == "inventory" else rows))
    if not moved and command.count > 0:
        raise Refusal(Failure.NO_ROOM, f"there is no room for {item}")


def select(player: Avatar, command: Select) -> None:
    station = _containers(player)[0]
    offer = next((offer for offer in station.offers if offer.number == command.offer), None)
    if offer is None:
        raise Refusal(Failure.NO_TARGET, f"there is no offer {command.offer}")
    station.select(offer)


def inscribe(player: Avatar, command: Inscribe) -> None:
    check_name(command.name)
    (anvil := _containers(player)[0]).rename(command.name)
    if anvil.slots.stacks[-1] is None:
        raise Refusal(Failure.REFUSED, "the anvil makes nothing of that name")


def close(player: Avatar, command: Close) -> None:
    player.window = None


def _containers(player: Avatar) -> Sequence[Container]:
    window = player.window
    if window is None or window.snapshot() is None or not window.containers:
        raise Refusal(Failure.NO_TARGET, "no chest or station is open")
    return window.containers


def _matching(command: Transfer, rows: Sequence[Slots], where: Sequence[int] | None = None) -> _Found:
    like = command.like
    found = [(row, at, stack) for row in rows for at, stack in row.holding(like or command.item, where)]
    return [slot for slot in found if like is None or slot[2].wear == like.wear]


def _empty_station(player: Avatar, station: Container, command: Transfer) -> int:
    names, pack, moved = STATIONS[station.kind].slots, player.pack, 0
    output = STATIONS[station.kind].places(OUTPUT)
    while output and moved < command.count and (found := _matching(command, [station.slots], output)):
        row, index, made = found[0]
        count = min(made.count, pack.room_for(made))
        if not count or (count < made.count and not STATIONS[station.kind].keeps):
            return moved
        station.took(player, taken := replace(made, count=count))
        row.set(index, resized(made, made.count - count))
        pack.add(taken)
        moved += count
    inputs = [index for index, name in enumerate(names) if name != OUTPUT]
    rest = _matching(command, [station.slots], inputs) if moved < command.count else []
    return moved + _pass(rest, command.count - moved, pack.add)


def _fill_station(station: Container, slot: str, stack: Stack) -> int:
    if not (most := station.takes(slot, stack)):
        raise Refusal(Failure.REFUSED, f"{stack.item} does not go there")
    left = stack.count
    for index in STATIONS[station.kind].places(slot):
        there = station.slots.stacks[index]
        share = max(0, min(left, most - (there.count if there else 0)))
        left -= share - station.slots.add(replace(stack, count=share), [index])
    return left


def _spread(rows: Sequence[Slots], stack: Stack) -> int:
    left = stack.count
    for row in rows:
        left = row.add(replace(stack, count=left))
    return left


def _pass(found: _Found, most: int, put: Callable[[Stack], int]) -> int:
    """Move up to so many, and say how many went. `put` says how many of a stack it has no room for.

    No special one goes while a plain one has to stay.
    """
    left = most
    for row, index, stack in sorted(found, key=lambda slot: slot[2].special):
        share = min(left, stack.count)
        unplaced = put(replace(stack, count=share))
        row.set(index, resized(stack, stack.count - share + unplaced))
        left -= share - unplaced
        if unplaced or not left:
            break
    return most - left
