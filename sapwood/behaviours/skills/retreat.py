"""Getting away on request."""

import math

from sapwood.behaviours.actions.move.legs import STRIDE, Legs
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Mob
from sapwood.behaviours.words import spoken
from sapwood.game.geometry import TICKS_PER_SECOND, Vec
from sapwood.trees import Failed, Script

_SAFE = 20.0
_LONGEST = 60 * TICKS_PER_SECOND


class Retreat(Step):
    """Run from hostile mobs, or from one kind of mob."""

    personal = True
    orders = (
        "retreat|flee|escape [from] [the|that] [{mob}]",
        "run|get|back away|off [from] [the|that] [{mob}]",
        "fall back",
    )
    stance = "retreat"

    mob: Mob | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        job.notes["ran"] = True
        with Legs(ctx) as legs:
            for _ in range(_LONGEST):
                if not (dangers := self._dangers(ctx)):
                    return
                if legs.stuck:
                    break
                if not legs.moving or legs.age >= TICKS_PER_SECOND:
                    legs.retreat(dangers, STRIDE, sprint=True)
                legs.step()
                yield None
        raise Failed("There is nowhere to run")

    def done(self, ctx: Context, job: Job) -> bool:
        job.result = (
            "got away" if "ran" in job.notes else f"no {spoken(self.mob or 'hostile mob')} is near me"
        )
        return not self._dangers(ctx)

    def __str__(self) -> str:
        return f"get away from the {spoken(self.mob)}" if self.mob else "retreat"

    def _dangers(self, ctx: Context) -> list[Vec]:
        mobs = [threat.entity for threat in ctx.percepts.threats]
        mobs += [entity for entity in ctx.senses.entities if entity.name == self.mob]
        return [mob.position for mob in mobs if math.dist(mob.position, ctx.me.position) < _SAFE]
