"""Getting any item.

`get` asks the solver for a plan, given what is held, what lies on the ground nearby, what is in the chests
that it may use, the stations within 20 blocks and the nearest of each source. The plan runs as a subtree.
When a step fails it plans again, with no model call, and it ends `blocked` after four plans in a row that
leave no less to do. Waiting on a furnace or a crop is no failure while they make progress.

- No source is known: it walks an outward spiral for up to 8 minutes, or 25 for a monster. For carrots,
    potatoes and beetroots it looks for a village. Interruptions do not restart the clock.
    Then it takes any way that needs no search, such as sowing wheat, or gives up.
- Ore is a long dig away: it takes 8 spare sticks and a table, and makes a new pickaxe where the old one
    breaks.
- A block cannot be got to, or the server puts it back: it leaves it and chooses another.
- A drop is out of reach, or beside a hostile mob: it leaves it. A later plan may go back for it, up to three
    times.
- Reflexes keep turning it back at one place: it counts that as a failure, and so ends `blocked` rather than
    go back and forth.
- The inventory is full: it throws away junk that the plan does not need, or else stops and says so.
- It has felled a tree or dug a shaft: the tree comes down whole and is replanted, and the shaft is covered.
- It needs a table or a furnace: it uses one that stands nearby (a furnace only if it is empty), or sets up
    its own and takes it along afterwards.
- It is called away from a furnace: it comes back for the contents, after a restart too.
- It dies: it goes back for its things, by the `recover` reflex, then carries on. It writes them off if they
    fell in lava, after five minutes, after two more deaths, or on `stop`.
- It is hungry and is sent for `food`: it takes raw meat, and counts what it eats.
- A player is out of sight: it looks where it last saw them, then says that it cannot see them.
"""

from sapwood.behaviours.actions.amounts import provide
from sapwood.behaviours.actions.containers import Stocking
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.reserve import own_kit
from sapwood.behaviours.actions.team.pool import pool
from sapwood.behaviours.conscious import Impossible, Job, Part, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, ItemStep
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Script


class Obtain(ItemStep):
    """Get any item; gathers and crafts all it takes."""

    orders = ("get|obtain|gather|collect [{count}] {item} [nearby]", "hunt for [{count}] {item}")
    attempts = 2
    item: Item
    count: Count = 1

    def run(self, ctx: Context, job: Job) -> Script:
        if any(map(self._is_wanted_by, job.after)) and ITEMS[members(self.item)[0]].durability:
            yield from job.save()  # or after a crash it would take the new one for its own
        try:
            yield from provide(ctx, job, {self.item: self._to_hold(ctx, job)})
        except Impossible:
            if not job.notes.get("own") or held(ctx, self.item) < self.count:
                raise
            job.notes["own"] = 0
        if (eaten := self.count - held(ctx, self.item)) > 0 and self.item == "food":
            job.result = f"got {self.count} food, and ate {eaten} of it"

    def done(self, ctx: Context, job: Job) -> bool:
        return held(ctx, self.item) >= self._to_hold(ctx, job)

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        """It is done when the members hold the count between them.

        If the next step puts all that in a chest, it is left to that step, in which the farthest start back
        while the nearest are still at work.
        """
        own = self._to_hold(ctx, job) - self.count if self.item != "food" else 0
        if not own and any(isinstance(s, Stocking) and s.reserves() == self.gains() for s in job.after[:1]):
            return

        def lacking() -> int:
            part.post("has", max(held(ctx, self.item) - own, 0))
            got = sum(part.posted("has", int).values())
            job.progress(min(got, self.count), self.count, job.shown.note)
            return self.count - got

        yield from pool(ctx, job, part, self.item, lacking)
        holders = ", ".join(f"{name} has {count}" for name, count in part.posted("has", int).items() if count)
        if not job.after:
            job.result = f"got {self.count} {spoken(self.item)} ({holders})"

    def gains(self) -> dict[str, int]:
        return {self.item: self.count}

    def _is_wanted_by(self, step: Step) -> bool:
        return any(not set(members(name)).isdisjoint(members(self.item)) for name in step.reserves())

    def _to_hold(self, ctx: Context, job: Job) -> int:
        """Its own gear does not count toward what it is to part with. Food eaten since the order does."""
        if any(map(self._is_wanted_by, job.after)):
            return self.count + int(job.notes.setdefault("own", own_kit(ctx, self.item)))
        if self.item != "food":
            return self.count
        meals = ctx.knowledge.meals.eaten
        return self.count - max(0, meals - int(job.notes.setdefault("meals", meals)))
