"""Putting things in a chest.

How many is meant, here and for `give`, `bring`, `drop` and `withdraw`:

- `5 coal`, `a stack of coal`: exactly that many. With too few, `give`, `drop` and `deposit` part with none
    and say so.
- `all coal`, `the coal`, `your coal`: all of it, less what a later step of the same order needs. For `bring`,
    that includes its chests.
- `some coal`: eight, or two of what does not stack; fewer if it has fewer and is not sent to get them.
- `your sword`, `the boots`: one.
- `coal`: all of it for `deposit`, and one otherwise.
- `deposit everything`: all but tools, armour, food, torches, special items, and one bed, crafting table and
    water bucket. Gear that an earlier step got for the chest goes in.

A chest is any chest, double chest, barrel or shulker box. `at X Y Z` names one and no other, and `in the
barrel` a kind. A hopper, dropper or dispenser is used only when named. Otherwise "the chest" is the first of
these, each within 12 blocks:

1. The one by whoever asked, where they stood as the work began. One in view comes before one behind a wall.
2. The one by the bot, if it was sent there by `goto`, `come` or a script of yours.
3. The one that it last used, then any other that it may use, at up to 1,024 blocks.
4. The one that was by the bot as the work began. For your own tree, that is when it first ran.

So it walks back from the woods to its own chest, and leaves alone one that it only passes.

- `deposit` goes on from a chest that is full, or will not open, to every other that it may use.
- `withdraw` tries every chest in view of whoever asked, and every one that it may use.
- `get` looks again in the chests that it may draw on: those at hand before it starts, and the rest before it
    gives up.
- `get 32 logs then put 32 logs in the chest` adds 32. It takes none of them from the chest that it is to
    stock.
"""

from collections import Counter

from sapwood.behaviours.actions.amounts import get_for, got_for_it, in_hand, just_got, share
from sapwood.behaviours.actions.containers import (
    Stocking,
    allow,
    look_in,
    moved_so_far,
    opened,
    put_in,
    shut,
    title,
)
from sapwood.behaviours.actions.inventory import fits, held, take_off, to_part_with
from sapwood.behaviours.actions.reserve import owed_later
from sapwood.behaviours.actions.team.mates import carried
from sapwood.behaviours.actions.team.pool import deliver
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.actions.which_chest import ChestStep, ContainerName
from sapwood.behaviours.conscious import Impossible, Job, Part
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, MaybePosition, Share
from sapwood.behaviours.words import spoken
from sapwood.game.geometry import Pos
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Failed, Script, phase

_MOST_NAMED = 3
_ONE_OF_EACH = ("crafting_table", "water_bucket", *members("bed"))


class Deposit(ItemStep, ChestStep, Stocking):
    """Put items in a chest; with no item, all but gear and food."""

    orders = (
        "deposit|store|stash [{count}] {item} [in|into] [the] [chest] [at {at}]",
        "deposit|store|stash everything|all [in|into] [the] [chest] [at {at}]",
        "put [{count}] {item} in|into [the] chest [at {at}]",
        "put|deposit|store|stash [{count}] {item} in|into {container} [at {at}]",
        "put|deposit|store|stash everything|all in|into {container} [at {at}]",
    )
    item: Item | None = None
    count: Share = ALL
    at: MaybePosition = None
    container: ContainerName | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        meant, others = yield from self.chests(ctx, job)
        if not (chests := dict.fromkeys(meant[:1] + others)):
            raise Impossible(f"I see no {self.noun} nearby")
        yield from moved_so_far(ctx, job)
        if self.item:
            yield from in_hand(ctx, job, self.item, self.count)
        elif not job.notes.get("moved"):
            for name, count in just_got(job).items():
                yield from get_for(ctx, job, name, count)
            job.notes.setdefault("set out with", self._load(ctx, job).total())
        refusals: list[Failed] = []
        for pos in chests:
            if not self._load(ctx, job):
                break
            try:
                yield from self._fill(ctx, job, pos)
            except Failed as refusal:
                refusals.append(refusal)
        yield from shut(ctx)
        self._conclude(ctx, job, refusals)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes.get("moved", 0) >= job.notes["total"]

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        """A team that is told a number, and holds fewer, gets the rest."""
        if self.item is None:
            return (yield from part.by_all())
        item = self.item

        def settle() -> Script[tuple[list[Pos], Pos, int]]:
            meant, others = yield from self.chests(ctx, job)
            if not (chests := meant + others):
                raise Impossible(f"I see no {self.noun} nearby")
            holdings = (count for name, count in carried(ctx, item).items() if name in part.hands)
            return meant, chests[0], share(item, self.count, sum(holdings))

        meant, chest, total = yield from part.agree("chest", tuple[list[Pos], Pos, int], settle)
        if not total:
            return (yield from part.by_one())
        yield from deliver(
            ctx,
            job,
            part,
            item,
            total,
            lambda n: self.model_copy(update={"count": n}),
            "moved",
            {"chests": meant},
            chest=chest,
        )
        job.result = f"put {total} {spoken(item)} in {title(ctx, chest)}"

    def reserves(self) -> dict[str, int]:
        return {self.item: self.count} if self.item else {}

    def _fill(self, ctx: Context, job: Job, pos: Pos) -> Script:
        """Put in all that is left to put, or fail with the reason."""
        if self.item:
            yield from take_off(ctx, self._load(ctx, job))
        yield from phase("open the chest", look_in(ctx, pos))
        if job.trusted:
            allow(ctx, pos)
        for item, count in self._load(ctx, job).items():
            used = job.notes.setdefault("into", [])
            if title(ctx, pos) not in used and fits((yield from opened(ctx, pos)).slots, item):
                used.append(title(ctx, pos))
            yield from put_in(ctx, pos, item, count, job)
        slots = (yield from opened(ctx, pos)).slots
        if left := self._load(ctx, job):
            if any(fits(slots, item) for item in left):
                raise Failed(f"{title(ctx, pos)} did not take it")
            raise Impossible(f"{title(ctx, pos)} is full")

    def _conclude(self, ctx: Context, job: Job, refusals: list[Failed]) -> None:
        notes, what = job.notes, spoken(self.item or "items")
        stored, left = notes.get("moved", 0), self._load(ctx, job).total()
        if left and refusals:
            kind = Impossible if all(isinstance(each, Impossible) for each in refusals) else Failed
            tally = f"; {stored} went in and {left} did not" if stored or kind is Impossible else ""
            raise kind(", and ".join(map(str, refusals[:_MOST_NAMED])) + tally)
        if not self.item:
            if not stored and notes["set out with"]:
                raise Impossible("I lost or used what I had to put in on the way")
            notes["total"] = stored + left
        if stored < notes["total"]:
            raise Failed(f"I used some of the {what} on the way, so only {stored} went in")
        into = " and ".join(notes.get("into", ["the chest"]))
        job.result = f"put {stored} {what} in {into}" if stored else "I had nothing to put away"

    def _load(self, ctx: Context, job: Job) -> Counter[str]:
        """What has yet to go in."""
        load: Counter[str] = Counter()
        if self.item:
            owed = job.notes["total"] - job.notes.get("moved", 0)
            for item, count in to_part_with(ctx.inventory, members(self.item), owed):
                load[item] += count
            return load
        for stack in filter(None, ctx.inventory.slots):
            load[stack.item] += 0 if stack.special else stack.count
        return +Counter({item: min(count, _spare(ctx, job, item)) for item, count in load.items()})


def _spare(ctx: Context, job: Job, name: str) -> int:
    """How many of an item "everything" takes in. Gear and food stay, unless they were got to be put away."""
    if (item := ITEMS.get(name)) is None:
        return ctx.inventory[name]
    free = held(ctx, name) - owed_later(ctx, job, name)
    is_gear = item.durability or (item.food and not item.unsafe) or name == "torch"
    kept = free if is_gear else int(name in _ONE_OF_EACH)
    if kept and (fetched := got_for_it(job, name)):
        kept = min(kept, job.notes.setdefault("kept", {}).setdefault(name, max(kept - fetched, 0)))
    return free - kept
