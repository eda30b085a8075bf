"""Anything with a place in the world, and how it moves among blocks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from math import hypot, isfinite
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity
from sapwood.errors import SapwoodError
from sapwood.game.blocks import Box
from sapwood.game.geometry import WORLD_BORDER, Vec
from sapwood.sim.entities.collision import Room

if TYPE_CHECKING:
    from sapwood.sim.level import Level

_WIDEST = 0.9  # Mobs walk from cell to cell, so against blocks even a spider is no wider than one.


def point(at: Vec) -> Vec:
    """A position as /tp reads it: a whole x or z means the middle of that cell."""
    try:
        x, y, z = at
        usable = all(isfinite(part) and abs(part) < WORLD_BORDER for part in at)
    except (TypeError, ValueError):
        usable = False
    if not usable:
        raise SapwoodError(f"{at!r} is not a position in the world; give three numbers, such as (0, 64, 0).")
    return float(x) + 0.5 * (not isinstance(x, float)), float(y), float(z) + 0.5 * (not isinstance(z, float))


class Thing(ABC):
    """It sleeps on the clock's agenda, and `act` says for how long."""

    step_height = 0.0
    treads = False
    """It presses plates and trips wires."""
    solid = True
    """Blows and missiles meet it. They do not meet a dragon as a whole."""
    sinking = False
    """It goes down through scaffolding, as a crouching player does."""

    def __init__(self, level: Level, name: str, at: Vec, width: float, height: float) -> None:
        self.level = level
        self.id = next(level.ids)
        self.name = name
        self.x, self.y, self.z = at
        self.vx = self.vy = self.vz = 0.0
        self.width, self.height = width, height
        self.half = min(width, _WIDEST) / 2
        self.on_ground = False
        self.touching = 0
        self.gone = False
        self.due = -1
        self.room: Room | None = None
        """None until it has moved, and again once the blocks around it change."""
        self.sector = level.sectors.add(self)
        self.wake()

    def __repr__(self) -> str:
        return f"<{self.name} {self.id} at {self.x:.1f} {self.y:.1f} {self.z:.1f}>"

    @abstractmethod
    def act(self) -> int: ...

    @abstractmethod
    def describe(self) -> Entity:
        """How a player's senses show it."""

    @property
    def position(self) -> Vec:
        return self.x, self.y, self.z

    @position.setter
    def position(self, at: Vec) -> None:
        self.teleport(point(at))

    @property
    def box(self) -> Box:
        half = self.half
        return self.x - half, self.y, self.z - half, self.x + half, self.y + self.height, self.z + half

    def distance(self, other: Thing) -> float:
        return hypot(self.x - other.x, self.y - other.y, self.z - other.z)

    def teleport(self, to: Vec) -> None:
        self.vx = self.vy = self.vz = 0.0
        if not self.gone:
            self.put(*to)
            self.disturb()

    def wake(self) -> None:
        self.level.clock.wake(self)

    def notice(self) -> None:
        """A player has come into range, or gone out of it, all of a sudden."""
        self.wake()

    def disturb(self) -> None:
        """The blocks around it have changed."""
        self.room = None
        self.wake()

    def show(self) -> None:
        """Let its watchers know that it looks different."""
        if not self.gone:
            self.level.sectors.changed[self.id] = self

    def remove(self) -> None:
        if not self.gone:
            self.gone = True
            self.level.sectors.remove(self)

    def put(self, x: float, y: float, z: float) -> None:
        self.x, self.y, self.z = x, y, z
        self.level.sectors.changed[self.id] = self
        sector = self.sector
        if not (sector.west <= x < sector.east and sector.north <= z < sector.south):
            self.change_sector()

    def change_sector(self) -> None:
        self.sector = self.level.sectors.refile(self)

    def move(self) -> bool:
        """Go as far along the velocity as blocks allow, and say whether a wall was in the way."""
        dx, dy, dz = self.vx, self.vy, self.vz
        x, y, z, half, room = self.x + dx, self.y, self.z + dz, self.half, self.room
        if not (
            room
            and room.level == y
            and dy < 0
            and room.west + half <= x <= room.east - half
            and room.north + half <= z <= room.south - half
        ):
            box = self.box
            room = self._room_for(box, dx, dy, dz)
            if room.level != y or dy >= 0:
                return self._collide(box, room)
        self.vy, self.on_ground, self.touching = 0.0, True, 0
        self.put(x, y, z)
        return False

    def _room_for(self, box: Box, dx: float, dy: float, dz: float) -> Room:
        west, low, north, east, high, south = box
        swept = (
            west + dx if dx < 0 else west,
            low + dy if dy < 0 else low,
            north + dz if dz < 0 else north,
            east + dx if dx > 0 else east,
            high + dy if dy > 0 else high,
            south + dz if dz > 0 else south,
        )
        if not (self.room and self.room.holds(swept)):
            self.room = Room(self.level.terrain, swept)
        return self.room

    def _collide(self, box: Box, room: Room) -> bool:
        dx, dy, dz = room.slide(box, self.vx, self.vy, self.vz, self.sinking)
        self.on_ground = self.vy < dy
        if self.on_ground and self.step_height and (dx != self.vx or dz != self.vz):
            room = self._room_for(box, self.vx, self.step_height, self.vz)
            # The game tries each top within a step, lowest first, which gets it under a low ceiling.
            for rise in sorted({other[4] - box[1] for other in room.boxes}):
                if dy < rise <= dy + self.step_height:
                    over_x, up, over_z = room.slide(box, self.vx, rise, self.vz)
                    if hypot(over_x, over_z) > hypot(dx, dz):
                        dx, dy, dz = over_x, up, over_z
                        break
        walled = dx != self.vx or dz != self.vz
        if dx != self.vx:
            self.vx = 0.0
        if dy != self.vy:
            self.vy = 0.0
        if dz != self.vz:
            self.vz = 0.0
        # Block tops are multiples of a 32nd, and rounding keeps error from leaving it a hair off its floor.
        y = round((self.y + dy) * 32) / 32 if self.on_ground else self.y + dy
        self.put(self.x + dx, y, self.z + dz)
        self.touching = room.touching(self.box) if room.contacts else 0
        return walled
