"""The build skill: a design or a named blueprint, a site for it, and then the work."""

import re
from typing import Annotated, Any, Self, get_args

import msgspec
from pydantic import Field, field_validator, model_validator

from sapwood.behaviours.actions.build.choose_site import choose_site, survey
from sapwood.behaviours.actions.build.construct import construct
from sapwood.behaviours.actions.build.materials import is_glass_at_hand, next_load, wood_at_hand
from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.get.plan import plan_for
from sapwood.behaviours.actions.notes import note_position, noted_position, stay_in_dimension
from sapwood.behaviours.actions.search import look_around
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.behaviours.words import spoken, written
from sapwood.game.blueprints import Blueprint, Design, find_blueprint, load_blueprint
from sapwood.game.blueprints.designs import Furniture, Kind, Roof, Side
from sapwood.game.tags import TREES
from sapwood.mind.jobs import Failure
from sapwood.trees import Script, phase

__all__ = ["Build", "construct"]

_KINDS = {**{kind: kind for kind in get_args(Kind)}, "home": "house", "cabin": "house", "hut": "shelter"}
_NAME = re.compile(r"\w[\w.-]{0,63}")
_SIZE = re.compile(r"\b(\d{1,3}) ?(?:x|by) ?(\d{1,3})(?: ?(?:x|by) ?(\d{1,3}))?\b")
_SCALES = {"small": 5, "little": 5, "tiny": 5, "big": 11, "large": 11}
_PADDING = {
    "a",
    "an",
    "the",
    "me",
    "us",
    "new",
    "nice",
    "simple",
    "of",
    "out",
    "from",
    "with",
    "made",
    "here",
}
_COMMON_MATERIALS = {"wood": "planks", "wooden": "planks", "stone": "cobblestone"}
_COMMON_MATERIALS |= {tree: f"{tree}_planks" for tree in TREES}
_WIDEST = 64


class Build(Step):
    """Build, with site and materials found."""

    orders = ("build {what} [at {at}]",)
    attempts = 4
    what: Annotated[str, Field(description="house|shelter|wall|tower|blueprint name")] = "house"
    material: str | None = None
    width: int | None = None
    length: int | None = None
    height: int | None = None
    roof: Roof | None = None
    door: Side | None = None
    windows: bool | None = None
    furniture: tuple[Furniture, ...] | None = None
    at: MaybePosition = None

    @model_validator(mode="before")
    @classmethod
    def _read_description(cls, data: Any) -> Any:
        """Words such as "a 9x7 birch house" give the size and the material as well as the kind."""
        if not isinstance(data, dict) or not isinstance(text := data.get("what"), str):
            return data
        size = _SIZE.search(text.casefold())
        words = [word for word in _SIZE.sub(" ", text.casefold()).split() if word not in _PADDING]
        kinds = [word for word in words if word in _KINDS]
        if len(kinds) != 1:
            return {**data, "what": words[0] if len(words) == 1 else text}
        said: dict[str, object] = {}
        if scale := next((_SCALES[word] for word in words if word in _SCALES), None):
            said = {"width": scale} if kinds == ["wall"] else {"width": scale, "length": scale}
        if size:
            straight = kinds == ["wall"] and not size[3]
            measures = ("width", "height") if straight else ("width", "length", "height")
            said = {measure: int(n) for measure, n in zip(measures, size.groups(), strict=False) if n}
        if material := "_".join(word for word in words if word not in _KINDS and word not in _SCALES):
            said["material"] = material
        return {
            **said,
            **{key: value for key, value in data.items() if value is not None},
            "what": _KINDS[kinds[0]],
        }

    @field_validator("what")
    @classmethod
    def _is_a_name(cls, what: str) -> str:
        if not _NAME.fullmatch(what):
            raise ValueError(
                "I can build a house, shelter, wall or tower, or a blueprint by its one-word name."
            )
        return what

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if self.what in _KINDS:
            self._design(windows=True).draw()
        return self

    def run(self, ctx: Context, job: Job) -> Script:
        notes = job.notes
        if "wood" not in notes:
            yield from look_around(ctx)
            if self.what in ("house", "shelter", "tower") and wood_at_hand(ctx) is None:
                yield from obtain(ctx, {"log": 1}, job)  # The first tree that it finds decides the wood.
            notes["wood"], notes["glass"] = wood_at_hand(ctx) or TREES[0], is_glass_at_hand(ctx)
        blueprint = yield from self._blueprint(ctx, job)
        if max(blueprint.size[::2]) > _WIDEST:
            raise Impossible(
                f"it is over {_WIDEST} blocks across, more than I can keep in view; build it in parts"
            )
        if "corner" not in notes:
            yield from phase("choose a site", self._stake_out(ctx, job, blueprint))
        x, y, z = note_position(ctx, job, "corner", notes["corner"])
        left_out = yield from construct(ctx, blueprint, (x, y, z), job)
        width, _, length = blueprint.size
        middle = x + width // 2, y + blueprint.sunk, z + length // 2
        ctx.mind.places.mark(spoken(blueprint.name), middle, region=ctx.senses.dimension)
        job.result = f"built the {spoken(blueprint.name)} at {written((x, y + blueprint.sunk, z))}"
        if left_out:
            job.result += f", less {left_out} blocks that no player can place"

    def done(self, ctx: Context, job: Job) -> bool:
        corner = noted_position(ctx, job, "corner")
        if not job.finished or corner is None or (blueprint := self._at_hand(ctx, job)) is None:
            return False
        site = Site(ctx.terrain, blueprint, corner)
        return not (len(site.missing()) or len(site.in_the_way()))

    def _stake_out(self, ctx: Context, job: Job, blueprint: Blueprint) -> Script:
        """Settle where it goes and what to fetch first. What cannot be had is refused before any work."""
        if self.at:
            corner = yield from survey(ctx, blueprint, self.at)
        else:
            corner = yield from choose_site(ctx, blueprint, job.requester)
        footing = Site(ctx.terrain, blueprint, corner).hollows()
        site = Site(ctx.terrain, blueprint, corner, footing)
        yield from plan_for(ctx, site.bill())
        stay_in_dimension(ctx, job)
        job.notes.update(corner=corner, footing=footing, load=dict(next_load(ctx, site)))
        job.progress(0, site.total, f"building at {written(corner)}")

    def _design(self, *, windows: bool) -> Design:
        """`windows` is what to do if nobody said."""
        said = self.model_dump(exclude={"what", "at"}, exclude_none=True)
        if self.material:
            said["material"] = _COMMON_MATERIALS.get(
                self.material.casefold().replace(" ", "_"), self.material
            )
        return Design(**{"kind": self.what, "windows": windows, **said})

    def _at_hand(self, ctx: Context, job: Job) -> Blueprint | None:
        """The blueprint, if that takes no reading of a file."""
        wood, kept = job.notes["wood"], ctx.blackboard.get("blueprint")
        if self.what in _KINDS:
            return self._design(windows=job.notes["glass"]).draw(wood)
        return kept[1] if "corner" in job.notes and kept and kept[0] == (self.what, wood) else None

    def _blueprint(self, ctx: Context, job: Job) -> Script[Blueprint]:
        if blueprint := self._at_hand(ctx, job):
            return blueprint
        wood, folder = job.notes["wood"], ctx.conduct.blueprints
        if folder is None:
            raise Impossible("I know a house, a shelter, a wall and a tower, and I have no blueprint folder")
        loaded: list[Blueprint | Failure] = []
        reading = ctx.mind.jobs.expect("blueprint", Blueprint, loaded.append)
        ctx.mind.jobs.run(
            reading, lambda: msgspec.to_builtins(load_blueprint(find_blueprint(folder, self.what), wood))
        )
        while not loaded:
            yield None
        if isinstance(loaded[0], Failure):
            raise Impossible(loaded[0].reason)
        ctx.blackboard["blueprint"] = (self.what, wood), loaded[0]
        return loaded[0]

    def __str__(self) -> str:
        material = f"{spoken(self.material)} " if self.material and self.what in _KINDS else ""
        return f"build {material}{self.what}" + (f" at {written(self.at)}" if self.at else "")
