"""Going some way in a direction."""

import math
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count
from sapwood.behaviours.words import written
from sapwood.game.geometry import SIDES, Vec, beside, standing_in
from sapwood.game.routing import Away, Toward
from sapwood.trees import Failed, Script

_COMPASS = (*SIDES, "northeast", "northwest", "southeast", "southwest")
_TURNS = {"forward": 0, "right": 1, "back": 2, "left": 3}
_OTHER_NAMES = {
    **dict.fromkeys(("forwards", "ahead", "straight", "straightahead", "thatway", "thisway"), "forward"),
    **dict.fromkeys(("backward", "backwards"), "back"),
    "away": "aside",
}
_BY_THE_COMPASS, _A_FEW = 10, 3  # blocks, when no distance is given
_SIDESTEP_EFFORT = 2000
_BLOCKS = "[blocks|block|steps|step|paces|meters|metres]"
_GO = "walk|go|run|move|head|step|travel"


def _direction(text: str) -> str:
    name = "".join(filter(str.isalnum, text.casefold()))
    if (name := _OTHER_NAMES.get(name, name)) not in (*_COMPASS, *_TURNS, "aside"):
        raise ValueError("Which way: north, east, south or west?")
    return name


class Walk(Step):
    """Walk in a direction, or step aside."""

    orders = (
        f"{_GO} {{direction}} [for|by] [about] [{{distance}}] {_BLOCKS}",
        f"{_GO} [about] [{{distance}}] {_BLOCKS} [to the|your|my] {{direction}}",
        "take {distance} step|steps [to the|your|my] {direction}",
    )
    arrives = True
    direction: Annotated[str, AfterValidator(_direction), Field(description="north, left, aside...")]
    distance: Count | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_a_step(cls, data: Any) -> Any:
        return {**data, "distance": 1} if isinstance(data, dict) and data.get("distance") == "a" else data

    @property
    def blocks(self) -> int:
        return self.distance or (_BY_THE_COMPASS if self.direction in _COMPASS else _A_FEW)

    def run(self, ctx: Context, job: Job) -> Script:
        goal = self._goal(ctx, job)
        if isinstance(goal, Away):
            try:
                yield from travel(ctx, goal, alter=False, effort=_SIDESTEP_EFFORT)
            except Failed:
                job.notes["tight"] = True  # In a passage, the next try goes on ahead instead.
                raise
        else:
            yield from trek(ctx, goal)
        job.result = f"I am at {written(standpoint(ctx))}"

    def done(self, ctx: Context, job: Job) -> bool:
        began = noted_position(ctx, job, "from")
        return (
            job.finished and began is not None and self._goal(ctx, job).reached(ctx.terrain, standpoint(ctx))
        )

    def __str__(self) -> str:
        return "step aside" if self.direction == "aside" else f"go {self.direction} {self.blocks} blocks"

    def _goal(self, ctx: Context, job: Job) -> Toward | Away:
        start = standing_in(note_position(ctx, job, "from", standpoint(ctx)))
        if self.direction == "aside":
            return Away(
                [start, *self._the_way_of_the_asker(ctx, job, start)], min(self.blocks, _BY_THE_COMPASS)
            )
        sides = [side for side in SIDES if side in self.direction]
        if not sides:  # Left and right are the speaker's.
            turned = SIDES.index(viewpoint(ctx, job).facing) + _TURNS[self.direction]
            sides = [SIDES[turned % len(SIDES)]]
        x, _, z = (sum(parts) for parts in zip(*(beside((0, 0, 0), side) for side in sides), strict=True))
        far = self.blocks / math.hypot(x, z)
        return Toward(start[0] + x * far, start[2] + z * far, radius=min(1, self.blocks / 4))

    def _the_way_of_the_asker(self, ctx: Context, job: Job, start: Vec) -> list[Vec]:
        """Where they stand, and where they would be if they walked on past the body."""
        if "asker" not in job.notes:
            asker = ctx.senses.player(job.requester)
            job.notes["asker"] = asker.position if asker else start
        x, y, z = job.notes["asker"]
        gap = math.dist((x, z), start[::2]) or 1
        beyond = start[0] + (start[0] - x) / gap * _A_FEW, start[1], start[2] + (start[2] - z) / gap * _A_FEW
        return [(x, y, z), beyond] if "tight" not in job.notes else [(x, y, z)]
