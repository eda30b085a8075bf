"""Breaking one block."""

from itertools import islice

from sapwood.behaviours.actions.earth.permission import CONTAINERS, ask_permission, grant_permission
from sapwood.behaviours.actions.earth.step import EarthworkStep
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import BlockName, MaybePosition, on_this_server
from sapwood.behaviours.words import spoken, written
from sapwood.game.earthworks import EMPTY, Cuboid, Shape, meets
from sapwood.game.geometry import Pos, centre
from sapwood.game.names import read_blocks
from sapwood.trees import Script

_NEAR_MISS = 2.5


class Break(EarthworkStep):
    """Break the block at a position, or the one that the player looks at."""

    orders = (
        "break|destroy|remove [the block] [at] {at}",
        "break|destroy|remove|dig|mine this|that|the block [here|there]",
        "break|remove this|that|it",
        "break|remove this|that {block}",
    )
    tenses = "break", "broke"
    at: MaybePosition = None
    block: BlockName | None = None

    def is_exact(self) -> bool:
        return self.at is not None

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        if (pos := self.at or self._pointed_at(ctx, job)) is None:
            raise Impossible("I cannot tell which. Look at it as you ask, or give it as X Y Z")
        if meets(EMPTY, dry=False)[ctx.terrain.state(*pos)]:
            raise Impossible(f"there is no block at {written(pos)}")
        name = spoken(ctx.terrain.name(pos)) if ctx.terrain.knows(pos) else "block"
        return Cuboid(pos, pos, dry=False), f"the {name} at {written(pos)}"

    def prepare(self, ctx: Context, job: Job, shape: Shape) -> Script:
        assert isinstance(shape, Cuboid)
        if CONTAINERS[ctx.terrain.state(*shape.low)] and ctx.claims.may_alter(shape.low):
            yield from ask_permission(
                ctx, job, f"Whatever is in {job.notes['meaning']} will spill. Go ahead?"
            )
        grant_permission(job)

    def _pointed_at(self, ctx: Context, job: Job) -> Pos | None:
        """A small thing that is named need not be looked at exactly."""
        seen = viewpoint(ctx, job)
        if self.block is None or seen.block is None:
            return seen.block
        names = on_this_server(ctx, read_blocks, self.block)
        near = islice(ctx.terrain.find(names, centre(seen.block), _NEAR_MISS), 1)
        return next(near, None)

    def __str__(self) -> str:
        return (
            f"break the block at {written(self.at)}"
            if self.at
            else f"break this {spoken(self.block or 'block')}"
        )
