"""In a team: go to the help of a member that is set upon."""

import math

from sapwood.behaviours.actions.fight.duel import fight
from sapwood.behaviours.actions.fight.stance import stance_of
from sapwood.behaviours.context import Context
from sapwood.trees import Failed, Reflex, Routine, Script, until

SET_UPON_BY = "set upon by"
"""The pin that holds the id of the mob that is attacking a member."""

_GLANCE_TICKS = 10


class Defend(Reflex):
    """Fights what attacks a team-mate within `distance`, unless its own health is down to `health`."""

    dozes = True

    def __init__(self, *, distance: float = 24, health: float = 10) -> None:
        super().__init__("defend", self._attacker, Routine("fight for a team-mate", self._fight), cooldown=60)
        self.why = "a team-mate is under attack"
        self.distance, self.health = distance, health

    def _attacker(self, ctx: Context) -> tuple[str, int] | None:
        if ctx.tick % _GLANCE_TICKS or not self._is_fit(ctx):
            return None
        for mate, foe in ctx.team.pinned(SET_UPON_BY, int).items():
            mob = ctx.senses.entity(foe)
            if mob is None or mate == ctx.team.name or mob.health == 0 or ctx.land.failures.shuns(foe):
                continue
            if ctx.conduct.may_attack(mob) and math.dist(mob.position, ctx.me.position) <= self.distance:
                return mate, foe
        return None

    def _is_fit(self, ctx: Context) -> bool:
        held_back = ctx.mind.tasks.paused or ctx.land.traces.landmark("hideout")
        return ctx.me.health > self.health and not held_back and stance_of(ctx) != "retreat"

    def _fight(self, ctx: Context) -> Script:
        if (found := self._attacker(ctx)) is None:
            return
        mate, foe = found
        ctx.journal.note("step", f"going to help {mate}")
        try:
            yield from until(fight(ctx, foe), lambda: not self._is_fit(ctx))
        except Failed:
            ctx.land.failures.blame(foe)
            raise
