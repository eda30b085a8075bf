"""What the earthwork skills share."""

import re
from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from pydantic import BeforeValidator

from sapwood.behaviours.actions.earth.carry_out import carry_out
from sapwood.behaviours.actions.earth.permission import get_leave
from sapwood.behaviours.actions.earth.spoil import spoil
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.pointing import Viewpoint
from sapwood.behaviours.conscious import Impossible, Job, Part, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.earthworks import BARE, HEADROOM, Earthwork, Passage, Shape, Terrace, meets, too_large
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
    text = str(value).casefold().removesuffix("-block")
    if not text.isdecimal() or not 1 <= int(text[:9]) <= LONGEST_PASSAGE:
        raise ValueError(f"{text[:40]!r} will not do as a length; give 1 to {LONGEST_PASSAGE} blocks.")
    return int(text)


def _heading(value: object) -> str:
    word = re.sub(r"^(going |heading |to the )|wards?$", "", str(value).casefold())
    if word not in SIDES:
        raise ValueError(f"{word[:40]!r} is not a direction; say north, east, south or west.")
    return word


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
                yield from get_leave(ctx, work, wrong, job)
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


def plot_at(seen: Viewpoint, size: int | None) -> tuple[Pos, Pos]:
    """A square at a speaker's feet, around what they look at if that is near, and else around them."""
    (x, y, z), size = seen.feet, size or _PLOT
    if seen.block and max(abs(seen.block[0] - x), abs(seen.block[2] - z)) <= _POINTING_RANGE:
        x, _, z = seen.block
    low = x - size // 2, y, z - size // 2
    return low, shift(low, size - 1, 0, size - 1)


def terrace(ctx: Context, one: Pos, other: Pos, *, fill: int = 0, roofed: bool = False) -> Terrace:
    """Up to the top of whatever stands on a plot, or if it is `roofed`, only as high as a room."""
    low, high = corners(one, other)
    above = ctx.terrain.box(low, (high[0], low[1] + _TALLEST - 1, high[2]))
    standing = ~meets(BARE).take(above) & (above != UNKNOWN)
    tallest = 0 if roofed else int(standing.any(axis=(1, 2)).nonzero()[0].max(initial=0))
    high = high[0], max(high[1], low[1] + HEADROOM - 1, low[1] + tallest), high[2]
    if refusal := too_large(low, high):
        raise Impossible(refusal[0].lower() + refusal[1:])
    return Terrace(low, high, fill)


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
