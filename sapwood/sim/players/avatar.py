"""A player as the server keeps one: vitals, belongings, death and respawning."""

from __future__ import annotations

from collections import deque
from math import floor, hypot
from typing import TYPE_CHECKING

from sapwood.bridge.events import Announced, BlockChanged, Crouched, Respawned, Sounded, Swung
from sapwood.bridge.senses import FULL_AIR, Entity, Stack
from sapwood.game.difficulty import scaled
from sapwood.game.dimensions import OVERWORLD
from sapwood.game.enchantments import unprotected
from sapwood.game.experience import for_killing
from sapwood.game.geometry import EYE_HEIGHT, PLAYER_HEIGHT, PLAYER_WIDTH, Pos, Vec, aim, gaze, standing_in
from sapwood.game.items import ITEMS
from sapwood.game.vitals import MAX_FOOD, MAX_HEALTH, SPRINTING_FOOD
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.collision import WATER, has_floor, is_clear, shifted
from sapwood.sim.entities.dropped import (
    GRASP,
    GRASP_ABOVE,
    GRASP_BELOW,
    SQUARE_BITS,
    TOSS_DELAY,
    Dropped,
    scatter,
)
from sapwood.sim.entities.living import IGNORE_ARMOUR, Living
from sapwood.sim.players.experience import Levels
from sapwood.sim.players.hunger import Hunger
from sapwood.sim.players.pack import ARMOUR, Pack
from sapwood.sim.sectors import View
from sapwood.sim.slots import resized

if TYPE_CHECKING:
    from sapwood.sim.entities.boat import Boat
    from sapwood.sim.entities.bobber import Bobber
    from sapwood.sim.level import Level
    from sapwood.sim.players.windows import OpenWindow

RESPAWN_TICKS = 3
SPRINT_PACE, SNEAK_PACE, BUSY_PACE = 1.3, 0.3, 0.2
SWIFTNESS, SLOWNESS, THORNS_CHANCE, FIREPROOFING = 0.2, 0.15, 0.15, 0.15
"""For each level."""
SHIELD_DELAY = 5
TRAIL_SPACING, TRAIL_LENGTH = 2, 5_000


class Avatar(Living):
    """Commands set `heading` and `jumping`, and `play` then moves it once."""

    def __init__(self, level: Level, name: str, at: Vec, *, creative: bool) -> None:
        super().__init__(level, name, at, PLAYER_WIDTH, PLAYER_HEIGHT, MAX_HEALTH)
        self.eye_height = EYE_HEIGHT
        self.creative = creative
        self.pack = Pack(lambda: self.level.sound("entity.item.break", self.position), level.random)
        self.hunger = Hunger(self)
        self.deaths = 0
        self.bed: Pos | None = None
        self.asleep_since: int | None = None
        self.rested_at = level.clock.tick
        """When it last lay in a bed, or died."""
        self._window: OpenWindow | None = None
        self.experience = Levels(self)
        self.vehicle: Boat | None = None
        self.bobber: Bobber | None = None
        self.quarrel: Living | None = None
        """Whoever it last hit or was hit by, whom its wolves go for."""
        self.heading: tuple[float, float, bool] | None = None
        """How far off, in x and z, the point that it walks to is, and whether to stop there."""
        self.jumping = self.sprinting = self.sneaking = False
        self.using: int | None = None
        """The slot whose item is being eaten or held up."""
        self.using_since = 0
        self.struck_at = -1_000
        """When its attack began to recharge."""
        self.aim = at
        """The last point that it looked or shot at, which is where a drawn bow is loosed."""
        self.threw_pearl_at = -1_000
        self.spam_until = 0
        self.trail = deque([at], maxlen=TRAIL_LENGTH)
        self.view = View(self, level.terrain)
        self.feel_for_ground()
        level.sectors.centre_view(self.view, self.sector.key)

    @property
    def dimension(self) -> str:
        """Which it is in: "overworld", "the_nether" or "the_end"."""
        return self.level.dimension.name

    @property
    def window(self) -> OpenWindow | None:
        return self._window

    @window.setter
    def window(self, window: OpenWindow | None) -> None:
        before, self._window = self._window, window
        for container in before.containers if before else ():
            container.shut()

    @property
    def armour(self) -> list[Stack]:
        return [stack for stack in self.pack.stacks[ARMOUR.start :] if stack]

    @property
    def food(self) -> int:
        return self.hunger.food

    @food.setter
    def food(self, food: int) -> None:
        self.hunger.food = min(max(int(food), 0), MAX_FOOD)
        self.hunger.saturation = min(self.hunger.saturation, self.hunger.food)

    @property
    def is_prey(self) -> bool:
        return not (self.creative or self.dead or self.gone)

    def act(self) -> int:
        return NEVER  # A player is played every tick, and needs no place on the agenda.

    def describe(self) -> Entity:
        return Entity(
            self.id,
            "player",
            "player",
            (self.x, self.y, self.z),
            (self.vx, 0.0 if self.on_ground else self.vy, self.vz),
            self.yaw,
            self.pitch,
            self._health,
            self.name,
            sneaking=self.sneaking,
        )

    def play(self) -> None:
        if self.dead:
            return
        if self.heading or self.jumping or not self.resting:
            self._exert()
        if self.touching or self.afflicted:
            self.endure()
        if not self.dead and (self._health < MAX_HEALTH or self.hunger.food < MAX_FOOD):
            self.hunger.tick()
        if drops := self.level.drops.get((floor(self.x) >> SQUARE_BITS, floor(self.z) >> SQUARE_BITS)):
            self._pick_up(drops)

    def face(self, point: Vec) -> None:
        self.yaw, self.pitch = aim(self.eyes, point)
        self.show()

    def take_aim(self, point: Vec) -> None:
        self.aim = point
        self.face(point)

    def swing_arm(self) -> None:
        self.level.tell(Swung(self.id), self.position, but=self)

    def crouch(self, down: bool) -> None:
        if down != self.sneaking:
            self.sneaking = self.sinking = down
            self.resting = False
            self.show()
            self.level.tell(Crouched(self.id, down), self.position, but=self)

    def trade(self, hand: int, item: str | None) -> None:
        """Use up one of what is in a hand, and get an item for it, as when a bucket fills."""
        self.pack.use_up(hand)
        if item and self.pack.add(Stack(item), None if self.pack.stacks[hand] else [hand]):
            scatter(self.level, Stack(item), self.eyes, delay=TOSS_DELAY)

    def receive(self, stack: Stack) -> None:
        """Be handed a stack. What does not fit falls to the ground."""
        if left := resized(stack, self.pack.add(stack)):
            scatter(self.level, left, self.eyes, delay=TOSS_DELAY)

    def slew(self, victim: Living) -> None:
        dice, baby = self.experience.dice, getattr(victim, "baby", False)
        self.experience.gain(getattr(victim, "size", None) or for_killing(victim.name, dice, baby=baby))

    def ignite(self, ticks: int) -> None:
        levels = sum(piece.level("fire_protection") for piece in self.armour)
        super().ignite(round(ticks * max(0.0, 1 - FIREPROOFING * levels)))

    def saves_breath(self) -> bool:
        helmet = self.pack.stacks[ARMOUR.start]
        level = helmet.level("respiration") if helmet else 0
        return bool(level and self.level.random.randrange(level + 1)) or super().saves_breath()

    def change_sector(self) -> None:
        super().change_sector()
        self.level.sectors.centre_view(self.view, self.sector.key)

    def teleport(self, to: Vec) -> None:
        if self.vehicle:
            self.vehicle.rider, self.vehicle = None, None
        super().teleport(to)
        self.trail.append(to)
        for thing in self.level.sectors.around(to, 48):  # They sleep for as long as walking here would take.
            thing.notice()

    def cross(self, level: Level, to: Vec) -> None:
        """Go to a place in any dimension, with what it carries. No command of its own may be under way."""
        if level is not self.level:
            self._change_level(level, to)
            self.view.events.append(Respawned())
        self.teleport(to)

    def _change_level(self, level: Level, to: Vec) -> None:
        left = self.level
        left.sectors.centre_view(self.view, None)
        left.sectors.remove(self)
        left.players = [player for player in left.players if player is not self]
        # What is still unread of the last dimension's blocks and sounds would be taken for this one's.
        self.view.events[:] = [e for e in self.view.events if not isinstance(e, BlockChanged | Sounded)]
        self.window = self.asleep_since = None
        self.level, (self.x, self.y, self.z), self.touching = level, to, 0
        self.trail.clear()
        level.players = [*level.players, self]
        self.sector = level.sectors.add(self)
        self.view.turn_to(level.terrain)
        level.sectors.centre_view(self.view, self.sector.key)

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        if cause.endswith("explosion") or not (by is None or isinstance(by, Avatar)):
            amount = scaled(amount, self.level.difficulty)
        if self.creative or (origin and self._blocks(amount, origin)):
            return False
        self.asleep_since = None
        harmed = super().hurt(amount, cause, by, origin)
        if harmed and by and by is not self:
            self.quarrel = by
            if cause != "thorns":
                self._prick(by)
        return harmed

    def endure(self) -> None:
        if "hunger" in self.effects:
            self.hunger.exhaust(0.005)
        super().endure()

    def absorb(self, amount: float, cause: str) -> float:
        left = super().absorb(amount, cause)
        if cause not in IGNORE_ARMOUR:
            self.hunger.exhaust(0.1)
            for index in ARMOUR:
                self.pack.wear_out(index, max(1, int(amount / 4)))
        return left * unprotected(self.armour, cause) if cause not in ("starve", "out_of_world") else left

    def protection(self) -> tuple[float, float]:
        worn = [ITEMS[item] for index in ARMOUR if (item := self.pack.item_in(index))]
        return sum(item.armour for item in worn), sum(item.toughness for item in worn)

    def die(self, cause: str, by: Living | None) -> None:
        self.deaths += 1
        self.rested_at = self.level.clock.tick
        self.window = self.asleep_since = None
        self.level.announce(
            Announced(f"{self.name} was killed by {by.name if by else cause.replace('_', ' ')}")
        )
        self.experience.lose()
        for stack in self.pack.empty():
            if not stack.level("vanishing_curse"):
                scatter(self.level, stack, self.eyes, speed=0.3, delay=TOSS_DELAY)
        self.level.clock.after(RESPAWN_TICKS, self._respawn)

    def home(self) -> Vec:
        """Where it comes back to life in the overworld: on its bed if that still stands, or at the spawn."""
        overworld = self.level.server.level(OVERWORLD)
        terrain = overworld.terrain
        if self.bed and not terrain.name(self.bed).endswith("_bed"):
            self.bed = None
        x, y, z = standing_in(self.bed or overworld.generator.spawn)
        y += 0.6 if self.bed else 0
        while not is_clear(terrain, shifted(self.box, x - self.x, y - self.y, z - self.z)):
            y = floor(y) + 1
        return x, float(y), z

    def _respawn(self) -> None:
        if self.gone:
            return
        home = self.home()
        if self.dimension != OVERWORLD:
            self._change_level(self.level.server.level(OVERWORLD), home)
        self.dead, self.health, self.hunger = False, MAX_HEALTH, Hunger(self)
        self.air, self.fire_ticks, self.touching, self.effects = FULL_AIR, 0, 0, {}
        self.crouch(False)
        self.teleport(home)
        self.view.events.append(Respawned())

    def _blocks(self, amount: float, origin: Vec) -> bool:
        """A raised shield stops whatever comes from in front."""
        if self.using is None or self.pack.item_in(self.using) != "shield":
            return False
        ahead_x, _, ahead_z = gaze(self.yaw, 0)
        in_front = (origin[0] - self.x) * ahead_x + (origin[2] - self.z) * ahead_z > 0
        if not in_front or self.level.clock.tick < self.using_since + SHIELD_DELAY:
            return False
        self.level.sound("item.shield.block", self.position)
        self.pack.wear_out(self.using, 1 + int(amount) if amount >= 3 else 0)
        return True

    def _prick(self, attacker: Living) -> None:
        random = self.level.random
        for index in ARMOUR:
            level = piece.level("thorns") if (piece := self.pack.stacks[index]) else 0
            if level and random.random() < THORNS_CHANCE * level:
                attacker.hurt(random.uniform(1, 5), "thorns", self)
                self.pack.wear_out(index, 2)

    def _exert(self) -> None:
        if self.vehicle:
            self.resting = True
            return
        x, z, jumping = self.x, self.z, self.jumping
        if jumping and self.on_ground:
            self.hunger.exhaust(0.2 if self.sprinting else 0.05)
        if self.heading:
            dx, dz, stop = self.heading
            pace = self._pace()
            self.travel(dx, dz, pace, jump=jumping, stop=stop)
            if self.touching & WATER or (pace > 1 and self.on_ground):
                self.hunger.exhaust(hypot(self.x - x, self.z - z) * (0.01 if self.touching & WATER else 0.1))
        else:
            self.travel(jump=jumping)
        self.heading, self.jumping = None, False
        last = self.trail[-1]
        if hypot(self.x - last[0], self.y - last[1], self.z - last[2]) >= TRAIL_SPACING:
            self.trail.append(self.position)

    def _pace(self) -> float:
        pace = SNEAK_PACE if self.sneaking else 1.0
        if self.using is not None:
            pace *= BUSY_PACE
        elif self.sprinting and not self.sneaking and self.hunger.food > SPRINTING_FOOD:
            pace = SPRINT_PACE
        if self.effects:
            pace *= (1 + SWIFTNESS * self.potency("speed")) * max(0, 1 - SLOWNESS * self.potency("slowness"))
        return pace

    def move(self) -> bool:
        if self.sneaking and self.on_ground:  # A crouching player will not step off an edge.
            ahead = shifted(self.box, self.vx, 0, self.vz)
            if not has_floor(self.level.terrain, ahead, self.step_height):
                self.vx = self.vz = 0.0
        return Living.move(self)

    def _pick_up(self, drops: list[Dropped]) -> None:
        x, y, z, now = self.x, self.y, self.z, self.level.clock.tick
        for drop in drops.copy():
            if (
                now >= drop.ready_at
                and -GRASP < drop.x - x < GRASP
                and -GRASP_BELOW < drop.y - y < GRASP_ABOVE
                and -GRASP < drop.z - z < GRASP
                and not self.dead
            ):
                drop.offer(self)
