"""Handing over all that it carries."""

from sapwood.behaviours.actions.inventory import stock
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Player, whom
from sapwood.behaviours.skills.give import Give
from sapwood.game.items import ITEMS
from sapwood.trees import Script


class GiveAll(Step):
    """Give a player everything that you carry."""

    personal = True
    orders = ("give|hand|pass|bring {player} everything", "give|hand|pass|bring everything to {player}")
    attempts = 1
    player: Player = "me"

    def run(self, ctx: Context, job: Job) -> Script:
        for done, item in enumerate(items := _everything(ctx, job)):
            job.progress(done, len(items))
            if item in job.notes["begun"] or item in ctx.inventory:  # It may have been eaten meanwhile.
                job.notes["begun"][item] = True
                yield from ctx.do(Give(item=item, count=ALL, player=self.player))
        job.result = f"gave {'you' if self.player == 'me' else whom(self.player, job)} all that I carried"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and bool(job.notes["begun"])


def _everything(ctx: Context, job: Job) -> list[str]:
    """What it carried at first. Gear comes last, since it may be needed on the way."""
    job.notes.setdefault("begun", {})
    items: list[str] = job.notes.setdefault(
        "items", sorted(stock(ctx), key=lambda item: ITEMS[item].durability)
    )
    if not items:
        raise Impossible("I am carrying nothing")
    return items
