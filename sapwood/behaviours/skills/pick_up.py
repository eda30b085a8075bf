"""Picking up what lies about, on request.

It takes what lies within 16 blocks of the speaker, of what they look at or of the bot, and leaves other
players' things. It keeps what the speaker threw down, and hands back what they dug or died with.
"""

import math

from sapwood.behaviours.actions.drops import NEARBY, collect_drops
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.permission import is_ordered, pointing_at
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item
from sapwood.behaviours.words import spoken
from sapwood.bridge import Entity
from sapwood.game.groups import members
from sapwood.game.routing import Near
from sapwood.trees import Failed, Script

_AROUND = 16  # blocks from the speaker, from what they look at, or from the body


class PickUp(Step):
    """Pick up dropped items nearby."""

    orders = ("pick up [all] [{item}]", "pick [all] {item} up")
    item: Item | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        stay_in_dimension(ctx, job)
        if "drops" not in job.notes:
            job.notes["drops"] = [[drop.id, drop.stack.item] for drop in self._meant(ctx, job) if drop.stack]
            job.notes["had"] = self._carried(ctx, job)
        if not job.notes["drops"]:
            raise Impossible(
                f"I see {f'no {spoken(self.item)}' if self.item else 'nothing'} that I may pick up"
            )
        items = {item for _, item in job.notes["drops"]}
        with pointing_at(ctx, job, items):
            for drop in _lying(ctx, job):
                if ctx.senses.entity(drop.id) and math.dist(drop.position, ctx.me.position) > NEARBY:
                    yield from trek(ctx, Near(drop.position, NEARBY / 2))
                for whose in (None, job.requester) if is_ordered(job) else (None,):
                    yield from collect_drops(ctx, items, enough=lambda: not _lying(ctx, job), whose=whose)
        gained = self._carried(ctx, job) - job.notes["had"]
        if left := len(_lying(ctx, job)):
            raise Failed(f"I picked up {gained} items, and cannot get at {left} of the stacks")
        job.result = f"picked up {gained} {spoken(items.pop()) if len(items) == 1 else 'items'}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and not _lying(ctx, job) and self._carried(ctx, job) > job.notes["had"]

    def __str__(self) -> str:
        return f"pick up the {spoken(self.item or 'drops')}"

    def _meant(self, ctx: Context, job: Job) -> list[Entity]:
        """What is nobody's or the speaker's own."""
        seen = viewpoint(ctx, job)
        spots = [spot for spot in (seen.feet, seen.block, ctx.me.position) if spot]
        owners = None, job.requester if is_ordered(job) else None
        return [
            drop
            for drop in ctx.senses.entities
            if drop.kind == "item"
            and drop.stack
            and (self.item is None or drop.stack.item in members(self.item))
            and any(math.dist(drop.position, spot) <= _AROUND for spot in spots)
            and ctx.knowledge.owner_of(drop.id, drop.stack.item) in owners
        ]

    def _carried(self, ctx: Context, job: Job) -> int:
        return sum(ctx.senses.inventory[item] for item in {item for _, item in job.notes["drops"]})


def _lying(ctx: Context, job: Job) -> list[Entity]:
    """Those that were meant and are still there, nearest first."""
    drops = filter(None, (ctx.senses.entity(drop) for drop, _ in job.notes["drops"]))
    return sorted(
        (drop for drop in drops if drop.stack), key=lambda drop: math.dist(drop.position, ctx.me.position)
    )
