"""When not outmatched: kill what is coming.

`fight` and `flee` ask one `Danger.of(ctx)`, so they cannot disagree. A threat counts as a foe only if it can
get at the bot: a shooter in view within 13 blocks, or another mob within 8 that has a way to it. It stays one
out to 17 and 12. A caged mob, a zombie behind a door, a spider in the sun and a tiny slime are ignored. An
angry enderman counts as hostile. The first rule that applies decides:

1. Cornered, it fights.
2. In the retreat stance, before a warden or the like, or with no foe that it can reach and may attack, it
    flees. It runs from a player only at 10 health or less, and never hits one unless its `Conduct` allows.
3. When it has twice run from the same mobs, it fights if it has the health, and otherwise hides until they
    go, for a minute at most.
4. At `Flee.health` divided by its courage, or less, it flees; on hard, at half as much again. Courage comes
    from the persona and its emotions.
5. In the fight stance, or against endermen and phantoms, it fights.
6. With no weapon it flees, except from what it cannot outrun.
7. It fights if the damage that it expects, from the mobs, the gear on both sides and the difficulty, leaves
    it alive.

`stance fight`, `stance retreat` and `stance auto` take hold at once, in the middle of a fight too. `attack`
and `guard` imply the first while they run, and `retreat` the second, in a plan or in your own tree. No stance
overrides the hazard reflexes, and `stop` drops the tasks whatever holds the body.
"""

from contextlib import closing

from sapwood.behaviours.actions.fight.danger import DEALT_WITH, Danger
from sapwood.behaviours.actions.fight.duel import fight
from sapwood.behaviours.actions.fight.stance import stance_of
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.perception import Threat
from sapwood.trees import Failed, Reflex, Routine, Script

_SWITCH_MARGIN = 3.0  # how much nearer another foe must be to become the target
_AFLOAT, _AT_HAND = ("blaze", "ghast"), 5.0
_CHASE_TICKS = 2 * TICKS_PER_SECOND


class Fight(Reflex):
    """Fights the foes within `distance`, nearest first. `Flee` outranks it, and so decides when not to."""

    def __init__(self, *, distance: float = 17) -> None:
        super().__init__("fight", self._challenged, Routine("kill the foes", self._fight), cooldown=0)
        self.distance = distance

    def _challenged(self, ctx: Context) -> Threat | None:
        if not ctx.percepts.threats:
            return None
        danger = Danger.of(ctx)
        targets = _targets(ctx)
        near = targets and targets[0].distance <= self.distance
        return targets[0] if near and (danger.cornered or stance_of(ctx) != "retreat") else None

    def _fight(self, ctx: Context) -> Script:
        while self._challenged(ctx):
            target = _targets(ctx)[0].entity.id
            try:
                yield from self._engage(ctx, target)
            except Failed:
                Danger.of(ctx).note_out_of_reach(target)
            if not any(foe.entity.id != target for foe in _targets(ctx)):
                return
            yield None

    def _engage(self, ctx: Context, target: int) -> Script:
        """Fight one mob until it is dead, has ceased to matter, or another is more pressing."""
        mattered = ctx.senses.tick
        with closing(fight(ctx, target, sought=False)) as duel:
            for waiting in duel:
                ctx.percepts.settle(*DEALT_WITH)
                targets = _targets(ctx)
                current = next((foe for foe in targets if foe.entity.id == target), None)
                if current:
                    mattered = ctx.senses.tick
                if ctx.senses.tick - mattered > _CHASE_TICKS:
                    return
                if targets and (current is None or targets[0].distance < current.distance - _SWITCH_MARGIN):
                    return
                yield waiting


def _targets(ctx: Context) -> list[Threat]:
    """Blazes and ghasts do not follow, and a spawner makes ever more, so it does not go out to meet them."""
    targets = Danger.of(ctx).targets
    return [foe for foe in targets if foe.entity.name not in _AFLOAT or foe.distance <= _AT_HAND]
