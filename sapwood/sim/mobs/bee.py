"""The bee: it carries nectar to its nest by day, and stings whoever takes the honey without smoke."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game import bees, blocks, mobs
from sapwood.game.geometry import Pos, Vec, beside, centre, standing_in
from sapwood.game.placement.support import side
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.flier import Flier

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

FLYING_SPEED, ANGRY_PACE = 0.1, 2.0
SEARCHING_TICKS, POLLINATING_TICKS = 400, 400
TICKS_INDOORS = {True: 2_400, False: 600}
"""With nectar, and without."""
HOMING_RANGE, ALARM_RANGE = 20, 8
POISON_TICKS = {"normal": 200, "hard": 360}
DYING_TICKS = 1_200


class Bee(Flier, plays="bee"):
    """It flies straight, and is taken to arrive when it should, even if something is in the way."""

    rallies = True
    strike_reach = 0.4
    home: Pos | None = None
    _has_nectar = _has_stung = _is_homing = False

    def __init__(self, level: Level, species: mobs.Species, at: Vec) -> None:
        super().__init__(level, species, at)
        self.speed = FLYING_SPEED
        self._busy_until = level.clock.tick + level.random.randint(1, SEARCHING_TICKS)

    def idle(self, now: int, gap: float) -> int:
        if now >= self._busy_until and not self._has_stung:
            self._busy_until = now + self._go_on()
        return max(self._busy_until - now, 20)

    def engage(self, target: Living, gap: float, now: int) -> int:
        if self.can_strike(target):
            self.strike(target, now)
        else:
            self.fly_to((target.x, target.y + target.height / 2, target.z), ANGRY_PACE)
        return 3

    def wants(self, prey: Living) -> bool:
        return not self._has_stung

    def after_hit(self, target: Living) -> None:
        if ticks := POISON_TICKS.get(self.level.difficulty):
            target.afflict("poison", ticks)
        self._has_stung = True
        self.level.clock.after(DYING_TICKS, self._expire)

    def _expire(self) -> None:
        if not self.gone:
            self.die("generic", None)

    def _go_on(self) -> int:
        """Begin the next part of its round, and say how long that takes."""
        terrain = self.level.terrain
        if self.home is None or terrain.name(self.home) not in bees.NESTS:
            self.home, self._is_homing = (
                next(terrain.find(bees.NESTS, self.position, HOMING_RANGE), None),
                False,
            )
        if self.home is None:
            self.stroll()
            return SEARCHING_TICKS
        if self._is_homing:
            self.remove()
            _Stay(self.level, self.home, self._has_nectar)
            return 1
        if not self._has_nectar and (blossom := bees.nearest_blossom(terrain, self.home)):
            self._has_nectar = True
            return self._fly(centre(blossom)) + POLLINATING_TICKS
        self._is_homing = True
        return self._fly(_porch(self.level, self.home))

    def _fly(self, point: Vec) -> int:
        self.fly_to(point)
        return int(dist(point, self.position) / self.speed)


class _Stay:
    """A bee's time in its nest, which lasts until morning. Its nectar turns to honey as it leaves."""

    def __init__(self, level: Level, nest: Pos, has_nectar: bool) -> None:
        self._level, self._nest, self._has_nectar = level, nest, has_nectar
        level.nests.setdefault(nest, []).append(self.end)
        level.clock.after(TICKS_INDOORS[has_nectar], self._wake)

    def end(self) -> None:
        self._level.nests[self._nest].remove(self.end)
        Bee(self._level, mobs.MOBS["bee"], _porch(self._level, self._nest)).home = self._nest

    def _wake(self) -> None:
        level = self._level
        if self.end not in level.nests[self._nest]:
            return None
        if level.clock.night:
            return level.clock.after(TICKS_INDOORS[False], self._wake)
        state = level.terrain.state(*self._nest)
        if self._has_nectar and blocks.name_of(state) in bees.NESTS:
            honey = min(bees.honey_in(state) + 1, bees.FULL_OF_HONEY)
            level.set_block(self._nest, blocks.with_properties(state, honey_level=honey))
        return self.end()


def take_honey(player: Avatar, hand: int, pos: Pos) -> bool:
    """Use shears or a bottle on a block, and say whether that was a full nest."""
    level, item, state = player.level, player.pack.item_in(hand), player.level.terrain.state(*pos)
    if item not in ("shears", "glass_bottle") or bees.honey_in(state) < bees.FULL_OF_HONEY:
        return False
    level.set_block(pos, blocks.with_properties(state, honey_level=0))
    if item == "shears":
        scatter(level, Stack("honeycomb", bees.COMBS), _porch(level, pos))
        player.pack.wear_out(hand, 1)
    else:
        player.trade(hand, "honey_bottle")
    if not bees.is_smoked(level.terrain, pos):
        for come_out in list(level.nests.get(pos, ())):
            come_out()
        for bee in level.sectors.around(centre(pos), ALARM_RANGE):
            if isinstance(bee, Bee) and player.is_prey:
                bee.anger(player)
    return True


def _porch(level: Level, nest: Pos) -> Vec:
    state = level.terrain.state(*nest)
    return standing_in(beside(nest, side(state)) if blocks.name_of(state) in bees.NESTS else nest)
