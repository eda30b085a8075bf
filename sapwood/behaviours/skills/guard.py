"""Keeping hostile mobs off a player or a place."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.fight.duel import fight
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.notes import note_position
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Player, whom
from sapwood.behaviours.words import spoken
from sapwood.bridge import Entity
from sapwood.game.geometry import TICKS_PER_SECOND, Vec, eyes, standing_in
from sapwood.game.routing import Near
from sapwood.game.sight import can_see
from sapwood.trees import Failed, Script, phase

_WATCHED = 12.0
_LEASH, _HEEL = 5.0, 3.0
_LOOK_TICKS = 5
_LOST_TICKS = 10 * TICKS_PER_SECOND


class Guard(Step):
    """Stay by a player, or else here, and kill hostile mobs that come near."""

    orders = ("guard|protect|defend [here]", "guard|protect|defend {player}")
    endless = resumes = True
    stance = "fight"

    player: Player | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        while True:
            post = yield from self._post(ctx, job)
            if math.dist(ctx.me.position, post) <= _LEASH:
                job.notes["took post"] = True
            if intruder := _intruder(ctx, post):
                try:
                    yield from phase(f"fight the {spoken(intruder.name)}", fight(ctx, intruder.id))
                except Failed:
                    ctx.land.failures.blame(intruder.id)
            elif math.dist(ctx.me.position, post) > _LEASH:
                with suppress(Failed):  # where it cannot follow, it keeps watch from as near as it has got
                    yield from travel(ctx, Near(post, _HEEL), effort=2000)
            yield from ctx.wait(_LOOK_TICKS)

    def done(self, ctx: Context, job: Job) -> bool:
        """When another order ends it, it has stood guard if it ever got to its post."""
        return job.finished and "took post" in job.notes

    def _post(self, ctx: Context, job: Job) -> Script[Vec]:
        if self.player is None:
            return standing_in(note_position(ctx, job, "post", ctx.me.position))
        name = whom(self.player, job)
        for _ in range(_LOST_TICKS):
            if ward := ctx.senses.player(name):
                return ward.position
            yield None
        if not ctx.senses.is_online(name):
            raise Impossible(f'{name} is not on the server; for a place, say "guard here" or "protect here"')
        raise Failed(f"I cannot see {name}")


def _intruder(ctx: Context, post: Vec) -> Entity | None:
    """The hostile mob nearest to a post that has it in view."""
    near = [
        entity
        for entity in ctx.senses.entities
        if entity.kind == "hostile"
        and math.dist(entity.position, post) <= _WATCHED
        and ctx.conduct.may_attack(entity)
        and not ctx.land.failures.shuns(entity.id)
        and can_see(ctx.terrain, eyes(post), eyes(entity.position))
    ]
    return min(near, key=lambda entity: math.dist(entity.position, post), default=None)
