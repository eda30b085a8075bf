"""Hitting."""

from sapwood.bridge.commands import Attack, Failure
from sapwood.bridge.refusals import Refusal
from sapwood.game.digging import hit_wear
from sapwood.game.enchantments import bonus
from sapwood.game.geometry import ENTITY_REACH, TICKS_PER_SECOND
from sapwood.game.items import FIST_ATTACK_SPEED, FIST_DAMAGE, ITEMS
from sapwood.game.stacks import level_of
from sapwood.sim.entities.boat import Boat
from sapwood.sim.entities.collision import overlap
from sapwood.sim.entities.living import Living
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import reach_entity

CRITICAL = 1.5
WEAKNESS, STRENGTH = 4, 3
FIRE_ASPECT_TICKS = 80
SWEEP_DAMAGE = 1
SPRINT_KNOCKBACK = 0.5
_CHARGED = 0.9


def attack(player: Avatar, command: Attack) -> None:
    target = None if command.target is None else reach_entity(player, command.target)
    weapon, now = ITEMS.get(player.pack.held or ""), player.level.clock.tick
    damage, speed = (weapon.damage, weapon.attack_speed) if weapon else (FIST_DAMAGE, FIST_ATTACK_SPEED)
    charge = min((now - player.struck_at + 0.5) * speed / TICKS_PER_SECOND, 1.0)
    player.struck_at = now
    player.swing_arm()
    if target is None:
        return
    damage += STRENGTH * player.potency("strength") - WEAKNESS * player.potency("weakness")
    damage = max(0, damage) * (0.2 + 0.8 * charge**2)
    if isinstance(target, Boat):
        target.strike(damage)
        return
    held = None if player.pack.held in ("bow", "enchanted_book") else player.pack.in_hand
    edge = bonus(held, "damage", target.name) * charge
    if charge > _CHARGED and player.fallen > 0 and not player.sprinting:
        damage *= CRITICAL
    if not target.hurt(damage + edge, "player_attack", player, player.position):
        raise Refusal(Failure.REFUSED, f"the blow did {target.name} no harm")
    player.quarrel = target
    if shoves := bonus(held, "knockback") + (charge > _CHARGED and player.sprinting):
        target.knock_back(player.position, SPRINT_KNOCKBACK * shoves)
    if fire := level_of(held, "fire_aspect"):
        target.ignite(FIRE_ASPECT_TICKS * fire)
    if charge > _CHARGED and player.on_ground and not player.sprinting and weapon and weapon.tool == "sword":
        sweeping = level_of(held, "sweeping_edge")
        _sweep(player, target, SWEEP_DAMAGE + damage * sweeping / (sweeping + 1))
    player.pack.wear_out(player.pack.selected, hit_wear(player.pack.held))
    player.hunger.exhaust(0.1)


def _sweep(player: Avatar, target: Living, damage: float) -> None:
    """A sword's full swing also nicks whoever stands beside its target, friend or foe."""
    west, low, north, east, high, south = target.box
    arc = west - 1, low - 0.25, north - 1, east + 1, high + 0.25, south + 1
    for thing in player.level.sectors.around(player.position, ENTITY_REACH):
        bystander = thing is not player and thing is not target and player.distance(thing) < ENTITY_REACH
        if bystander and isinstance(thing, Living) and overlap(thing.box, arc):
            thing.hurt(damage, "player_attack", player, player.position)
