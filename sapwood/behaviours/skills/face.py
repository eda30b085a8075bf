"""Looking at a player."""

from sapwood.behaviours.actions.pointing import viewpoint_of
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.social import face
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Player, whom
from sapwood.game.geometry import eyes
from sapwood.trees import Script

_NEARLY = 20  # degrees


class Face(Step):
    """Look at a player."""

    orders = ("look at {player}", "face {player}", "turn to|toward|towards {player}")
    player: Player = "me"

    def run(self, ctx: Context, job: Job) -> Script:
        if ctx.senses.player(name := whom(self.player, job)) is None:
            raise Impossible(f"I cannot see {name}")
        face(ctx, name)
        yield from confirm(lambda: self.done(ctx, job), f"turn to {name}")

    def done(self, ctx: Context, job: Job) -> bool:
        player = ctx.senses.player(whom(self.player, job))
        return player is not None and viewpoint_of(ctx, ctx.me).angle_to(eyes(player.position)) <= _NEARLY
