"""What every mob does: stand, stroll, call out, be thrown about, and die.

On the ground a mob glides between cells that `Paths` has checked, three ticks at a stride, which is how
often a server reports one, or six when it only strolls. The full physics take over while it is knocked back,
falling or sinking.
"""

from __future__ import annotations

from math import atan2, hypot, inf
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity, EntityKind, Stack
from sapwood.game import blocks, mobs, wiring
from sapwood.game.drops import roll
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, Vec, cell, feet_cell
from sapwood.game.items import ITEMS
from sapwood.game.recipes import SMELTING
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.collision import LIQUID, WATER
from sapwood.sim.entities.dropped import as_stacks, scatter
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.habitat import is_dark
from sapwood.sim.mobs.paths import LONGEST_DROP, BodyShape

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

STRIDE, IDLE_STRIDE = 3, 6
ACTIVE_RANGE = 32
"""Mobs stroll only with a player this near."""
PLAYER_TOP_SPEED = 0.35
STROLL_INTERVAL, STROLL_RANGE = 120, 10
CALL_INTERVAL = 120
_LONGEST_DOZE = 200
_FASTEST_STROLL = 0.26  # Villagers and the like never use the whole of their speed.
GEAR_DROP_CHANCE = 0.085
HEAT = "lava", "in_fire", "on_fire", "hot_floor", "fireball"
_ARMOUR_ORDER = "head", "chest", "legs", "feet"
_HOP_EFFORT, _SWIM_EFFORT = 0.3, 2.0
_KINDS: dict[mobs.Temper, EntityKind] = {
    "hostile": "hostile",
    "neutral": "neutral",
    "animal": "animal",
    "protected": "other",
}
PLAYED_BY: dict[str, type[Mob]] = {}


class Mob(Living):
    """`label` is the name on its tag. It walks toward `goal`, by `route` if it has searched for one."""

    silent = False
    persistent = True
    """A monster that spawned by itself is not, and goes away again."""
    size: int | None = None
    worn: tuple[str, ...] = ()
    angry = False
    _on_a_trigger = 0

    def __init_subclass__(cls, plays: str = "") -> None:
        """`plays` names the mobs that behave as this class does."""
        super().__init_subclass__()
        PLAYED_BY.update({mobs.mob_named(name).name: cls for name in plays.split()})

    @classmethod
    def spawns_at(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        """Whether a try at spawning succeeds in a cell that has room. See `is_dark` for `lucky`."""
        return cls.suits(level, pos) and cls.likes_light(level, pos, lucky=lucky)

    @classmethod
    def suits(cls, level: Level, pos: Pos) -> bool:
        """Whatever it asks of a place besides room and darkness. A spawner block does not ask."""
        return True

    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return is_dark(level, pos, lucky=lucky)

    @classmethod
    def visit(cls, level: Level, player: Avatar, ticks: int) -> None:
        """For a mob that no spawn table brings: called for each player, every so many ticks."""

    def __init__(self, level: Level, species: mobs.Species, at: Vec) -> None:
        super().__init__(level, species.name, at, species.width, species.height, species.health)
        self.species = species
        self.kind = _KINDS[species.temper]
        self.label: str | None = None
        self.tamed = self.baby = self.primed = self.sheared = False
        self.speed = species.blocks_per_second / TICKS_PER_SECOND
        if species.temper in ("animal", "protected"):
            self.speed = min(self.speed, _FASTEST_STROLL)
        self.held = species.holds
        self.pace, self.stride = 1.0, STRIDE
        self.paths = level.paths[self.build()]
        self.goal: Pos | None = None
        self.route: list[Pos] = []
        self.cell = feet_cell(at)
        """The cell that it is in, or has set off for."""
        self.thinks_at = 0
        self._legs: list[tuple[float, float, float, float]] = []
        self._moved_at = level.clock.tick
        self._strolls_at = self.soon(STROLL_INTERVAL)
        self._calls_at = self.soon(CALL_INTERVAL)

    def describe(self) -> Entity:
        return Entity(
            self.id,
            self.name,
            self.kind,
            (self.x, self.y, self.z),
            (self.vx, 0.0 if self.resting else self.vy, self.vz),
            self.yaw,
            0.0,
            self._health,
            self.label,
            None,
            False,
            self.primed,
            self.tamed,
            self.baby,
            self.sheared,
            self.size,
            self.held,
            self.worn,
            self.angry,
        )

    def build(self) -> BodyShape:
        return BodyShape()

    def arrive(self) -> None:
        """It has spawned by itself. This is where its age, size and gear are left to chance."""
        self.persistent = False

    def equip(self, item: str) -> None:
        """Put on a piece of armour, or take anything else in hand."""
        if ITEMS[item].slot in _ARMOUR_ORDER:
            pieces = {ITEMS[piece].slot: piece for piece in (*self.worn, item)}
            self.worn = tuple(pieces[slot] for slot in _ARMOUR_ORDER if slot in pieces)
        else:
            self.held = item
        self.show()

    def act(self) -> int:
        if self.gone or not self.sector.views:
            self.lose_audience()
            return NEVER
        now = self.level.clock.tick
        if not self.resting:
            self.tumble()
        elif self.goal:
            elapsed = now - self._moved_at
            self._stride(elapsed if elapsed < self.stride else self.stride)
        self._moved_at = now
        if (self.touching or self.afflicted) and not self.gone:
            self.endure()
        if self.gone:
            return NEVER
        if now >= self.thinks_at:
            self.thinks_at = now + self.think(now)
        if not self.resting or self.touching or self.afflicted:
            return 1
        doze = self.thinks_at - now
        return self.stride if self.goal and self.stride < doze else doze

    def rest(self) -> None:
        """It is known to stand on firm ground, so its chunk need not be made to find that out."""
        self.resting, self.on_ground, self.afflicted = True, True, False

    def make_young(self) -> None:
        self.baby = True
        self.set_extent(self.width / 2, self.height / 2)

    def set_extent(self, width: float, height: float) -> None:
        self.width, self.height, self.eye_height = width, height, height * 0.9
        self.half = min(self.half, width / 2)
        self.paths = self.level.paths[self.build()]

    def think(self, now: int) -> int:
        """Decide what to do, and say in how many ticks to think again."""
        return self.idle(now, self.nearest_player()[1])

    def lose_audience(self) -> None:
        """Nobody has it in view, so it is frozen."""

    def idle(self, now: int, gap: float) -> int:
        """Pass the time, `gap` blocks from the nearest player."""
        if gap > ACTIVE_RANGE:
            return int(min((gap - ACTIVE_RANGE) / PLAYER_TOP_SPEED + STROLL_INTERVAL / 4, _LONGEST_DOZE))
        if now >= self._strolls_at:
            self._strolls_at = self.soon(STROLL_INTERVAL) + STROLL_INTERVAL // 2
            self.stroll()
        self.call_out(now)
        return max(min(self._strolls_at, self._calls_at) - now, 1)

    def call_out(self, now: int) -> None:
        if now >= self._calls_at:
            self._calls_at = self.soon(CALL_INTERVAL / 2) + CALL_INTERVAL
            if not self.silent:
                self.sound("ambient")

    def stroll(self, pace: float = 1.0, reach: int = STROLL_RANGE) -> None:
        x, y, z = self.cell
        offset = self.level.random.randint
        self.head_for(
            (x + offset(-reach, reach), y, z + offset(-reach, reach)),
            pace,
            STRIDE if pace > 1 else IDLE_STRIDE,
        )

    def head_for(self, goal: Pos, pace: float = 1.0, stride: int = STRIDE) -> None:
        if self.speed:
            self.goal, self.pace, self.stride = goal, pace, stride

    def halt(self) -> None:
        if self.goal:
            self.goal = None
            self.route.clear()
            if self.resting:
                self.vx = self.vz = 0.0
                self.show()

    def find_way(self, goal: Pos) -> list[Pos]:
        """The next steps, last first. It goes straight on, and gives up at whatever is in the way."""
        below = self.cell[1] - goal[1]
        drop = min(below, LONGEST_DROP + self.daring()) if below > LONGEST_DROP else LONGEST_DROP
        step = self.paths.toward(self.cell, goal, drop)
        return [step] if step else []

    def daring(self) -> int:
        """How much health it would spend on a fall, to get where it is going."""
        return 0

    def soon(self, mean: float) -> int:
        return self.level.clock.tick + int(self.level.random.expovariate(1 / mean))

    def sound(self, what: str) -> None:
        self.level.sound(f"entity.{self.name}.{what}", self.position)

    def nearest_player(self, *, prey: bool = False) -> tuple[Avatar | None, float]:
        nearest, least = None, inf
        for view in self.sector.views:
            player = view.player
            gap = hypot(player.x - self.x, player.y - self.y, player.z - self.z)
            if gap < least and (not prey or player.is_prey):
                nearest, least = player, gap
        return nearest, least

    def notice(self) -> None:
        self.thinks_at = 0
        self.wake()

    def disturb(self) -> None:
        self._lose_footing()
        super().disturb()

    def launch(self, vx: float, vy: float, vz: float) -> None:
        self._lose_footing()
        super().launch(vx, vy, vz)

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        if self.species.fireproof and cause in HEAT:
            return False
        harmed = super().hurt(amount, cause, by, origin)
        if harmed and not self.gone:
            self.sound("hurt")
            self.provoke(by)
            self.notice()
        return harmed

    def protection(self) -> tuple[float, float]:
        worn = [ITEMS[piece] for piece in self.worn]
        return self.species.armour + sum(item.armour for item in worn), sum(item.toughness for item in worn)

    def ignite(self, ticks: int) -> None:
        if not self.species.fireproof:
            super().ignite(ticks)

    def knock_back(self, origin: Vec, strength: float) -> None:
        if self.species.steadiness < 1:
            super().knock_back(origin, strength * (1 - self.species.steadiness))

    def saves_breath(self) -> bool:
        return self.species.moves == "swims" or super().saves_breath()

    def provoke(self, by: Living | None) -> None:
        """It has been hurt, and lives."""

    def loot(self, by: Living | None) -> list[Stack]:
        random = self.level.random
        if by not in self.level.players:
            return list(as_stacks(roll(self.species.natural_drops, random)))
        gear = [item for item in (self.held, *self.worn) if item and random.random() < GEAR_DROP_CHANCE]
        battered = [Stack(item, wear=int(ITEMS[item].durability * random.uniform(0.5, 1))) for item in gear]
        return [*as_stacks(roll(self.species.drops, random)), *battered]

    def die(self, cause: str, by: Living | None) -> None:
        self.sound("death")
        self.remove()
        for stack in self.loot(by):
            cooked = self.fire_ticks and ITEMS[stack.item].food and SMELTING.get(stack.item)
            scatter(self.level, Stack(cooked, stack.count) if cooked else stack, self.position)

    def _lose_footing(self) -> None:
        if self.resting:
            self.vx = self.vz = 0.0
        self._legs.clear()
        self.route.clear()
        self.room = None

    def tumble(self) -> None:
        """A tick of real physics, until it has come to rest on the ground or afloat."""
        swims = self.species.moves == "swims" and self.touching == WATER
        dx, dz = (self.goal[0] + 0.5 - self.x, self.goal[2] + 0.5 - self.z) if self.goal else (0.0, 0.0)
        steering = self.species.speed * self.pace**0.5 if self.goal and not self.on_ground else 0.0
        self.travel(dx, dz, steering, jump=bool(self.touching & LIQUID) and not swims)
        slow = abs(self.vx) + abs(self.vz) < self.speed / 2 + 0.01
        afloat = swims or (self.touching == WATER and not self.is_wet((self.x, self.y + 1, self.z)))
        if slow and (afloat or (self.on_ground and not self.touching & LIQUID)):
            self.resting, self.vx, self.vz = True, 0.0, 0.0
            self.cell = cell(self.position) if afloat else feet_cell(self.position)
            if afloat:
                self.touching = self.fire_ticks = 0
        else:
            self.resting = False

    def is_wet(self, point: Vec) -> bool:
        return bool(blocks.WATER[self.level.terrain.state(*cell(point))])

    def _stride(self, ticks: int) -> None:
        x, y, z, legs = self.x, self.y, self.z, self._legs
        left = self.speed * self.pace * ticks
        while left > 0 and (legs or self._choose_step(x, y, z)):
            to_x, to_y, to_z, effort = legs[-1]
            if y - to_y > LONGEST_DROP + 0.5:
                self.put(x, y, z)
                self.on_ground = False
                self.launch(0, 0, 0)
                return
            cost = hypot(to_x - x, to_y - y, to_z - z) * effort
            if cost > left:
                share = left / cost
                x, y, z = x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share
                break
            legs.pop()
            if to_y < y - 0.5:
                self.put(to_x, to_y, to_z)
                self.fall_on(y - to_y)
                to_y = self.y
            x, y, z, left = to_x, to_y, to_z, left - cost
        if ticks and (x != self.x or y != self.y or z != self.z):
            self.vx, self.vz, self.touching = (x - self.x) / ticks, (z - self.z) / ticks, 0
            self.put(x, y, z)
            if self._on_a_trigger:
                self.level.tread(self.cell)
        if not legs and left > 0:
            self.halt()

    def _choose_step(self, x: float, y: float, z: float) -> bool:
        """Set off for the next cell: up before across, and across before down."""
        paths = self.paths
        if self.route and self.route[-1] not in paths.steps(self.cell):
            self.route.clear()
        if not self.route and self.goal:
            self.route = self.find_way(self.goal)
        if not self.route:
            return False
        step = self.route.pop()
        self.cell = step
        to_x, to_y, to_z = step[0] + 0.5, paths.floor(step), step[2] + 0.5
        self.yaw = atan2(x - to_x, z - to_z)
        effort = 1.0
        state = self.level.terrain.state(*step)
        self._on_a_trigger = wiring.PLATE[state] or wiring.TRIPWIRE[state]
        if blocks.WATER[state]:
            effort, self.fire_ticks = 1.0 if self.species.moves == "swims" else _SWIM_EFFORT, 0
        hop = _HOP_EFFORT if to_x != x or to_z != z else 1.0
        if to_y == y:
            self._legs.append((to_x, y, to_z, effort))
        elif to_y > y:
            self._legs += (to_x, to_y, to_z, effort), (x, to_y, z, hop)
        else:
            self._legs += (to_x, to_y, to_z, hop), (to_x, y, to_z, effort)
        return True
