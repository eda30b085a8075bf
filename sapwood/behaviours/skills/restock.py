"""Bringing what is in a chest up to a count."""

from sapwood.behaviours.actions.containers import Stocking, look_in, opened, shut, title
from sapwood.behaviours.actions.farm.kept import is_routine
from sapwood.behaviours.actions.inventory import fits, holds, stack_size
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.roaming import far_find
from sapwood.behaviours.actions.team.pool import deliver
from sapwood.behaviours.conscious import Impossible, Job, Part
from sapwood.behaviours.conscious.plans.do import call
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.deposit import Deposit
from sapwood.behaviours.skills.fields import Count, Item, ItemStep, MaybePosition
from sapwood.behaviours.skills.obtain import Obtain
from sapwood.behaviours.skills.triggers import the_chest
from sapwood.behaviours.words import spoken
from sapwood.game.geometry import Pos
from sapwood.game.groups import count_held, members
from sapwood.trees import Script, phase

_STACKS_A_TRIP = 9


class Restock(ItemStep, Stocking):
    """Top a chest up to a count, once; with no item, every kept stock."""

    orders = (
        "restock {count} {item} [in] [the] [chest] [at {at}]",
        "restock [the] [chest|chests|everything]",
    )
    attempts = 2
    item: Item | None = None
    count: Count | None = None
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        if self.item is None:
            if not (stocks := ctx.standing.steps("steady")):
                raise Impossible('I keep no stock; say something like "keep 32 logs in the chest"')
            results = []
            for stock in stocks:
                results.append((yield from ctx.do(stock)))
            job.result = "; ".join(filter(None, results))
            return
        if (pos := noted_position(ctx, job, "stocking")) is None:
            pos = note_position(ctx, job, "stocking", (yield from the_chest(ctx, job, self.at)))
        notes, item, wanted = job.notes, self.item, self.count or stack_size(members(self.item)[0])
        while True:
            if "load" not in notes:
                there = count_held((yield from phase("look in the chest", look_in(ctx, pos))), item)
                slots = (yield from opened(ctx, pos)).slots
                yield from shut(ctx)
                job.progress(min(there, wanted), wanted)
                if there >= wanted:
                    notes["full"], job.result = True, f"{title(ctx, pos)} holds {there} {spoken(item)}"
                    return
                if not (room := max(fits(slots, each) for each in members(item))):
                    raise Impossible(f"{title(ctx, pos)} is full")
                notes["load"] = min(wanted - there, room, _STACKS_A_TRIP * stack_size(members(item)[0]))
                is_far = (
                    is_routine(job) and not holds(ctx, item, notes["load"]) and far_find(ctx, members(item))
                )
                notes["spare"] = min(notes["load"], stack_size(members(item)[0])) if is_far else 0
            load, spare = notes["load"], notes.get("spare", 0)  # which saves the next long walk
            yield from call([Obtain(item=item, count=load + spare), Deposit(item=item, count=load, at=pos)])
            notes["trips"] = notes.get("trips", 0) + 1  # which also tells the next call from this one
            del notes["load"]

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        if self.item is None:
            return (yield from part.by_one())
        item, wanted = self.item, self.count or stack_size(members(self.item)[0])

        def look() -> Script[tuple[Pos, int]]:
            pos = yield from the_chest(ctx, job, self.at)
            there = count_held((yield from phase("look in the chest", look_in(ctx, pos))), item)
            slots = (yield from opened(ctx, pos)).slots
            yield from shut(ctx)
            return pos, max(min(wanted - there, max(fits(slots, each) for each in members(item))), 0)

        pos, short = yield from part.agree("chest", tuple[Pos, int], look)
        note_position(ctx, job, "stocking", pos)
        yield from part.help_then_finish(
            deliver(
                ctx, job, part, item, short, lambda n: Deposit(item=item, count=n, at=pos), "moved", chest=pos
            )
        )

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and (self.item is None or "full" in job.notes)
