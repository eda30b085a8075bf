"""What players and mobs have in common: they walk, swim, take damage, burn, drown and die."""

from __future__ import annotations

from abc import abstractmethod
from math import ceil, floor, hypot
from typing import TYPE_CHECKING

from sapwood.bridge.events import Died, Hurt
from sapwood.bridge.senses import FULL_AIR
from sapwood.game import blocks
from sapwood.game.falling import AIR_DRAG, GRAVITY, SAFE_FALL, TRAMPLING_FALL
from sapwood.game.geometry import Vec, cell
from sapwood.game.potions import Dose
from sapwood.game.vitals import IMMUNE_TICKS
from sapwood.sim.blocks.fluids import current
from sapwood.sim.entities.collision import (
    BRAMBLE,
    EMBERS,
    FIRE,
    LADDER,
    LAVA,
    LIQUID,
    MIRE,
    THORNS,
    TRIGGER,
    WATER,
    WEB,
    has_floor,
    is_clear,
    shifted,
)
from sapwood.sim.entities.thing import Thing

if TYPE_CHECKING:
    from sapwood.sim.level import Level

# Speeds are in blocks a tick. Inertia is the share of its speed that a thing keeps from tick to tick.
GROUND_INERTIA, AIR_INERTIA, WATER_INERTIA, LAVA_INERTIA = 0.546, 0.91, 0.8, 0.5
MIRE_INERTIA = 0.4 * GROUND_INERTIA
GROUND_THRUST, LOOSE_THRUST = 0.098, 0.0196
JUMP_SPEED, SWIM_LIFT, BANK_HOP = 0.42, 0.04, 0.3
CLIMB_SPEED, LADDER_SLIDE = 0.2, 0.15
NEGLIGIBLE = 0.003
KNOCKBACK = 0.4
VOID_DEPTH = 64
TRAMPLING_BULK = 0.512
IGNORE_ARMOUR = (
    "on_fire",
    "in_wall",
    "drown",
    "fall",
    "magic",
    "indirect_magic",
    "starve",
    "wither",
    "out_of_world",
)
FIERY = ("in_fire", "campfire", "on_fire", "lava", "hot_floor", "fireball", "unattributed_fireball")
HEALING, HARMING, RESISTANCE, LEAPING, SLOW_GRAVITY = 4, 6, 0.2, 0.1, 0.01
_CUSHIONS = {"hay_block": 0.2, "honey_block": 0.2, "slime_block": 0.0, "powder_snow": 0.0}
_PHASE_OUT = -20  # Breath runs this far below nothing between the hurts of drowning.


class Living(Thing):
    step_height = 0.6
    treads = True

    def __init__(self, level: Level, name: str, at: Vec, width: float, height: float, health: float) -> None:
        super().__init__(level, name, at, width, height)
        self.max_health = self._health = float(health)
        self.eye_height = height * 0.9
        self.yaw = self.pitch = 0.0
        self.air = FULL_AIR
        self.fire_ticks = 0
        self.effects: dict[str, int] = {}
        """The ticks that each effect has left."""
        self._potencies: dict[str, int] = {}
        self.dead = False
        self.fallen = 0.0
        self.resting = False
        """It stands still on the ground, so physics has nothing to do."""
        self.afflicted = True
        """Something may need `endure` even though it touches nothing."""
        self._immune_until = 0
        self._last_blow = 0.0

    @property
    def health(self) -> float:
        return self._health

    @health.setter
    def health(self, health: float) -> None:
        self._health = min(max(float(health), 0.0), self.max_health)
        self.afflicted = True
        self.show()
        self.wake()

    @property
    def eyes(self) -> Vec:
        return self.x, self.y + self.eye_height, self.z

    @property
    def is_prey(self) -> bool:
        """Whether a mob may go for it."""
        return not (self.dead or self.gone)

    @abstractmethod
    def die(self, cause: str, by: Living | None) -> None: ...

    def absorb(self, amount: float, cause: str) -> float:
        """What is left of a blow after armour."""
        if cause in IGNORE_ARMOUR:
            return amount
        points, toughness = self.protection()
        return amount * (1 - min(20, max(points / 5, points - amount / (2 + toughness / 4))) / 25)

    def protection(self) -> tuple[float, float]:
        """Its points of armour, and their toughness."""
        return 0, 0

    def fall_on(self, drop: float) -> None:
        """It has landed. Farmland may turn to dirt under it, and surely does after a block and a half."""
        if drop <= TRAMPLING_FALL or self.width**2 * self.height <= TRAMPLING_BULK:
            return
        level, ground = self.level, (floor(self.x), floor(self.y - 0.2), floor(self.z))
        trampled = level.terrain.name(ground) == "farmland" and level.random.random() < drop - TRAMPLING_FALL
        if trampled and not (self in level.players and level.is_protected(ground)):
            level.set_block(ground, blocks.state("dirt"))
            self.put(self.x, ground[1] + 1.0, self.z)

    def disturb(self) -> None:
        self.resting, self.afflicted = False, True
        super().disturb()

    def teleport(self, to: Vec) -> None:
        self.fallen = 0.0
        super().teleport(to)
        self.feel_for_ground()

    def feel_for_ground(self) -> None:
        """Having been put somewhere, stand on whatever is underfoot."""
        self.on_ground = has_floor(self.level.terrain, self.box, 0.01)
        self.vy = -GRAVITY * AIR_DRAG * self.on_ground

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        """Take a blow, and be knocked away from its `origin`. Says whether it did anything.

        For half a second after one blow, another counts only by how much harder it is.
        """
        now = self.level.clock.tick
        reeling = now < self._immune_until
        excess = amount - self._last_blow if reeling else amount
        if excess <= 0 or self.gone or self._health <= 0:
            return False
        if cause in FIERY and "fire_resistance" in self.effects:
            return False
        self._last_blow = amount
        resisted = 0 if cause in ("starve", "out_of_world", "generic_kill") else self.potency("resistance")
        self.health -= self.absorb(excess, cause) * max(0, 1 - RESISTANCE * resisted)
        if not reeling:
            self._immune_until = now + IMMUNE_TICKS
            self.level.tell(Hurt(self.id, by.id if by else None, cause), self.position)
            if origin:
                self.knock_back(origin, KNOCKBACK)
        if self._health <= 0:
            self._perish(cause, by)
        return True

    def knock_back(self, origin: Vec, strength: float) -> None:
        dx, dz = self.x - origin[0], self.z - origin[2]
        if not dx and not dz:
            dx, dz = self.level.random.random() - 0.5, self.level.random.random() - 0.5
        scale = strength / hypot(dx, dz)
        lift = min(KNOCKBACK, self.vy / 2 + strength) if self.on_ground else self.vy
        self.launch(self.vx / 2 + dx * scale, lift, self.vz / 2 + dz * scale)

    def launch(self, vx: float, vy: float, vz: float) -> None:
        self.vx, self.vy, self.vz = vx, vy, vz
        self.resting = False
        self.wake()

    def ignite(self, ticks: int) -> None:
        self.fire_ticks = max(self.fire_ticks, ticks)
        self.afflicted = True
        self.wake()

    def afflict(self, effect: str, ticks: int, level: int = 1) -> None:
        """A stronger effect takes a weaker one's place, and one as strong may prolong it."""
        if level >= (had := self.potency(effect)):
            self.effects[effect] = max(self.effects[effect], ticks) if level == had else ticks
            self._potencies[effect] = level
        self.afflicted = True
        self.wake()

    def potency(self, effect: str) -> int:
        """The level of an effect; 0 without it."""
        return self._potencies.get(effect, 1) if effect in self.effects else 0

    def take(self, dose: Dose, share: float = 1.0) -> None:
        """Drink a potion, or get a share of one that splashes."""
        if dose.effect == "instant_health":
            self.health += HEALING * 2 ** (dose.level - 1) * share
        elif dose.effect == "instant_damage":
            self.hurt(HARMING * 2 ** (dose.level - 1) * share, "magic")
        else:
            self.afflict(dose.effect, round(dose.ticks * share), dose.level)

    def saves_breath(self) -> bool:
        """Whether this tick under water costs it none."""
        return "water_breathing" in self.effects

    def slew(self, victim: Living) -> None:
        """It has struck someone's last blow."""

    def travel(
        self, dx: float = 0, dz: float = 0, pace: float = 0, *, jump: bool = False, stop: bool = False
    ) -> None:
        """One tick of the game's physics, heading for a point `dx`, `dz` away.

        A `pace` of 1 is a player's walk, and 0 is no effort at all. `stop` slows down to end on the point.
        """
        touching, grounded, start = self.touching, self.on_ground, self.y
        if touching & LIQUID:
            inertia, thrust = WATER_INERTIA if touching & WATER else LAVA_INERTIA, LOOSE_THRUST * min(pace, 1)
            self.vy += SWIM_LIFT * jump
        elif grounded:
            inertia, thrust = MIRE_INERTIA if touching & MIRE else GROUND_INERTIA, GROUND_THRUST * pace
            if jump:
                self.vy = JUMP_SPEED + LEAPING * self.potency("jump_boost")
        else:
            inertia, thrust = AIR_INERTIA, LOOSE_THRUST * pace
        if thrust:
            gap = hypot(dx, dz) or 1.0
            ahead_x, ahead_z = dx / gap, dz / gap
            speed = self.vx * ahead_x + self.vz * ahead_z + thrust
            if stop:
                speed = min(speed, gap * (1.6 - 1.5 * inertia))
            ax, az = ahead_x * speed - self.vx, ahead_z * speed - self.vz
            effort = hypot(ax, az)
            scale = thrust / effort if effort > thrust else 1.0
            self.vx += ax * scale
            self.vz += az * scale
        if touching:
            self._be_held(touching)
        walled = self.move()
        if self.touching & (WATER | LADDER | WEB):
            self.fallen = 0.0
        elif self.y < start:
            self.fallen += start - self.y
        if touching & LIQUID:
            self.vy = self.vy * inertia - (GRAVITY / 16 if touching & WATER else GRAVITY / 4)
            if walled and is_clear(self.level.terrain, self._box_over_bank(dx, dz)):
                self.vy = BANK_HOP
        else:
            climbing = self.touching & LADDER and (jump or walled)
            self.vy = ((CLIMB_SPEED if climbing else self.vy) - GRAVITY) * AIR_DRAG
        self.vx *= 0 if touching & WEB else inertia
        self.vz *= 0 if touching & WEB else inertia
        self.resting = not pace and self.on_ground and abs(self.vx) < NEGLIGIBLE and abs(self.vz) < NEGLIGIBLE
        if self.resting:
            self.vx = self.vz = 0.0
        if self.fallen:
            self._fall()

    def endure(self) -> None:
        """One tick of whatever it is in, and of whatever ails it."""
        if self._health <= 0:
            self._perish("generic_kill", None)
            return
        touching = self.touching
        head = self.level.terrain.state(floor(self.x), floor(self.y + self.eye_height), floor(self.z))
        buried = bool(blocks.FULL[head] and blocks.OPAQUE[head])
        if touching & TRIGGER and self.room:
            for x, y, z, contact in self.room.contacts:
                if contact == TRIGGER:
                    self.level.tread((x, y, z))
        if touching & WATER:
            self.fire_ticks = 0
        elif touching & (LAVA | FIRE):
            self.ignite(300 if touching & LAVA else 160)
        for amount, cause, applies in (
            (4, "lava", touching & LAVA),
            (4, "out_of_world", self.y < self.level.dimension.min_y - VOID_DEPTH),
            (1, "in_fire", touching & FIRE),
            (1, "cactus", touching & THORNS),
            (1, "sweet_berry_bush", touching & BRAMBLE),
            (1, "hot_floor", touching & EMBERS),
            (1, "in_wall", buried),
        ):
            if applies:
                self.hurt(amount, cause)
        if self.fire_ticks:
            self.fire_ticks -= 1
            if self.level.clock.tick % 20 == 0:
                self.hurt(1, "on_fire")
        self.air = self.air - (not self.saves_breath()) if blocks.WATER[head] else min(self.air + 4, FULL_AIR)
        if self.air <= _PHASE_OUT:
            self.air = 0
            self.hurt(2, "drown")
        if self.effects:
            self._feel_effects()
        self.afflicted = bool(buried or self.fire_ticks or self.effects or self.air < FULL_AIR)

    def _feel_effects(self) -> None:
        self.effects = {effect: ticks - 1 for effect, ticks in self.effects.items() if ticks > 1}
        if self._is_due("poison", 25) and self._health > 1:
            self.hurt(1, "magic")
        if self.effects.get("wither", 1) % 40 == 0:
            self.hurt(1, "wither")
        if self._is_due("regeneration", 50) and self._health > 0:
            self.health += 1
        if "slow_falling" in self.effects:
            self.fallen = 0.0
            if self.vy < 0 and not (self.on_ground or self.touching):
                self.vy += (GRAVITY - SLOW_GRAVITY) * AIR_DRAG

    def _is_due(self, effect: str, interval: int) -> bool:
        """Each level halves the interval."""
        return (
            effect in self.effects
            and self.effects[effect] % max(1, interval >> self.potency(effect) - 1) == 0
        )

    def _be_held(self, touching: int) -> None:
        if touching & WEB:
            self.vx, self.vy, self.vz = self.vx / 4, self.vy / 20, self.vz / 4
        elif touching & WATER:
            east, south = current(self.level.terrain, cell(self.position))
            self.vx, self.vz = self.vx + east, self.vz + south
        elif touching & LADDER:
            self.vx = min(max(self.vx, -LADDER_SLIDE), LADDER_SLIDE)
            self.vz = min(max(self.vz, -LADDER_SLIDE), LADDER_SLIDE)
            self.vy = max(self.vy, -LADDER_SLIDE)

    def _box_over_bank(self, dx: float, dz: float) -> blocks.Box:
        """Where it would be after hopping out onto the block that it swims against."""
        scale = 0.05 / (hypot(dx, dz) or 1.0)
        return shifted(self.box, dx * scale, self.step_height + self.vy, dz * scale)

    def _fall(self) -> None:
        if self.y < self.level.dimension.min_y - VOID_DEPTH:
            self.afflicted = True
        if self.on_ground:
            self.fall_on(self.fallen)
            excess, self.fallen = self.fallen - SAFE_FALL - self.potency("jump_boost") - 1e-6, 0.0
            if excess > 0:
                ground = self.level.terrain.name((floor(self.x), floor(self.y - 0.2), floor(self.z)))
                self.hurt(ceil(excess * _CUSHIONS.get(ground, 1.0)), "fall")

    def _perish(self, cause: str, by: Living | None) -> None:
        if not self.dead:
            self.dead = True
            self.level.tell(Died(self.id, self.position), self.position)
            self.die(cause, by)
            if by:
                by.slew(self)
