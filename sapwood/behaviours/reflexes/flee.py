"""When outmatched: run, or get behind blocks and heal."""

from collections import Counter
from contextlib import closing, suppress

from sapwood.behaviours.actions.eat import best_meal, can_heal, eat, larder
from sapwood.behaviours.actions.fight.danger import DEALT_WITH, Danger
from sapwood.behaviours.actions.fight.duel import best_weapon, parry, shoots
from sapwood.behaviours.actions.fight.holding_out import (
    hold_out,
    holds_its_ground,
    lingering_harm,
    must_take_cover,
)
from sapwood.behaviours.actions.fight.stance import stance_of
from sapwood.behaviours.actions.move.legs import STRIDE, Legs
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.shelter import blocks_to_spare, note_hideout, pillar_up, quickest_cover
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.geometry import TICKS_PER_SECOND, shift
from sapwood.game.mobs import MOBS
from sapwood.perception import Threat
from sapwood.trees import Failed, Reflex, Routine, Script

_REPLAN_TICKS = 15
_SPRINT_WITHIN = 6.0
_LONGEST_RUN = 40 * TICKS_PER_SECOND
_LONGEST_REST = 60 * TICKS_PER_SECOND
_PILLAR_HEIGHT, _PILLAR_TICKS = 3, 20  # two blocks up is already out of reach
_UNDER_FIRE_TICKS = 50  # the longest that building is worth while being shot at
_WATCHING = 16.0


class Flee(Reflex):
    """Flees at `health` and below (divided by the agent's courage), and from a fight that it would lose.

    It runs until every mob in sight is `distance` away. Hurt and able to heal, it takes cover instead where
    there is time, and stays until it has `healed`. In the Nether it walls itself in rather than run.
    """

    def __init__(self, *, health: float = 7, distance: float = 18, healed: float = 16) -> None:
        super().__init__("flee", self._outmatched, Routine("run or hide", self._escape), cooldown=10)
        self.why = _odds
        self.health = health
        self.distance = distance
        self.healed = healed

    def _outmatched(self, ctx: Context) -> Threat | None:
        if not ctx.percepts.threats:
            return None
        if holds_its_ground(ctx):
            return ctx.percepts.threats[0] if must_take_cover(ctx) else None
        danger = Danger.of(ctx)
        low = self.health / ctx.mind.courage + lingering_harm(ctx)
        return danger.foes[0] if danger.verdict(low) == "flee" else None

    def _escape(self, ctx: Context) -> Script:
        if holds_its_ground(ctx):
            return (yield from hold_out(ctx))
        danger = Danger.of(ctx)
        stance, may_hide, last_seen = stance_of(ctx), True, ctx.senses.tick
        lie_low = danger.hounded and stance != "retreat"  # running again would only repeat the last time
        pursuers = [foe.entity.id for foe in danger.foes]
        with Legs(ctx) as legs:
            for _ in range(_LONGEST_RUN):
                ctx.percepts.settle(*DEALT_WITH)
                near = [threat for threat in ctx.percepts.around if threat.distance < self.distance]
                if danger.foes or any(threat.visible and threat.entity.id in pursuers for threat in near):
                    last_seen = ctx.senses.tick
                if not near or ctx.senses.tick - last_seen > TICKS_PER_SECOND or stance_of(ctx) != stance:
                    break
                if not legs.moving or legs.age >= _REPLAN_TICKS:
                    if may_hide and (cover := self._cover(ctx, danger.foes, needed=legs.stuck or lie_low)):
                        legs.halt()
                        may_hide = False
                        if (yield from self._hide(ctx, cover, lie_low=lie_low)):
                            break
                        continue
                    if legs.stuck:
                        danger.note_cornered()
                        raise Failed("There is nowhere to run")
                    seen = [
                        threat for threat in near if threat.visible or threat.entity.id in pursuers
                    ] or near
                    hurry = seen[0].distance < _SPRINT_WITHIN or any(_presses(threat) for threat in seen)
                    legs.retreat((threat.entity.position for threat in seen), STRIDE, sprint=hurry)
                legs.step()
                parry(ctx)
                yield None
        return danger.note_flight(pursuers)

    def _cover(self, ctx: Context, foes: list[Threat], *, needed: bool) -> Script | None:
        """A way out of reach that can be built before anything arrives, if one is called for."""
        if not foes or not (
            needed or (ctx.me.health - lingering_harm(ctx) < self.healed - 4 and can_heal(ctx))
        ):
            return None
        spare = min(_UNDER_FIRE_TICKS if shoots(foe.entity) else _arrival(foe) for foe in foes)
        if (cover := quickest_cover(ctx)) and cover[0] <= spare:
            return cover[1]
        feet = standpoint(ctx)
        grounded = all(_stays_down(foe) for foe in foes)
        sky = not any(
            blocks.SOLID[ctx.terrain.state(*shift(feet, dy=up))] for up in range(2, _PILLAR_HEIGHT + 3)
        )
        if grounded and sky and spare >= _PILLAR_TICKS and blocks_to_spare(ctx.inventory) >= _PILLAR_HEIGHT:
            return pillar_up(ctx, feet[1] + _PILLAR_HEIGHT)
        return None

    def _hide(self, ctx: Context, cover: Script, *, lie_low: bool) -> Script[bool]:
        """Take cover and heal; to `lie_low`, also wait for the mobs to go. Says whether the cover held."""
        note_hideout(ctx)
        stance = stance_of(ctx)
        with suppress(Failed), closing(cover):
            for waiting in cover:
                if any(foe.distance < 1.5 for foe in Danger.of(ctx).foes):
                    return False
                yield waiting
            for _ in range(_LONGEST_REST):
                ctx.percepts.settle(*DEALT_WITH)
                healing = ctx.me.health < self.healed and can_heal(ctx)
                watched = lie_low and any(threat.distance < _WATCHING for threat in ctx.percepts.around)
                if not (healing or watched) or stance_of(ctx) != stance:
                    break
                if any(percept.entity for percept in ctx.percepts.new if percept.kind == "damage"):
                    return False
                if food := best_meal(larder(ctx.inventory), ctx.me):
                    yield from eat(ctx, food)
                yield None
            return True
        return False


def _odds(ctx: Context) -> str:
    foes = Counter(foe.entity.label or foe.entity.name for foe in Danger.of(ctx).foes)
    against = ", ".join(f"{count} {name}" for name, count in foes.items())
    if stance_of(ctx) == "retreat":
        return f"it is to retreat, and faces {against}"
    armed = "armed" if best_weapon(ctx.inventory) else "unarmed"
    return f"health {ctx.me.health:.0f}, {armed}, against {against}"


def _stays_down(foe: Threat) -> bool:
    """Whether the top of a pillar is safe from it."""
    mob = MOBS.get(foe.entity.name)
    walks = mob is not None and mob.moves in ("walks", "swims") and mob.name != "creeper"
    return walks and not (shoots(foe.entity) or foe.entity.size)


def _presses(threat: Threat) -> bool:
    """Whether walking is too slow an answer to it."""
    return threat.entity.name not in ("zombie", "zombie_villager", "husk", "creeper") or threat.entity.baby


def _arrival(foe: Threat) -> float:
    """In how many ticks it can be within arm's length."""
    mob = MOBS.get(foe.entity.name)
    speed = mob.blocks_per_second * (1.5 if foe.entity.baby else 1) if mob and mob.speed else 5.0
    return max(foe.distance - 1.5, 0) / speed * TICKS_PER_SECOND
