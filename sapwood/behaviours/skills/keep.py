"""Setting a job that keeps a stock."""

from sapwood.behaviours.actions.containers import allow, title
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import stack_size
from sapwood.behaviours.actions.postpone import can_wait, put_off
from sapwood.behaviours.actions.storeroom import add_chest, is_adding_a_chest
from sapwood.behaviours.actions.which_chest import ContainerName, permitted
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.plans.standing import check_owner
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, ItemStep, MaybePosition
from sapwood.behaviours.skills.obtain import Obtain
from sapwood.behaviours.skills.restock import Restock
from sapwood.behaviours.skills.triggers import Scarcity, the_chest
from sapwood.behaviours.skills.when import SetsAJob
from sapwood.behaviours.words import spoken, written
from sapwood.game.geometry import Pos
from sapwood.game.groups import members
from sapwood.mind.tasks import Urgency
from sapwood.trees import Script, phase, until

_UNLESS_TOLD = 16


class Keep(ItemStep, SetsAJob):
    """Standing job: keep a stock in a container, or else carried."""

    orders = (
        "keep [at least] [{count}] {item} [stocked] in {container} [at {at}]",
        "keep {container} [at {at}] stocked|filled|supplied with [{count}] {item}",
        "keep [at least] [{count}] {item} on|with you|yourself",
        "keep [at least] [{count}] {item} in|on [your] inventory|bag|hand",
        "keep [at least] {count} {item}",
        "always carry|have|keep {count} {item}",
    )
    patient = True
    item: Item
    count: Count | None = None
    container: ContainerName | None = None
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        check_owner(job)
        count = self.count or min(_UNLESS_TOLD, stack_size(members(self.item)[0]))
        step: Step
        if self.container or self.at:
            at = yield from self._chest(ctx, job)
            allow(ctx, at)
            step, where = Restock(item=self.item, count=count, at=at), f"in {title(ctx, at)}"
        else:
            at, step, where = None, Obtain(item=self.item, count=count), "on me"
        short = Scarcity(item=self.item, count=count, in_chest=bool(at), at=at, dimension=ctx.land.dimension)
        for earlier in ctx.standing:  # A new count for the same stock takes the place of the old.
            fields = {**earlier.trigger["fields"], "count": count}
            if earlier.manner == "steady" and fields == short.dump()["fields"] != earlier.trigger["fields"]:
                ctx.standing.cancel(earlier.number)
        self.set_job(ctx, job, f"keep {count} {spoken(self.item)} {where}", "steady", short, [step])

    def _chest(self, ctx: Context, job: Job) -> Script[Pos]:
        """With none, it makes one, but only after the other orders, since a house comes with a chest."""
        try:
            if not is_adding_a_chest(job):
                return (yield from the_chest(ctx, job, self.at, self.container or "chest"))
        except Impossible:
            if self.at or self.container != "chest":
                raise
        making = obtain(ctx, {"chest": 1}, job)
        if not (yield from until(making, lambda: can_wait(ctx) and _others_wait(ctx, job))):
            yield from put_off(ctx, lambda: permitted(ctx) or not _others_wait(ctx, job))
        return (yield from phase("set a chest down", add_chest(ctx, job)))

    def __str__(self) -> str:
        stock = f"keep {f'{self.count} ' if self.count else ''}{spoken(self.item)}"
        if not (self.container or self.at):
            return f"{stock} in inventory"
        return f"{stock} in {spoken(self.container or 'chest')}" + (
            f" at {written(self.at)}" if self.at else ""
        )


def _others_wait(ctx: Context, job: Job) -> bool:
    others = (task for task in ctx.mind.tasks.pressing if task is not job.task and not task.background)
    ready = (task for task in others if task.planned and not task.paused)
    asked = (task for task in ready if task.priority is not Urgency.GOAL)
    return any(not ctx.conscious.steps(task)[task.position].instant for task in asked)
