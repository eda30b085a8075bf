"""Getting clear of a creeper before it goes off."""

from sapwood.behaviours.actions.fight.danger import DEALT_WITH
from sapwood.behaviours.actions.fight.duel import parry
from sapwood.behaviours.actions.fight.shield import block_with_shield, has_shield
from sapwood.behaviours.actions.move.legs import Legs
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.perception import Threat
from sapwood.trees import Failed, Reflex, Routine, Script

_LIGHTS_WITHIN = 2.8  # in the game, 3; the margin leaves room to hit one from the edge of reach
_LONGEST = 5 * TICKS_PER_SECOND
_REPLAN_TICKS = 12
_FUSE, _LAST_CHANCE = 30, 18  # ticks
_DEADLY = 3.5


class DodgeCreeper(Reflex):
    """Sprints from a creeper that hisses or is about to, until it is `distance` away, in any stance.

    If it is still close as the fuse runs out, it raises its shield.
    """

    def __init__(self, *, distance: float = 7.5) -> None:
        super().__init__("dodge creeper", self._hissing, Routine("get clear", self._get_clear), cooldown=10)
        self.distance = distance

    def _hissing(self, ctx: Context) -> Threat | None:
        for threat in ctx.percepts.threats:
            if threat.distance >= self.distance:
                break
            creeper = threat.entity
            if creeper.primed or (creeper.name == "creeper" and threat.distance < _LIGHTS_WITHIN):
                return threat
        return None

    def _get_clear(self, ctx: Context) -> Script:
        """A fuse burns back no faster than it burnt, and until it has, it lights again from seven blocks."""
        fuse = 0
        with Legs(ctx) as legs:
            for _ in range(_LONGEST):
                ctx.percepts.settle(*DEALT_WITH)
                creeper = self._hissing(ctx)
                fuse = fuse + 1 if creeper and creeper.entity.primed else max(fuse - 1, 0)
                if creeper is None and fuse:
                    creeper = next((t for t in ctx.percepts.threats if t.entity.name == "creeper"), None)
                if creeper is None:
                    return
                is_too_late = fuse >= _LAST_CHANCE and creeper.distance < _DEADLY
                if (legs.stuck or is_too_late) and has_shield(ctx):
                    legs.halt()
                    ticks = max(_FUSE - fuse, 0) + _REPLAN_TICKS if creeper.entity.primed else _REPLAN_TICKS
                    yield from block_with_shield(ctx, creeper.entity.position, ticks)
                if not legs.moving or legs.age >= _REPLAN_TICKS:
                    # With no room for the whole way, every block still counts.
                    blocks = 2 if legs.stuck else max(self.distance + 1 - creeper.distance, 2)
                    within = max(self.distance, creeper.distance + 1)
                    near = (t.entity.position for t in ctx.percepts.threats if t.distance < within)
                    legs.retreat([creeper.entity.position, *near], blocks, sprint=True)
                legs.step()
                parry(ctx)
                yield None
        raise Failed("I cannot get away from the creeper")
