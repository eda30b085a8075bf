"""Getting things for whoever asked."""

from contextlib import suppress

from sapwood.behaviours.actions.amounts import get_for
from sapwood.behaviours.actions.containers import look_over, supplies
from sapwood.behaviours.actions.give import hand_over, was_picked_up
from sapwood.behaviours.actions.inventory import handful, held
from sapwood.behaviours.actions.reserve import owed_later, own_kit
from sapwood.behaviours.actions.team.pool import deliver
from sapwood.behaviours.actions.transfers import ALL, SOME, transferred
from sapwood.behaviours.conscious import Impossible, Job, Part
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, Share
from sapwood.behaviours.skills.give import Give
from sapwood.behaviours.words import spoken
from sapwood.game.groups import count_held
from sapwood.trees import Script


class Bring(ItemStep):
    """Obtain, then give to whoever asked."""

    orders = ("bring|fetch [me] [{count}] {item}", "get me [{count}] {item}")
    item: Item
    count: Share = 1

    def run(self, ctx: Context, job: Job) -> Script:
        notes, thrown = job.notes, (yield from transferred(ctx, job))
        if "own" not in notes:
            notes["total"] = yield from self._total(ctx, job)
            notes["own"] = own_kit(ctx, self.item) + owed_later(ctx, job, self.item)
            yield from job.save()
        if (owed := notes["total"] - thrown) > 0:
            if notes["own"]:
                with suppress(Impossible):  # It parts with its own only if no other can be had.
                    yield from get_for(ctx, job, self.item, owed + notes["own"])
                notes["own"] = min(notes["own"], max(held(ctx, self.item) - owed, 0))
            yield from get_for(ctx, job, self.item, owed)
        yield from hand_over(ctx, job, job.requester, self.item, notes["total"])

    def done(self, ctx: Context, job: Job) -> bool:
        return was_picked_up(job)

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        if self.count == ALL:
            return (yield from part.by_one())
        total, own = self.gains()[self.item], job.notes.setdefault("own", own_kit(ctx, self.item))
        yield from deliver(
            ctx,
            job,
            part,
            self.item,
            total,
            lambda n: Give(item=self.item, count=n),
            "given",
            {"own": 0},
            own,
        )
        job.result = f"gave you {total} {spoken(self.item)}"

    def gains(self) -> dict[str, int]:
        return {self.item: self.count if self.count > 0 else handful(self.item)}

    def reserves(self) -> dict[str, int]:
        return self.gains() if self.count == SOME else {self.item: self.count}

    def _total(self, ctx: Context, job: Job) -> Script[int]:
        """All of something is what it carries and has in store. With none, it gets some."""
        if self.count == ALL:
            yield from look_over(ctx, job)
            spare = held(ctx, self.item) - own_kit(ctx, self.item) - owed_later(ctx, job, self.item)
            if (total := spare + count_held(supplies(ctx), self.item)) > 0:
                return total
        return self.gains()[self.item]
