"""Killing one mob: with the best weapon, at full strength, from the edge of the arm's reach."""

import math
from functools import lru_cache

from sapwood.behaviours.actions.fight.archery import is_better_shot, shoot_at, spare_arrows
from sapwood.behaviours.actions.fight.shield import Fencing, has_shield
from sapwood.behaviours.actions.move.legs import STRIDE, Legs
from sapwood.behaviours.actions.search import is_livestock
from sapwood.behaviours.conduct import TOWNSFOLK
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Entity, Handle, Inventory
from sapwood.bridge.commands import Attack, Equip, Look, Use
from sapwood.bridge.events import Died, Hurt
from sapwood.game.blocks import TIERS
from sapwood.game.digging import tool_kind
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import TICKS_PER_SECOND, Vec, eyes
from sapwood.game.items import FIST_ATTACK_SPEED, FIST_DAMAGE, ITEMS
from sapwood.game.mobs import MOBS, extent
from sapwood.game.routing import Near
from sapwood.game.routing.brinks import ground_under
from sapwood.game.sight import can_reach_entity
from sapwood.game.tools import weapons
from sapwood.game.vitals import IMMUNE_TICKS
from sapwood.trees import Failed, Script

PICKED_A_FIGHT = "picked a fight"
"""The blackboard's key for the last tick of a fight with a hostile mob that the agent sought out."""

_MISSILE_WEAPONS = "bow", "crossbow", "trident"
_TOUCHY = "enderman", "piglin", "zombified_piglin"
_LAST_SWING = "last swing"
_PATIENCE = 8 * TICKS_PER_SECOND
_CROWDED = 2.4  # a zombie hits from about 1.4 blocks, and a player from about 3.3
_CREEPER_ROOM = 4.5
_AMBUSH_RANGE, _AMBUSH_TICKS = 5.0, 25
_SWEEP, _HARD_PRESSED = 3.0, 12
_REPLAN_TICKS, _AIMING_TICKS = 8, 4
_WALKING_EFFORT, _DIGGING_EFFORT = 600, 2500


@lru_cache(maxsize=256)
def blow(weapon: str | None) -> tuple[float, int]:
    """The damage of a full-strength hit, and the ticks between two."""
    item = ITEMS.get(weapon or "")
    damage, speed = (item.damage, item.attack_speed) if item else (FIST_DAMAGE, FIST_ATTACK_SPEED)
    return damage, max(math.ceil(TICKS_PER_SECOND / speed), IMMUNE_TICKS)


def best_weapon(inventory: Inventory, *, sword: bool = True) -> str | None:
    """What deals the most damage a second, or None if nothing beats a fist."""
    carried = [stack.item for stack in weapons(inventory.slots)] if inventory.special else inventory.counts
    return _best_weapon_of(tuple(carried if sword else (n for n in carried if not n.endswith("_sword"))))


@lru_cache(maxsize=256)
def _best_weapon_of(carried: tuple[str, ...]) -> str | None:
    def worth(name: str | None) -> float:
        damage, ticks = blow(name)
        # Hitting wears a pickaxe twice as fast as digging, and a good one may be all that can mine an ore.
        precious = name is not None and ITEMS[name].tool == "pickaxe" and ITEMS[name].tier >= TIERS["iron"]
        return damage / ticks * (0.55 if precious else 1)

    arms = (name for name in carried if name in ITEMS and ITEMS[name].damage > FIST_DAMAGE)
    return max((None, *arms), key=worth)


def can_hit(ctx: Context, entity: Entity) -> bool:
    width, height = extent(entity.name, entity.size, entity.baby)
    return can_reach_entity(ctx.terrain, eyes(ctx.me.position), entity.position, width, height)


def shoots(entity: Entity) -> bool:
    return entity.name in MOBS and (MOBS[entity.name].ranged or entity.held in _MISSILE_WEAPONS)


def recovered(ctx: Context) -> bool:
    """Whether a hit now would land at full strength."""
    held = ctx.inventory.equipment.hand
    return bool(
        ctx.senses.tick - ctx.blackboard.get(_LAST_SWING, -math.inf) >= blow(held.item if held else None)[1]
    )


def parry(ctx: Context) -> bool:
    """Hit the nearest threat in reach, if the arm is ready, to knock it back. Says whether it did."""
    if entity := recovered(ctx) and _nearest_in_reach(ctx):
        _strike(ctx, entity)
    return bool(entity)


def _nearest_in_reach(ctx: Context) -> Entity | None:
    for threat in ctx.percepts.threats:
        if threat.distance > _AMBUSH_RANGE:
            break
        entity = threat.entity
        if entity.kind != "player" and ctx.conduct.may_attack(entity) and can_hit(ctx, entity):
            return entity
    return None


def fight(ctx: Context, entity_id: int, *, sought: bool = True, with_a_bow: bool = False) -> Script:
    """Kill an entity. Fails if it may not be attacked, gets away, or cannot be reached.

    A fight that is `sought` counts as an order to stand, so the agent flees from it only at low health.
    It shoots what is better shot and what it cannot get to, and anything at all if `with_a_bow`.
    """
    target = ctx.senses.entity(entity_id)
    if target is None:
        raise Failed("I lost sight of it")
    name = target.label or f"the {spoken(target.name)}"
    if not ctx.conduct.may_attack(target):
        raise Impossible(f"I am not allowed to attack {name}")
    nearest, deadline = math.inf, 0
    with Legs(ctx) as legs:
        duel = _Duel(ctx, legs)
        try:
            while not _slain(ctx, entity_id):
                target, tick = ctx.senses.entity(entity_id), ctx.senses.tick
                if target is None:
                    raise Failed(f"I lost sight of {name}")
                distance = math.dist(ctx.me.position, target.position)
                if distance < nearest - 1 or _wounded(ctx, entity_id):
                    nearest, deadline = distance, tick + _PATIENCE
                shooting = duel.shoot(target, at_any_range=with_a_bow or duel.thwarted)
                if tick > deadline or (duel.thwarted and not shooting):
                    raise Failed(f"I cannot get at {name}")
                if sought and target.kind == "hostile":
                    ctx.blackboard[PICKED_A_FIGHT] = tick
                if not shooting:
                    duel.move(target, distance, may_dig=_is_worth_a_scramble(ctx, target, sought))
                    duel.hit(target)
                yield None
        finally:
            duel.lower_shield()
            duel.lower_bow()


def _is_worth_a_scramble(ctx: Context, target: Entity, sought: bool) -> bool:
    """Whether to dig and build a way to it. In the Nether, whoever is shot off a pillar does not get up."""
    return sought and not shoots(target) if ctx.senses.dimension == NETHER else sought or shoots(target)


def _is_better_blocked(ctx: Context, target: Entity) -> bool:
    """Backing away is no use against what is faster, and in the Nether it leads over an edge."""
    return has_shield(ctx) and (target.name == "enderman" or ctx.senses.dimension == NETHER)


def _is_spared(other: Entity, target: Entity) -> bool:
    """Whether a bystander is a pet, is one of a village's own, or would turn on whoever grazed it."""
    is_touchy = other.name in _TOUCHY and not other.angry
    return other.tamed or (other.id != target.id and (is_touchy or other.name in TOWNSFOLK))


def _slain(ctx: Context, entity_id: int) -> bool:
    return any(isinstance(event, Died) and event.entity == entity_id for event in ctx.senses.events)


def _wounded(ctx: Context, entity_id: int) -> bool:
    return any(isinstance(event, Hurt) and event.entity == entity_id for event in ctx.senses.events)


def _strike(ctx: Context, entity: Entity) -> None:
    ctx.start(Attack(entity.id))
    ctx.blackboard[_LAST_SWING] = ctx.senses.tick


class _Duel:
    """What the legs and the hands do in each tick of a fight."""

    def __init__(self, ctx: Context, legs: Legs) -> None:
        self.thwarted = False
        self._ctx, self._legs = ctx, legs
        self._among_bystanders = False
        self._quarry_was: Vec | None = None  # None unless the legs are chasing
        self._digging = self._stood_back = False
        self._waited = 0
        self._fencing = Fencing(ctx)
        self._shield: Handle | None = None
        self._equipping: Handle | None = None
        self._shot: Script[object] | None = None

    def shoot(self, target: Entity, *, at_any_range: bool) -> bool:
        """Go on with the bow for a tick if that is best, and say whether it is."""
        ctx = self._ctx
        if self._shot is None and not self.thwarted and ctx.senses.tick % _AIMING_TICKS:
            return False
        if not is_better_shot(ctx, target, at_any_range=at_any_range):
            self.lower_bow()
            return self.thwarted and self._stand_back(target)
        self._legs.halt()
        self.lower_shield()
        if self._shot is None or next(self._shot, self) is self:
            self._shot = shoot_at(ctx, target.id)
        return True

    def _stand_back(self, target: Entity) -> bool:
        """What is on a ledge cannot be seen from under it. Says whether the legs are on their way."""
        if not self._stood_back and spare_arrows(self._ctx):
            self._stood_back = True
            self._legs.retreat([target.position], STRIDE, sprint=False)
        self._legs.step()
        return self._stood_back and self._legs.moving

    def lower_bow(self) -> None:
        if self._shot is not None:
            self._shot.close()
            self._shot = None

    def move(self, target: Entity, distance: float, *, may_dig: bool) -> None:
        ctx, legs = self._ctx, self._legs
        brawlers = [threat for threat in ctx.percepts.threats if not shoots(threat.entity)]
        charges = any(threat.entity.id == target.id for threat in brawlers)
        is_beset = any(t.distance < _CROWDED and t.visible and not t.entity.size for t in brawlers)
        if _is_better_blocked(ctx, target) and (is_beset or (charges and can_hit(ctx, target))):
            self._waited = 0
            legs.halt()
        elif any(t.distance < (_CREEPER_ROOM if self._defusing(t.entity) else _CROWDED) for t in brawlers):
            if self._quarry_was or not (legs.moving or legs.stuck) or legs.age > _REPLAN_TICKS:
                self._quarry_was = None
                legs.retreat((threat.entity.position for threat in brawlers), 3, sprint=False)
        elif can_hit(ctx, target) and (charges or distance < _CROWDED or target.name == "blaze"):
            self._waited = 0
            if self._quarry_was:
                legs.halt()
        elif charges and distance < _AMBUSH_RANGE and self._waited < _AMBUSH_TICKS:
            # It is coming anyway, and whoever stands still gets the first hit.
            self._waited += 1
            legs.halt()
        else:
            self._chase(target, sprint=not charges, may_dig=may_dig)
        legs.step()

    def hit(self, target: Entity) -> None:
        ctx = self._ctx
        self._fencing.watch()
        if self._equipping in ctx.motor.running:
            return
        if (equip := self._missing_gear(target)) is not None:
            self._equipping = ctx.start(equip)
            if equip.slot == "hand":  # changing what is held restarts the cooldown
                ctx.blackboard[_LAST_SWING] = ctx.senses.tick
        elif recovered(ctx) and (struck := self._open_to_a_blow(target)):
            _strike(ctx, struck)
            self._shield = None
        elif self._legs.moving or not ctx.percepts.threats:
            self.lower_shield()  # it slows its bearer to a crawl
        elif has_shield(ctx) and ctx.blackboard.get(_LAST_SWING) != ctx.senses.tick - 1:
            if self._shield is None or ctx.senses.tick % _AIMING_TICKS == 0:
                ctx.start(Look(self._fencing.front(ctx.percepts.threats)))
            self._shield = self._shield or ctx.start(Use(offhand=True, hold=True))

    def lower_shield(self) -> None:
        if self._shield is not None:
            self._ctx.cancel(self._shield)
            self._shield = None

    def _open_to_a_blow(self, target: Entity) -> Entity | None:
        ctx = self._ctx
        struck = _nearest_in_reach(ctx) or (target if can_hit(ctx, target) else None)
        if struck is None or self._legs.moving or not _is_better_blocked(ctx, target):
            return struck
        # A magma cube hurts whatever it touches, so there is no blow to wait for.
        brawlers = [t for t in ctx.percepts.threats if not (shoots(t.entity) or t.entity.size)]
        return struck if self._fencing.has_an_opening(brawlers, struck) else None

    def _defusing(self, entity: Entity) -> bool:
        return entity.name == "creeper" and not recovered(self._ctx)

    def _may_use_a_sword(self, target: Entity) -> bool:
        """Its sweep would wound someone's herd or pet, or make a new enemy. The body's life matters more.

        A silverfish that lives through a blow calls others out of the walls, and an axe kills it in one.
        """
        ctx = self._ctx
        if target.name == "silverfish":
            return blow(best_weapon(ctx.inventory, sword=False))[0] < MOBS[target.name].health
        self._among_bystanders = self._among_bystanders or any(
            math.dist(other.position, target.position) < _SWEEP
            and (_is_spared(other, target) or is_livestock(ctx, other))
            for other in ctx.senses.entities
        )
        return not self._among_bystanders or (target.kind != "animal" and ctx.me.health <= _HARD_PRESSED)

    def _missing_gear(self, target: Entity) -> Equip | None:
        inventory = self._ctx.inventory
        if self._digging and self._legs.moving:
            return None  # the hands hold a tool or a block for the way
        hand, offhand = inventory.equipment.hand, inventory.equipment.offhand
        sword = self._may_use_a_sword(target)
        weapon = best_weapon(inventory, sword=sword)
        if weapon and (hand is None or hand.item != weapon or (hand.special and weapon in inventory.plain)):
            return Equip(weapon)
        if not weapon and hand and (hand.special or not sword) and tool_kind(hand) and inventory.free:
            return Equip(None)
        if offhand is None and "shield" in inventory:
            return Equip("shield", "offhand")
        return None

    def _chase(self, target: Entity, *, sprint: bool, may_dig: bool) -> None:
        legs, was = self._legs, self._quarry_was
        if was and legs.stuck:
            self.thwarted = self._digging or not may_dig
            self._digging = True
        elif was and legs.moving:
            strayed = math.dist(was, target.position)
            if legs.age < _REPLAN_TICKS or strayed < max(1, math.dist(was, self._ctx.me.position) / 4):
                return
        self._quarry_was = target.position
        goal = Near(
            ground_under(self._ctx.terrain, target.position) if target.name == "blaze" else target.position,
            1.5,
        )
        legs.go(
            goal,
            sprint=sprint,
            alter=self._digging,
            effort=_DIGGING_EFFORT if self._digging else _WALKING_EFFORT,
        )
