"""The build skill: a design or a named blueprint, a site for it, and then the work."""

import re
from collections import Counter
from itertools import islice
from typing import Annotated, Any, Self, get_args

import msgspec
from pydantic import Field, field_validator, model_validator

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.building.construction import construct
from sapwood.behaviours.skills.building.site import Site, cells
from sapwood.behaviours.skills.building.supplies import next_load
from sapwood.behaviours.skills.fields import MaybePosition, spoken, written
from sapwood.behaviours.skills.labour.chests import supplies
from sapwood.behaviours.skills.labour.planning import plan_for
from sapwood.behaviours.skills.labour.seeking import look_around, sources
from sapwood.behaviours.skills.labour.trekking import trek
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint, Design, find_blueprint, load_blueprint
from sapwood.game.blueprints.designs import Furniture, Kind, Roof, Side
from sapwood.game.blueprints.siting import sites
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.routing import Toward
from sapwood.game.tags import TREES
from sapwood.game.terrain import MAX_Y, MIN_Y
from sapwood.mind.jobs import Failure
from sapwood.trees import Script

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
_SEARCH_RADII = 16, 40
_SITES_CHECKED = 40
_PLENTY_OF_TREES = 24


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
            notes["wood"], notes["glass"] = _wood_at_hand(ctx), _is_glass_at_hand(ctx)
        blueprint = yield from self._blueprint(ctx, job)
        if "corner" not in notes:
            corner = yield from (
                _survey(ctx, blueprint, self.at) if self.at else _choose_site(ctx, job, blueprint)
            )
            site = Site(ctx.terrain, blueprint, corner)
            yield from plan_for(ctx, site.bill())  # What cannot be had is refused before any work.
            footing = site.hollows()
            notes.update(
                corner=corner,
                footing=footing,
                load=dict(next_load(ctx, Site(ctx.terrain, blueprint, corner, footing))),
            )
            job.progress(0, site.total, f"building at {written(corner)}")
        x, y, z = notes["corner"]
        left_out = yield from construct(ctx, blueprint, (x, y, z), job)
        width, _, length = blueprint.size
        middle = x + width // 2, y + blueprint.sunk, z + length // 2
        ctx.mind.places.mark(spoken(blueprint.name), middle, region=ctx.senses.dimension)
        job.result = f"built the {spoken(blueprint.name)} at {written((x, y + blueprint.sunk, z))}"
        if left_out:
            job.result += f", less {left_out} blocks that no player can place"

    def _design(self, *, windows: bool) -> Design:
        """`windows` is what to do if nobody said."""
        said = self.model_dump(exclude={"what", "at"}, exclude_none=True)
        if self.material:
            said["material"] = _COMMON_MATERIALS.get(
                self.material.casefold().replace(" ", "_"), self.material
            )
        return Design(**{"kind": self.what, "windows": windows, **said})

    def _blueprint(self, ctx: Context, job: Job) -> Script[Blueprint]:
        wood, folder = job.notes["wood"], ctx.conduct.blueprints
        if self.what in _KINDS:
            return self._design(windows=job.notes["glass"]).draw(wood)
        if folder is None:
            raise Impossible("I know a house, a shelter, a wall and a tower, and I have no blueprint folder")
        kept = ctx.blackboard.get("blueprint")
        if "corner" in job.notes and kept and kept[0] == (self.what, wood):
            blueprint: Blueprint = kept[1]
            return blueprint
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


def _wood_at_hand(ctx: Context) -> str:
    """The wood that it has most of, or else the tree of which a house's worth is nearest."""
    have = supplies(ctx) + Counter(ctx.inventory.counts)
    planks = {tree: have[f"{tree}_planks"] + 4 * have[f"{tree}_log"] for tree in TREES}
    if max(planks.values()) >= 2 * _PLENTY_OF_TREES:
        return max(planks, key=planks.__getitem__)
    seen: Counter[str] = Counter()
    for _, pos in sources(ctx, [f"{tree}_log" for tree in TREES]):
        seen[ctx.terrain.name(pos).removesuffix("_log")] += 1
        if seen.most_common(1)[0][1] >= 3 * _PLENTY_OF_TREES:
            break
    return max(seen, key=seen.__getitem__, default=TREES[0])


def _is_glass_at_hand(ctx: Context) -> bool:
    have = supplies(ctx) + Counter(ctx.inventory.counts)
    return bool(
        have["glass"] or have["sand"] or any(work < 60 for work, _ in islice(sources(ctx, ["sand"]), 1))
    )


def _objection(ctx: Context, site: Site) -> str | None:
    """Why a site cannot be used, if it cannot."""
    if site.low[1] <= MIN_Y or site.high[1] > MAX_Y:
        return "it would not fit between the bottom and the top of the world"
    for pos in cells(site.missing()):
        if not ctx.claims.may_alter(pos):
            return f"{written(pos)} is protected"
    for pos in cells(site.in_the_way()):
        if not ctx.claims.may_break(pos) or blocks.block_of(ctx.terrain.state(*pos)).hardness is None:
            return (
                f"the {spoken(ctx.terrain.name(pos))} at {written(pos)} is in the way, and not mine to break"
            )
    return None


def _survey(ctx: Context, blueprint: Blueprint, at: Pos) -> Script[Pos]:
    """The corner for a site that was asked for, where `at` is at the level that one walks on."""
    corner = shift(at, dy=-blueprint.sunk)
    site = Site(ctx.terrain, blueprint, corner)
    if not site.is_known():
        yield from trek(ctx, Toward(at[0] + blueprint.size[0] / 2, at[2] + blueprint.size[2] / 2, 8))
    if objection := _objection(ctx, site):
        raise Impossible(objection)
    return corner


def _choose_site(ctx: Context, job: Job, blueprint: Blueprint) -> Script[Pos]:
    """The best site near whoever asked."""
    asker = ctx.senses.player(job.requester)
    around = feet_cell(asker.position if asker else ctx.me.position)
    people = [feet_cell(entity.position) for entity in ctx.senses.entities if entity.kind == "player"]
    for radius in _SEARCH_RADII:
        found = sites(ctx.terrain, blueprint, around, radius, [*people, feet_cell(ctx.me.position)])
        for corner in islice(found, _SITES_CHECKED):
            yield None
            if _objection(ctx, Site(ctx.terrain, blueprint, corner)) is None:
                return corner
    raise Impossible("I find no dry, level, free ground for it nearby; say where, with 'at X Y Z'")
