"""Taking all that a chest holds."""

from sapwood.behaviours.actions.containers import look_in, shut, title
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.actions.which_chest import ChestStep, ContainerName
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.behaviours.skills.withdraw import Withdraw
from sapwood.game.items import ITEMS
from sapwood.trees import Script


class Empty(ChestStep):
    """Take everything out of a chest."""

    orders = (
        "empty [out] [the] chest [at {at}]",
        "withdraw|take|get everything [from|out] [of] [the] [chest] [at {at}]",
        "empty [out] {container} [at {at}]",
        "withdraw|take|get everything from|out [of] {container} [at {at}]",
    )
    attempts = 1
    at: MaybePosition = None
    container: ContainerName | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        if "chest" not in job.notes:
            meant, others = yield from self.chests(ctx, job)
            if not (chests := meant * job.trusted + others):
                raise Impossible(f"I see no {self.noun} that I may take from")
            job.notes["items"] = [item for item in (yield from look_in(ctx, chests[0])) if item in ITEMS]
            job.notes["chest"] = chests[0]
        x, y, z = job.notes["chest"]
        for done, item in enumerate(items := job.notes["items"]):
            job.progress(done, len(items))
            yield from ctx.do(Withdraw(item=item, count=ALL, at=(x, y, z)))
        yield from shut(ctx)
        job.result = f"emptied {title(ctx, (x, y, z))}" if items else f"{title(ctx, (x, y, z))} was empty"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and not ctx.land.chests.contents(tuple(job.notes["chest"]))
