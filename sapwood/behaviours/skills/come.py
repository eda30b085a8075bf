"""Going to whoever asked."""

from sapwood.behaviours.actions.move.visit import go_to_player, is_with
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.trees import Script


class Come(Step):
    """Go to whoever asked."""

    orders = ("come [back] [here]", "come [back] to me", "come over [here]")
    arrives = True

    def run(self, ctx: Context, job: Job) -> Script:
        yield from go_to_player(ctx, job.requester)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and is_with(ctx, job.requester)
