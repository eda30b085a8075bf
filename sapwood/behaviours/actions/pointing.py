"""Where a speaker stands and looks, which is what "this", "that" and "ahead" mean."""

import math
from collections.abc import Iterable

import msgspec

from sapwood.behaviours.actions.here import footing_under, was_sent, where_asker_is
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.senses import Me
from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Face, Pos, Vec, cell, eyes, gaze
from sapwood.game.terrain import UNKNOWN, Terrain
from sapwood.mind.tasks import Task

SIGHT = 32
"""How far off a block can be pointed at."""

_STRIDE = 0.05
_BODY_HEIGHT = 0.8  # where one looks at a mob, above its feet
_MEMO = "viewpoint"
_CLEAR = blocks.mask(("air", "cave_air", "void_air", "water", "lava", "bubble_column")).tobytes()


class Viewpoint(msgspec.Struct, frozen=True):
    """`block` is the first that the gaze meets, if any within `SIGHT`."""

    feet: Pos
    eye: Vec
    gaze: Vec
    facing: Face
    block: Pos | None
    dimension: str = "overworld"

    def angle_to(self, point: Vec) -> float:
        """How far a point lies off the line of sight, in degrees."""
        along = sum(way * (to - start) for way, to, start in zip(self.gaze, point, self.eye, strict=True))
        return math.degrees(math.acos(max(-1.0, min(1.0, along / (math.dist(point, self.eye) or 1)))))

    def mob_in_view(self, mobs: Iterable[Entity], degrees: float, reach: float = SIGHT) -> Entity | None:
        """The nearest to the line of sight, of those that are at most `degrees` off it."""

        def angle(mob: Entity) -> float:
            x, y, z = mob.position
            return self.angle_to((x, y + _BODY_HEIGHT, z))

        seen = (mob for mob in mobs if angle(mob) <= degrees and math.dist(mob.position, self.eye) <= reach)
        return min(seen, key=angle, default=None)


def viewpoint(ctx: Context, job: Job) -> Viewpoint:
    """That of whoever asked, as it was when they spoke.

    The body stands in for someone who is not in the game, but points at no block.
    After a `goto`, the feet are the body's.
    """
    if job.task is not None and _MEMO in job.task.memo:
        seen = msgspec.convert(job.task.memo[_MEMO], Viewpoint)
    else:
        seen = _viewpoint_now(ctx, job)
    if seen.dimension != ctx.senses.dimension:
        raise Impossible("I am no longer in the dimension where I was asked")
    return msgspec.structs.replace(seen, feet=standpoint(ctx)) if was_sent(ctx, job) else seen


def viewpoint_of(ctx: Context, who: Entity | Me) -> Viewpoint:
    """Where a player stands and looks at this moment."""
    eye, ray = eyes(who.position), gaze(who.yaw, who.pitch)
    feet = footing_under(ctx, who.position)
    facing = SIDES[round(-who.yaw / (math.pi / 2)) % len(SIDES)]
    return Viewpoint(feet, eye, ray, facing, _first_block(ctx.terrain, eye, ray), ctx.senses.dimension)


def _first_block(terrain: Terrain, eye: Vec, ray: Vec) -> Pos | None:
    """The first block along a ray, which passes over slabs and through fluids."""
    for step in range(1, round(SIGHT / _STRIDE)):
        far = step * _STRIDE
        point = eye[0] + ray[0] * far, eye[1] + ray[1] * far, eye[2] + ray[2] * far
        if (state := terrain.state(*(pos := cell(point)))) == UNKNOWN:
            return None
        if not _CLEAR[state] and _is_hit(state, point):
            return pos
    return None


def note_viewpoint(ctx: Context, task: Task) -> None:
    """Keep with a new task how its requester stood, since they will have moved by the time its turn comes."""
    is_new = task.open and not task.started and _MEMO not in task.memo
    if is_new and (speaker := ctx.senses.player(task.behalf or task.requester)):
        task.memo[_MEMO] = msgspec.to_builtins(viewpoint_of(ctx, speaker))


def _viewpoint_now(ctx: Context, job: Job) -> Viewpoint:
    if speaker := ctx.senses.player(job.requester):
        return viewpoint_of(ctx, speaker)
    feet = standpoint(ctx) if was_sent(ctx, job) else where_asker_is(ctx, job)
    return msgspec.structs.replace(viewpoint_of(ctx, ctx.me), feet=feet, block=None)


def _is_hit(state: int, point: Vec) -> bool:
    """A block that nothing collides with, such as a flower or a torch, is taken to fill most of its cell."""
    x, y, z = (part % 1 for part in point)
    shape = blocks.boxes(state) or ((0.15, 0.0, 0.15, 0.85, 0.8, 0.85),)
    return any(box[0] <= x <= box[3] and box[1] <= y <= box[4] and box[2] <= z <= box[5] for box in shape)
