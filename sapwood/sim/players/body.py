"""The simulator's `Body`."""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import TYPE_CHECKING, Any

from sapwood.bridge import commands
from sapwood.bridge.commands import Command, Failure, Handle, Limb, Result
from sapwood.bridge.events import Joined, Left
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Me, Senses
from sapwood.game.geometry import TICKS_PER_SECOND, Vec
from sapwood.game.terrain import Terrain
from sapwood.game.versions import NEWEST
from sapwood.sim.entities.collision import GATE, LAVA, WATER
from sapwood.sim.players import (
    belongings,
    boating,
    building,
    falling,
    fighting,
    legs,
    shooting,
    talking,
    using,
    windows,
)
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.crossing import Crossing
from sapwood.sim.players.script import Script

if TYPE_CHECKING:
    from sapwood.sim.level import Level

UNREAD_TICKS, UNREAD_KEPT = 1_200, 256
"""A body that nobody has sensed for a minute keeps only its latest events and results."""

_PRIMITIVES: dict[type[Command], Callable[[Avatar, Any], Script | None]] = {
    commands.Move: legs.move,
    commands.Jump: legs.jump,
    commands.Sneak: legs.sneak,
    commands.Row: boating.row,
    commands.Look: lambda player, command: player.take_aim(command.at),
    commands.Dig: building.dig,
    commands.Place: building.place,
    commands.Use: using.use,
    commands.BreakFall: falling.break_fall,
    commands.Attack: fighting.attack,
    commands.Shoot: shooting.shoot,
    commands.Equip: belongings.equip,
    commands.Craft: belongings.craft,
    commands.Transfer: windows.transfer,
    commands.Select: windows.select,
    commands.Inscribe: windows.inscribe,
    commands.Close: windows.close,
    commands.Toss: belongings.toss,
    commands.Chat: talking.chat,
}
_RESTFUL = (
    commands.Look,
    commands.Chat,
    commands.Transfer,
    commands.Select,
    commands.Inscribe,
    commands.Sneak,
)
"""What neither closes a window nor gets a sleeper out of bed."""


class SimulatedBody(Avatar):
    """Commands that are started during a tick begin in the world's next step."""

    simulated = True

    def __init__(self, level: Level, name: str, at: Vec, *, creative: bool, world_id: str) -> None:
        super().__init__(level, name, at, creative=creative)
        self.world_id = world_id
        self.sensed_at: int | None = None
        self._crossing = Crossing(self)
        self._biome: str | None = None
        self._biome_of, self._biome_due = level, 0
        self._handles = 0
        self._running: dict[Limb, tuple[Handle, Script]] = {}
        self._results: list[Result] = []
        self._company: tuple[str, ...] = ()
        self._company_of: list[Avatar] = []
        level.announce(Joined(name))
        level.players, level.server.players = [*level.players, self], [*level.server.players, self]
        level.clock.after(UNREAD_TICKS, self._shed_unread)

    @property
    def terrain(self) -> Terrain:
        return self.view.terrain

    def sense(self) -> Senses:
        level, view, results = self.level, self.view, self._results
        self.sensed_at = level.clock.tick
        if level.sectors.changed:
            level.sectors.publish()
        if self._company_of is not level.server.players:
            self._company_of = level.server.players
            self._company = tuple(player.name for player in self._company_of if player is not self)
        if level is not self._biome_of or level.clock.tick >= self._biome_due:
            self._biome_of, self._biome_due = level, level.clock.tick + TICKS_PER_SECOND
            self._biome = level.generator.biome(floor(self.x), floor(self.z))
        senses = Senses(
            level.clock.tick,
            level.clock.time,
            Me(
                self.id,
                (self.x, self.y, self.z),
                (self.vx, 0.0 if self.on_ground else self.vy, self.vz),
                self.yaw,
                self.pitch,
                self._health,
                self.hunger.food,
                self.hunger.saturation,
                self.air if self.air > 0 else 0,
                self.on_ground,
                self.touching & WATER > 0,
                self.touching & LAVA > 0,
                self.fire_ticks > 0,
                self.sneaking,
                self.asleep_since is not None,
                tuple(self.effects),
                self.experience.level,
                self.experience.progress,
                self.vehicle.id if self.vehicle else None,
            ),
            self.pack.shown or self.pack.snapshot(),
            self._window.snapshot() if self._window else None,
            view.entities,
            tuple(view.events),
            tuple(results),
            self._company,
            level.dimension.name,
            level.difficulty,
            not self.gone,
            "creative" if self.creative else "survival",
            NEWEST,
            self._biome,
        )
        view.events.clear()
        results.clear()
        return senses

    def start(self, command: Command) -> Handle:
        self._handles += 1
        handle = Handle(self._handles)
        if self.gone or self.dead:
            self._results.append(Result(handle, Failure.OFFLINE if self.gone else Failure.DEAD))
        else:
            if command.limb in self._running:
                self._end(command.limb, Failure.CANCELLED)
            self._running[command.limb] = handle, self.perform(command)
        return handle

    def cancel(self, handle: Handle) -> None:
        for limb in [limb for limb, (running, _) in self._running.items() if running == handle]:
            self._end(limb, Failure.CANCELLED)

    def close(self) -> None:
        if not self.gone:
            self._end_all(Failure.OFFLINE)
            for place in self.level, self.level.server:
                place.players = [player for player in place.players if player is not self]
            self.level.sectors.centre_view(self.view, None)
            self.remove()
            self.level.announce(Left(self.name))

    def cross(self, level: Level, to: Vec) -> None:
        """Between two dimensions a body is in no world, so its commands end."""
        if level is not self.level:
            self._end_all(Failure.OFFLINE)
        super().cross(level, to)

    def play(self) -> None:
        if self._running:
            if self.dead:
                self._end_all(Failure.DEAD)
            for limb, (_, script) in list(self._running.items()):
                try:
                    next(script)
                except StopIteration:
                    self._end(limb)
                except Refusal as refusal:
                    self._end(limb, refusal.failure, str(refusal))
        Avatar.play(self)
        if self.touching & GATE and not self.dead:
            self._crossing.stand_in_gate()

    def perform(self, command: Command) -> Script:
        if not isinstance(command, _RESTFUL):
            self.window = self.asleep_since = None
        if self.vehicle and command.limb == "legs" and not isinstance(command, commands.Row):
            self.vehicle.unseat()
        yield from _PRIMITIVES[type(command)](self, command) or ()

    def _end(self, limb: Limb, failure: Failure | None = None, detail: str = "") -> None:
        handle, script = self._running.pop(limb)
        script.close()
        self._results.append(Result(handle, failure, detail))

    def _end_all(self, failure: Failure) -> None:
        for limb in list(self._running):
            self._end(limb, failure)

    def _shed_unread(self) -> None:
        if self.sensed_at is None or self.level.clock.tick - self.sensed_at >= UNREAD_TICKS:
            del self.view.events[:-UNREAD_KEPT], self._results[:-UNREAD_KEPT]
        if not self.gone:
            self.level.clock.after(UNREAD_TICKS, self._shed_unread)
