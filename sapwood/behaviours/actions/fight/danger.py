"""One judgement of the threats, shared by the reflexes so that they never disagree."""

import math
from typing import Literal, Self

from sapwood.behaviours.actions.fight.duel import best_weapon, blow, can_hit, shoots
from sapwood.behaviours.actions.fight.stance import stance_of
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity, Inventory
from sapwood.game.difficulty import scaled
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, feet_cell
from sapwood.game.items import ITEMS
from sapwood.game.mobs import MOBS, Species
from sapwood.game.piglins import is_in_gold
from sapwood.game.routing import Means, Near, Search
from sapwood.game.routing.ground import FLOOR, OPEN, kind_of
from sapwood.game.stacks import item_of
from sapwood.game.terrain import Terrain
from sapwood.perception import Threat

DEALT_WITH = ("threat", "damage", "low_health", "sound")

Verdict = Literal["fight", "flee"]

# A threat begins to matter at the first distance, and ceases to at the second.
_MELEE_RANGE = 8.0, 12.0
_SHOOTING_RANGE = 13.0, 17.0
_TOUCHING, _CLIMBING = 2.0, 3.0
_PATH_EFFORT, _PATH_TICKS = 100, 30
_MEMORY_TICKS = 60 * TICKS_PER_SECOND
_LATELY = 120 * TICKS_PER_SECOND
_ESCAPES = 2  # from one mob, after which it is clear that running does not shake it off
_RESERVE = 3  # the health that a fight should leave
_BULLIED_HEALTH = 10
_OUTRUNS_US = 3.5  # blocks a second; a player walks 4.3 on the level, and less over rough ground

# Hits a second that a mob lands on a player who keeps their distance: when it is the target, and before.
_MELEE_HITS = 0.1, 0.25
_SHOTS = 0.25, 0.3


class Danger:
    """Which threats matter (`foes`), and whether to fight them. Get an agent's with `Danger.of(ctx)`."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._tick = -1
        self._foes: list[Threat] = []
        self._paths: dict[int, tuple[int, float, bool]] = {}
        self._escapes: dict[int, tuple[int, int]] = {}
        self._out_of_reach: dict[int, tuple[int, float]] = {}
        self._cornered_until = 0
        self._met: dict[int, int] = {}

    @classmethod
    def of(cls, ctx: Context) -> Self:
        danger: Self = ctx.blackboard.get("danger") or ctx.blackboard.setdefault("danger", cls(ctx))
        return danger

    @property
    def foes(self) -> list[Threat]:
        """The threats that can get at the body soon, nearest first."""
        ctx = self._ctx
        if self._tick != ctx.senses.tick:
            engaged = [foe.entity.id for foe in self._foes]
            self._tick = ctx.senses.tick
            self._foes = [t for t in ctx.percepts.threats if self._matters(t, t.entity.id in engaged)]
            if any(foe.entity.id not in self._met for foe in self._foes):
                self._met = {mob: tick for mob, tick in self._met.items() if tick > self._tick - _LATELY}
            self._met.update((foe.entity.id, self._tick) for foe in self._foes)
        return self._foes

    @property
    def scares(self) -> int:
        """How many foes it has met lately, and how often it has run from them."""
        tick = self._ctx.senses.tick
        met = [mob for mob, last in self._met.items() if last > tick - _LATELY]
        return len(met) + sum(self._escapes.get(mob, (0, 0))[0] for mob in met)

    @property
    def hounded(self) -> bool:
        """Whether running has failed to shake off any of the foes, or work keeps leading back to them."""
        records = [self._escapes.get(foe.entity.id, (0, 0)) for foe in self.foes]
        return bool(records) and all(times >= _ESCAPES and until > self._tick for times, until in records)

    @property
    def targets(self) -> list[Threat]:
        """The foes that may be attacked and have not proved out of reach."""
        may_attack = self._ctx.conduct.may_attack
        return [foe for foe in self.foes if may_attack(foe.entity) and not self._eludes(foe)]

    @property
    def cornered(self) -> bool:
        return self._ctx.senses.tick < self._cornered_until

    def verdict(self, low_health: float) -> Verdict | None:
        """What to do about the foes, for an agent that flees at `low_health` and below."""
        ctx, foes = self._ctx, self.foes
        if not foes:
            return None
        if self.cornered:
            return "fight"
        stance, health = stance_of(ctx), ctx.me.health
        harshness = max(scaled(1, ctx.senses.difficulty), 1)
        tactics = {_species(foe.entity).tactic for foe in foes}
        if stance == "retreat" or not self.targets or ("avoid" in tactics and stance != "fight"):
            return "flee"
        if self.hounded and health > harshness * (_RESERVE + sum(_least_harm(foe.entity) for foe in foes)):
            return "fight"
        if health <= low_health * harshness:
            return "flee"
        if stance == "fight" or tactics == {"stand"}:
            return "fight"
        if best_weapon(ctx.inventory) is None and not all(_outruns_us(foe.entity) for foe in foes):
            return "flee"
        affordable = (health - _RESERVE) * ctx.mind.courage
        return "fight" if harshness * expected_damage(foes, ctx.inventory) < affordable else "flee"

    def note_flight(self, pursuers: list[int]) -> None:
        """Count one more escape from each of some mobs."""
        tick = self._ctx.senses.tick
        self._escapes = {mob: record for mob, record in self._escapes.items() if record[1] > tick}
        for mob in pursuers:
            times, _ = self._escapes.get(mob, (0, 0))
            self._escapes[mob] = times + 1, tick + _MEMORY_TICKS

    def note_cornered(self) -> None:
        self._cornered_until = self._ctx.senses.tick + 3 * TICKS_PER_SECOND

    def note_out_of_reach(self, entity_id: int) -> None:
        ctx, tick = self._ctx, self._ctx.senses.tick
        self._out_of_reach = {mob: record for mob, record in self._out_of_reach.items() if record[0] > tick}
        if entity := ctx.senses.entity(entity_id):
            self._out_of_reach[entity_id] = (
                tick + _MEMORY_TICKS // 4,
                math.dist(ctx.me.position, entity.position),
            )

    def _eludes(self, threat: Threat) -> bool:
        """Whether it has lately proved out of reach, and has come no nearer since."""
        until, distance = self._out_of_reach.get(threat.entity.id, (0, 0.0))
        return (
            until > self._tick and threat.distance > distance - 1.5 and not can_hit(self._ctx, threat.entity)
        )

    def _matters(self, threat: Threat, engaged: bool) -> bool:
        ctx, entity = self._ctx, threat.entity
        species = _species(entity)
        if species.tactic == "leave" or (entity.size and not species.damage):
            return False
        if shoots(entity):
            return threat.visible and threat.distance <= _SHOOTING_RANGE[engaged or threat.provoked]
        if threat.distance > _MELEE_RANGE[engaged]:
            return False
        if entity.kind == "player":
            return ctx.conduct.attack_players or ctx.me.health <= _BULLIED_HEALTH
        if threat.provoked:
            if threat.visible and threat.distance < _TOUCHING:
                return True
        elif self._placid(entity) or self._eludes(threat):
            return False
        return self._can_come(threat)

    def _placid(self, entity: Entity) -> bool:
        """Spiders start no fights by day, drowned none on land by day, and piglins none with one in gold."""
        ctx = self._ctx
        if entity.name == "piglin":
            return is_in_gold(map(item_of, ctx.inventory.equipment.armour))
        if entity.name == "drowned":
            return not (ctx.senses.night or ctx.me.in_water or entity.angry)
        if not entity.name.endswith("spider") or entity.angry or ctx.senses.night:
            return False
        x, y, z = feet_cell(entity.position)
        return (ctx.terrain.surface(x, z) or y) < y

    def _can_come(self, threat: Threat) -> bool:
        """Whether a mob has a way to the body. The answer is kept until it is stale or the mob is nearer."""
        entity = threat.entity
        species = _species(entity)
        climbing = species.moves == "climbs" and threat.distance < _CLIMBING
        if climbing or species.moves == "flies" or not species.speed:
            return threat.visible  # it needs no path
        until, distance, answer = self._paths.get(entity.id, (0, 0.0, False))
        if until <= self._tick or (not answer and threat.distance < distance - 1):
            answer = self._has_path(entity)
            self._paths = {mob: path for mob, path in self._paths.items() if path[0] > self._tick}
            self._paths[entity.id] = self._tick + _PATH_TICKS, threat.distance, answer
        return answer

    def _has_path(self, entity: Entity) -> bool:
        terrain = self._ctx.terrain
        start, goal = feet_cell(entity.position), Near(self._ctx.me.position, 1.5)
        if _level_walk(terrain, start, feet_cell(goal.point)):
            return True
        search = Search(
            terrain, start, goal, Means(opens=False, treads=True, tramples=True), effort=_PATH_EFFORT
        )
        search.advance()
        return search.route is not None and search.route.complete


def armour_points(inventory: Inventory) -> int:
    return sum(
        ITEMS[piece.item].armour for piece in inventory.equipment.armour if piece and piece.item in ITEMS
    )


def expected_damage(foes: list[Threat], inventory: Inventory) -> float:
    """A rough price, in health on normal difficulty, of killing the foes one after another."""
    damage, ticks = blow(best_weapon(inventory))
    elapsed = price = 0.0
    for foe in foes:
        mob = _species(foe.entity)
        armour = mob.armour + sum(ITEMS[piece].armour for piece in foe.entity.worn if piece in ITEMS)
        blows = (foe.entity.health or mob.health) / (damage * (1 - max(armour - damage / 2, 0) / 25))
        killing = math.ceil(blows) * ticks / TICKS_PER_SECOND
        if shoots(foe.entity):
            killing += 1 + foe.distance / 4  # it backs away, and arrows must be dodged
        as_target, meanwhile = _SHOTS if shoots(foe.entity) else _MELEE_HITS
        harm = 6 if mob.name == "creeper" else mob.blow(foe.entity.held)  # a blast is for dodging
        price += harm * (killing * as_target + elapsed * meanwhile)
        elapsed += killing
    return price * (1 - armour_points(inventory) / 30)


def _level_walk(terrain: Terrain, start: Pos, end: Pos) -> bool:
    """Whether flat, open ground lies straight between two cells, which spares a search."""
    x, y, z = start
    while y == end[1] and (x, z) != end[::2]:
        if abs(end[0] - x) > abs(end[2] - z):
            x += 1 if end[0] > x else -1
        else:
            z += 1 if end[2] > z else -1
        if [kind_of(terrain.state(x, y + up, z)) for up in (-1, 0, 1)] != [FLOOR, OPEN, OPEN]:
            return False
    return y == end[1]


def _species(entity: Entity) -> Species:
    """A player, or a mob that is newer than the table, is taken for a zombie."""
    return MOBS.get(entity.name, MOBS["zombie"]).sized(entity.size)


def _least_harm(entity: Entity) -> float:
    """What even a fight that goes well may cost."""
    return 9 if shoots(entity) else 2


def _outruns_us(entity: Entity) -> bool:
    mob = MOBS.get(entity.name)
    return mob is not None and not shoots(entity) and (entity.baby or mob.blocks_per_second > _OUTRUNS_US)
