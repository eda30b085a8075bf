"""Monsters that fly. They search for no way: they steer for a point, and slide along what they meet."""

from math import atan2, hypot

from sapwood.game.geometry import Pos, Vec, standing_in
from sapwood.sim.entities.living import AIR_INERTIA, NEGLIGIBLE
from sapwood.sim.mobs.mob import STRIDE
from sapwood.sim.mobs.monster import Monster


class Flier(Monster):
    """`fly_to` sets its course, and `speed` is in blocks a tick. With no course it hangs where it is."""

    treads = False
    agility = 1 - AIR_INERTIA
    """The share of its velocity that it can change in a tick."""
    course: Vec | None = None
    bumped = False
    """It has met a block since it set its course."""

    def fly_to(self, point: Vec, pace: float = 1.0) -> None:
        self.course, self.pace, self.resting, self.bumped = point, pace, False, False

    def head_for(self, goal: Pos, pace: float = 1.0, stride: int = STRIDE) -> None:
        self.fly_to(standing_in(goal), pace)

    def halt(self) -> None:
        self.course = None

    def feel_for_ground(self) -> None:
        """It needs none."""

    def tumble(self) -> None:
        dx = dy = dz = 0.0
        if self.course:
            dx, dy, dz = self.course[0] - self.x, self.course[1] - self.y, self.course[2] - self.z
            self.yaw = atan2(-dx, -dz)
        gap, speed = hypot(dx, dy, dz), self.speed * self.pace
        if gap <= max(speed, 0.5) or self.bumped:
            self.course = None
        scale = speed / gap if gap else 0.0
        self.vx += (dx * scale - self.vx) * self.agility
        self.vy += (dy * scale - self.vy) * self.agility
        self.vz += (dz * scale - self.vz) * self.agility
        vertical = self.vy
        self.bumped = self.move() or self.vy != vertical
        self.resting = self.course is None and hypot(self.vx, self.vy, self.vz) < NEGLIGIBLE
        if self.resting:
            self.vx = self.vy = self.vz = 0.0
