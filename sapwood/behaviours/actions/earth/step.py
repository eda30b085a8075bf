"""What the earthwork skills share."""

import re
from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from pydantic import BeforeValidator

from sapwood.behaviours.actions.earth.carry_out import carry_out
from sapwood.behaviours.actions.earth.permission import get_permission
from sapwood.behaviours.actions.earth.spoil import spoil
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.pointing import Viewpoint
from sapwood.behaviours.conscious import Impossible, Job, Part, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.earthworks import (
    BARE,
    HEADROOM,
    LONGEST_SIDE,
    Cuboid,
    Earthwork,
    Passage,
    Shape,
    Terrace,
    meets,
    too_large,
)
from sapwood.game.geometry import SIDES, Pos, corners, shift
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.terrain import UNKNOWN
from sapwood.mind.privacy import confidant_of
from sapwood.trees import Script

LONGEST_PASSAGE = 256

_WORTH_SHARING = 12  # cells
_PLOT, _POINTING_RANGE, _TALLEST = 11, 12, 32


def _length(value: object) -> int:
    text = re.sub(r"[- ]blocks?$", "", str(value).casefold())
    if not text.isdecimal() or not 1 <= int(text[:9]) <= LONGEST_PASSAGE:
        raise ValueError(f"{text[:40]!r} will not do as a length; give 1 to {LONGEST_PASSAGE} blocks.")
    return int(text)


def _heading(value: object) -> str:
    word = re.sub(r"^(going |heading |to the )|wards?$", "", str(value).casefold())
    if word not in SIDES:
        raise ValueError(f"{str(value)[:40]!r} is not a direction; say north, east, south or west.")
    return word


def _size(value: object) -> str:
    """Reads "9", "5x7" and "5 by 7 by 3"."""
    sides = str(value).casefold().replace("by", "x").replace(" ", "").split("x")
    if len(sides) > 3 or not all(side.isdecimal() and 1 <= int(side[:9]) <= LONGEST_SIDE for side in sides):
        raise ValueError(f"Give a size such as 5 by 7, of 1 to {LONGEST_SIDE} a side, or X Y Z to X Y Z.")
    return " by ".join(sides * 2 if len(sides) == 1 else sides)


Size = Annotated[str, BeforeValidator(_size)]
Length = Annotated[int, BeforeValidator(_length)]
Heading = Annotated[Literal["north", "east", "south", "west"], BeforeValidator(_heading)]


class EarthworkStep(Step):
    """A base for skills that stake out a shape, say what they took the order to mean, and make it so."""

    attempts = 4
    tenses: ClassVar[tuple[str, str]]
    """Its verb as it is said before and after the work, such as "dig" and "dug"."""

    @abstractmethod
    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        """The shape, and words for it that follow the verb, such as "a tunnel of 9 blocks north"."""

    def is_exact(self) -> bool:
        """Whether the order leaves nothing to be guessed."""
        return False

    def prepare(self, ctx: Context, job: Job, shape: Shape) -> Script | None:
        """Whatever comes between staking out and the work."""
        return None

    def run(self, ctx: Context, job: Job) -> Script:
        work = yield from self._set_out(ctx, job)
        yield from carry_out(ctx, work, job)
        job.result = f"{self.tenses[1]} {job.notes['meaning']}"
        if not ctx.inventory.free and spoil(ctx, work):
            job.result += ", but my inventory is full, so some of what I dug is lying there"

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        """A passage has room for only one at its face."""

        def plan() -> Script[dict[str, Any]]:
            work = yield from self._set_out(ctx, job)
            wrong = work.wrong(ctx.terrain)
            if in_view := all(map(ctx.terrain.knows, (work.low, work.high))) and not work.heading:
                yield from get_permission(ctx, work, wrong, job)
            job.notes["with others"] = in_view and len(wrong) >= _WORTH_SHARING
            return {key: value for key, value in job.notes.items() if key != "agreed"}

        job.notes |= (yield from part.agree("plan", dict[str, Any], plan)) | job.notes
        if job.notes["with others"]:
            yield from part.help_then_finish(
                carry_out(ctx, self.shape(job).earthwork(), job, len(part.hands))
            )
        else:
            yield from part.by_one()

    def _set_out(self, ctx: Context, job: Job) -> Script[Earthwork]:
        if "shape" not in job.notes:
            stay_in_dimension(ctx, job)
            shape, job.notes["meaning"] = self.stake_out(ctx, job)
            job.notes["shape"] = msgspec.to_builtins(shape)
            if not (self.is_exact() or (job.task and job.task.quiet)):
                ctx.say(f"I will {self.tenses[0]} {job.notes['meaning']}.", confidant_of(job.task) or None)
            yield from job.save()
        shape = self.shape(job)
        yield from self.prepare(ctx, job, shape) or ()
        return shape.earthwork()

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and not self.shape(job).earthwork().wrong(ctx.terrain, unseen=False)

    @staticmethod
    def shape(job: Job) -> Shape:
        shape: Shape = msgspec.convert(job.notes["shape"], Shape)
        return shape


def check_size(corner: Pos | None, opposite: Pos | None) -> None:
    """For a skill's validator."""
    if (corner is None) != (opposite is None):
        raise ValueError("A region needs two corners: X Y Z to X Y Z.")
    if corner and opposite and (refusal := too_large(corner, opposite)):
        raise ValueError(refusal)


def sides_of(size: Size | None) -> tuple[int, int, int | None]:
    """Width, length and any height. The height is the last of three, or the odd one out of "5 by 3 by 5"."""
    width, length, *rest = map(int, size.split(" by ")) if size else (_PLOT, _PLOT)
    return (width, width, length) if rest == [width] else (width, length, rest[0] if rest else None)


def plot_at(seen: Viewpoint, size: Size | None) -> tuple[Pos, Pos]:
    """A plot at a speaker's feet, around what they look at if that is near, and else around them.

    Its length runs the way that they face.
    """
    (x, y, z), (width, length, _) = seen.feet, sides_of(size)
    dx, dz = (length, width) if seen.facing in ("east", "west") else (width, length)
    if seen.block and max(abs(seen.block[0] - x), abs(seen.block[2] - z)) <= _POINTING_RANGE:
        x, _, z = seen.block
    low = x - dx // 2, y, z - dz // 2
    return low, shift(low, dx - 1, 0, dz - 1)


def terrace(ctx: Context, one: Pos, other: Pos, *, fill: int = 0, roofed: bool = False) -> Terrace:
    """Up to the top of whatever stands on a plot, or if it is `roofed`, only as high as a room."""
    low, high = corners(one, other)
    above = ctx.terrain.box(low, (high[0], low[1] + _TALLEST - 1, high[2]))
    standing = ~meets(BARE).take(above) & (above != UNKNOWN)
    tallest = 0 if roofed else int(standing.any(axis=(1, 2)).nonzero()[0].max(initial=0))
    high = high[0], max(high[1], low[1] + HEADROOM - 1, low[1] + tallest), high[2]
    _refuse_if_too_large(low, high)
    return Terrace(low, high, fill)


def box(one: Pos, other: Pos) -> Cuboid:
    """A region to be emptied."""
    _refuse_if_too_large(one, other)
    return Cuboid(*corners(one, other))


def _refuse_if_too_large(one: Pos, other: Pos) -> None:
    if refusal := too_large(one, other):
        raise Impossible(refusal[0].lower() + refusal[1:])


def route_of(way: Passage, length: int) -> str:
    return f"{length} blocks {way.heading}, from {written(way.start)} to {written(way.step(way.length))}"


def whole_block(name: str) -> str:
    """For a validator: an item, or a group, that places a whole cube."""
    item = ITEMS[members(name)[0]]
    if not (item.places and blocks.FULL[blocks.state(item.places)]):
        raise ValueError(f"I can use only whole blocks for that, and {spoken(name)} is not one.")
    return name


def most_held(ctx: Context, name: str) -> str:
    return max(members(name), key=lambda item: ctx.inventory[item])
