"""Building something that a model, or a player, has drawn as shapes.

A shape is `box`, `walls`, `cylinder`, `ring`, `sphere` or `pyramid`, then a block, then two corners of the
box that it fills, or one for a single block. Later shapes replace earlier ones. The result is sited, supplied
and laid like any blueprint. It is data, and nothing in it is run. In chat the same is `design arch from box
cobblestone 0 0 0 4 3 0 / box air 1 0 0 3 2 0`.

These are refused, and the model is told why:

- more than 24 shapes or 1,000 blocks;
- an x or z outside 0 to 15, or a y outside -1 to 15, where 0 stands on the ground;
- a block that is not joined to the ground, or water that would run out;
- TNT, lava, fire, a respawn anchor, or a block that has no item or cannot be broken.
"""

import re
from typing import Annotated

from pydantic import Field, field_validator

from sapwood.behaviours.actions.build.choose_design import woods_at_hand
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.building import BuildStep
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.behaviours.words import written
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.blueprint import BadBlueprint
from sapwood.game.blueprints.shapes import check_shapes, read_shapes
from sapwood.game.gradual import over_ticks
from sapwood.game.tags import TREES
from sapwood.trees import Script

_NAME = re.compile(r"(?:(?:an?|the) )?([^\W\d_][\w'-]{0,23}(?: [\w'-]{1,24}){0,2})")


class Sketch(BuildStep):
    """Build a small thing that you draw. Corners are 0 to 15, y 0 is on the ground, later shapes win."""

    verb = "design"
    orders = ("design {name} from {shapes}",)
    verbatim = True
    name: str
    at: MaybePosition = None
    shapes: Annotated[
        tuple[str, ...], Field(description='["box|walls|cylinder|ring|sphere|pyramid BLOCK x y z x y z"]')
    ]

    @field_validator("name")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not (found := _NAME.fullmatch(" ".join(name.casefold().split()))):
            raise ValueError("Give it a name of up to three words, such as stone well.")
        return found[1]

    @field_validator("shapes", mode="before")
    @classmethod
    def _split(cls, shapes: object) -> object:
        return [part.strip() for part in re.split(r"[/;\n]", shapes)] if isinstance(shapes, str) else shapes

    @field_validator("shapes")
    @classmethod
    def _can_be_drawn(cls, shapes: tuple[str, ...]) -> tuple[str, ...]:
        check_shapes(shapes)
        return shapes

    def draw(self, ctx: Context, job: Job) -> Script[Blueprint]:
        if "wood" not in job.notes:
            job.notes["wood"] = next(iter((yield from woods_at_hand(ctx))), TREES[0])
        try:
            return (yield from over_ticks(read_shapes(self.name, self.shapes, job.notes["wood"])))
        except BadBlueprint as error:
            raise Impossible(str(error)) from None

    def __str__(self) -> str:
        return f"build the {self.name} as drawn" + (f" at {written(self.at)}" if self.at else "")
