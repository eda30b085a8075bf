"""Following a player."""

from sapwood.behaviours.actions.move.visit import MOST_DEAD_ENDS, go_to_player, is_with
from sapwood.behaviours.actions.social import face
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Player, whom
from sapwood.trees import Failed, Script

_FOLLOWING_PAUSE = 40


class Follow(Step):
    """Follow a player until told otherwise."""

    orders = ("follow [{player}]", "come with {player}")
    endless = resumes = True
    player: Player = "me"

    def run(self, ctx: Context, job: Job) -> Script:
        name, dead_ends = whom(self.player, job), 0
        while True:
            if is_with(ctx, name):
                job.notes["caught up"] = True
                face(ctx, name)
                yield from ctx.wait(5)
                continue
            try:
                yield from go_to_player(ctx, name, radius=3)
                dead_ends = 0
            except Failed as failure:
                dead_ends += 1
                if isinstance(failure, Impossible) or dead_ends >= MOST_DEAD_ENDS:
                    raise
                yield from ctx.wait(_FOLLOWING_PAUSE)
            yield None

    def done(self, ctx: Context, job: Job) -> bool:
        """When another order ends it, it has followed if it ever got to the player's heels."""
        return job.finished and ("caught up" in job.notes or is_with(ctx, whom(self.player, job)))
