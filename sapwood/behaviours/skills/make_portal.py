"""Making a nether portal."""

from sapwood.behaviours.actions.crossing.frames import make_portal
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game.portals import PORTAL
from sapwood.trees import Script


class MakePortal(Step):
    """Build or light a nether portal."""

    orders = ("make|build|light|open|ignite|relight|activate [a|the|this|that|my] [nether] portal [here]",)

    def run(self, ctx: Context, job: Job) -> Script:
        job.notes["lit"] = lit = yield from make_portal(ctx, job)
        job.result = f"lit a portal at {written(lit)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return "lit" in job.notes and bool(PORTAL[ctx.terrain.state(*job.notes["lit"])])
