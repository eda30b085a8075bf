"""A player who stands in a portal is taken through."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from sapwood.game.geometry import Vec
from sapwood.game.portals import WAIT_TICKS
from sapwood.sim.blocks import portals
from sapwood.sim.end.portal import beyond_the_portal
from sapwood.sim.entities.collision import GATE

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

_COOLDOWN = 10
_SENT_AT_ONCE = 3  # chunks each way
_FADE = 4  # Out of a portal, the wait that was done is lost this many times as fast.


class Gate(NamedTuple):
    """A block that takes players elsewhere. `leads` gives None if it goes nowhere."""

    ticks: int
    leads: Callable[[Avatar], tuple[Level, Vec] | None]


GATES = {
    "nether_portal": Gate(WAIT_TICKS, lambda player: portals.far_side(player.level, player.position)),
    "end_portal": Gate(0, beyond_the_portal),
}


class Crossing:
    """Whoever has come out of a portal is not taken back until they have stepped out of it."""

    def __init__(self, player: Avatar) -> None:
        self._player = player
        self._waited = 0
        self._last_in = self._rests_until = 0

    def stand_in_gate(self) -> None:
        """Call this on each tick that the player touches one."""
        player, now = self._player, self._player.level.clock.tick
        self._waited = max(self._waited - _FADE * (now - self._last_in - 1), 0) + 1
        self._last_in = now
        if now < self._rests_until:
            self._waited, self._rests_until = 0, now + _COOLDOWN
            return
        cells = ((x, y, z) for x, y, z, bits in player.room.contacts if bits & GATE) if player.room else ()
        gate = next((GATES[name] for name in map(player.level.terrain.name, cells) if name in GATES), None)
        if gate and (player.creative or self._waited > gate.ticks):
            self._waited, self._rests_until = 0, now + _COOLDOWN
            if beyond := gate.leads(player):
                player.cross(*beyond)
                _send_land(player)


def _send_land(player: Avatar) -> None:
    """As a server does first. Left to be made when it is read, it would all be made in one agent's tick."""
    east, south = player.sector.key
    for dx, dz in product(range(-_SENT_AT_ONCE, _SENT_AT_ONCE + 1), repeat=2):
        player.level.terrain.column((east + dx, south + dz))
