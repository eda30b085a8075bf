"""Counting what the chests hold."""

import math
from collections import Counter

from sapwood.behaviours.actions.containers import look_in, shut
from sapwood.behaviours.actions.which_chest import permitted, pointed_out
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item
from sapwood.behaviours.words import spoken, written
from sapwood.game.groups import count_held
from sapwood.trees import Failed, Script

MOST_CHESTS = 24
_NEARBY = 48
_MOST_NAMED = 12


class NoChest(Impossible):
    """There is none to look in."""


class TakeStock(Step):
    """Look in all the chests here, and count an item."""

    orders = ("take stock [of {item}]",)
    item: Item | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        holders, total = yield from count_the_chests(ctx, job)
        job.result = f"{holders} {self._told(total)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and bool(job.notes.get("seen"))

    def _told(self, total: Counter[str]) -> str:
        if self.item:
            return f"{count_held(total, self.item) or 'no'} {spoken(self.item)}"
        named = [f"{count} {spoken(item)}" for item, count in total.most_common(_MOST_NAMED)]
        rest = [f"{len(total) - _MOST_NAMED} more kinds"] * (len(total) > _MOST_NAMED)
        return ", ".join(named + rest) or "nothing"


def count_the_chests(ctx: Context, job: Job) -> Script[tuple[str, Counter[str]]]:
    """Look in those that are here. Gives words such as "the 2 chests hold", and what they hold in all."""
    if "to count" not in job.notes:
        meant = yield from pointed_out(ctx, job)
        own = [pos for pos in permitted(ctx) if math.dist(pos, ctx.me.position) <= _NEARBY]
        job.notes["to count"] = list(dict.fromkeys([*meant, *own] or permitted(ctx)[:1]))
    chests, seen = job.notes["to count"], job.notes.setdefault("seen", {})
    if not chests:
        raise NoChest("I see no chest nearby")
    trouble = None
    for x, y, z in chests[:MOST_CHESTS]:
        if (where := written((x, y, z))) not in seen:
            try:
                seen[where] = dict((yield from look_in(ctx, (x, y, z))))
            except Failed as failure:
                trouble = failure
            job.progress(len(seen), len(chests))
    yield from shut(ctx)
    if trouble and not seen:
        raise trouble
    holders = "the chest holds" if len(seen) == 1 else f"the {len(seen)} chests hold"
    if len(seen) < len(chests):
        holders = f"I could not look in {len(chests) - len(seen)} of the chests, but {holders}"
    return holders, sum(map(Counter, seen.values()), Counter[str]())
