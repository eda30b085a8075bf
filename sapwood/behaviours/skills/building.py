"""The build skill: a design or a named blueprint, a site for it, and then the work.

A model fills in a design's parameters, and code lays the blocks. A direct order takes the kind, the size and
the material. Sizes are width, length and height.

- `house`: 7 x 7 x 3 unless told (4-16, 4-16, 2-8), of planks, with log corners. It has a floor, gable roof,
    door, windows, torches, chest, crafting table.
- `shelter`: 4 x 4 x 2 unless told (3-16, 3-16, 2-8), of dirt. It has a floor, flat roof, door, torch.
- `tower`: 5 x 5 x 9 unless told (4-12, 4-12, 3-32), of cobblestone. It has a door, windows, torches, ladder,
    battlements.
- `wall`: 9 x 1 x 3 unless told (1-48, 1-48, 1-12), of cobblestone. With both a width and a length, it is an
    enclosure with a door.

- `material`: any whole block that does not fall. `wood` and `birch` mean planks, and `stone` means
    cobblestone.
- `roof`: `gable` or `flat`.
- `door`: the side that it is on; `south` unless said.
- `windows`: unless said, there are windows when glass or sand is held or sand is near.
- `furniture`: any of `bed`, `chest`, `crafting_table`, `furnace`.

Wooden parts are of the wood that the bot holds or that grows nearest. The usual house takes about 70 logs.

If no material is named, a house is the first of these that can be made from what the bot holds, has stored or
can see. The report says which: `built the house at 531 63 461 of cobblestone, as there is too little wood
here`.

1. Planks of one wood.
2. Walls of one wood and a roof of another.
3. Cobblestone, then sandstone, red sandstone and dirt. Each is tried with its furniture and then without.
4. After a search for trees has failed, dirt with no torches, and at worst with no door. This goes for a
    shelter too.

If the first load cannot be got after all, it chooses again. A material that you name is never replaced.

The next thing to do is always read from the difference between the world and the blueprint. So work goes on
after a fight, a night or a restart, and what a creeper blew away is laid again. The same blueprint ordered at
the same place is repaired.

1. **Site.** The ground with the least to level and clear, within 16 blocks if it can be, and 64 at most. It
    is never ice, and shallow water only if there is no dry ground. It keeps away from people and from
    anyone's building, yard, path or field. Nature is cleared and hollows up to 3 deep are filled. `at X Y Z`
    is refused if someone's block is in the way, and one that is put there later stays, and is reported.
2. **Materials** come a load at a time, lowest layers first. None is dug from the site.
3. **Layers** go up one by one, each block clicked so that it faces the right way. A block with nothing to be
    placed against gets a prop, which is then removed. Torches, lanterns and doors wait for their support.
4. **Plants** go in last, as far as they are held, stored or growing in sight. It tills the soil under each
    crop, and makes a hoe if it has none. It pours the water buckets that it holds or has stored into cells
    that are closed on all sides and below.
5. **Scaffolds** are dirt, and come down from the top. If the bot has walled itself in, it digs out and closes
    the hole.
6. **The check.** The task is done only if every block but plants and water is of the right type. Otherwise it
    is blocked, with the count and an example. The report names whatever differs from the blueprint: `built
    the plot at 5 64 5, but without 1 water and 1 carrots; with dirt for 1 farmland`.

Reading the file, choosing the site, listing materials, ordering the work and checking it each do a fixed
share of work a tick. A blueprint of 500,000 cells is therefore some seconds in starting, and stalls nothing.

A mob that stays where a block must go is hit until it moves, unless it is a pet, named or a villager.

In a script, `yield from construct(ctx, Design("tower", height=12).draw(wood="spruce"), corner=(10, 63, 10))`
builds a design, and `load_blueprint(path)` gives one from a file. In tests,
`sapwood.testing.inspection.inspect(world, blueprint, corner)` counts what is right.
"""

import re
from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Any, Self

import msgspec
from pydantic import Field, field_validator, model_validator

from sapwood.behaviours.actions.build.choose_design import (
    Variant,
    choose_variant,
    is_glass_at_hand,
    woods_at_hand,
)
from sapwood.behaviours.actions.build.choose_site import choose_site, survey
from sapwood.behaviours.actions.build.construct import construct, work_on
from sapwood.behaviours.actions.build.differences import differences
from sapwood.behaviours.actions.build.loading import read_blueprint
from sapwood.behaviours.actions.build.materials import check_obtainable, fetch, next_load
from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.actions.build.together import lend_a_hand
from sapwood.behaviours.actions.home import move_in
from sapwood.behaviours.actions.notes import note_position, stay_in_dimension
from sapwood.behaviours.actions.team.escort import scout_with
from sapwood.behaviours.conscious import Impossible, Job, Part, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.behaviours.words import spoken, written
from sapwood.game.blueprints import Blueprint, Design
from sapwood.game.blueprints.describing import described, usual_material
from sapwood.game.blueprints.designs import Furniture, Roof, Side
from sapwood.game.blueprints.loading import SUFFIXES
from sapwood.game.blueprints.means import buildable
from sapwood.game.blueprints.naming import title_of
from sapwood.game.geometry import Pos
from sapwood.game.gradual import at_once, over_ticks
from sapwood.game.spelling import UnknownName
from sapwood.game.tags import TREES
from sapwood.trees import Script, phase

__all__ = ["Build", "construct"]

_NAME = re.compile(r"[^/\\:]{1,100}")
_WHEREABOUTS = re.compile(
    r"\s(at|over|across|around|near|next|beside|behind|between|by(?! ?\d)|for|in|on|to)\s", re.I
)
_WIDEST = 64
_MOST_CHANGES_OF_PLAN = 3


class BuildStep(Step):
    """A base for skills that draw a blueprint, and build it `at` a position or on a site of their choice."""

    attempts = 4

    if TYPE_CHECKING:
        at: Pos | None

    @abstractmethod
    def draw(self, ctx: Context, job: Job) -> Script[Blueprint]:
        """The blueprint, which must be the same after an interruption."""

    def run(self, ctx: Context, job: Job) -> Script:
        notes = job.notes
        blueprint = yield from self.draw(ctx, job)
        if "corner" not in notes:
            yield from phase("choose a site", self._stake_out(ctx, job, blueprint))
        x, y, z = note_position(ctx, job, "corner", notes["corner"])
        site = yield from work_on(ctx, blueprint, (x, y, z), job)
        (width, _, length), name = blueprint.size, title_of(blueprint.name)
        middle = x + width // 2, y + blueprint.sunk, z + length // 2
        move_in(ctx, name, middle, (x, y, z), (x + width - 1, y + blueprint.size[1] - 1, z + length - 1))
        ctx.mind.places.mark(name, middle, region=ctx.senses.dimension)
        job.result = f"built the {name} at {written((x, y + blueprint.sunk, z))}"
        if notes.get("makeshifts"):
            job.result += f" {notes['makeshifts']}, as there is too little wood here"
        if unlike := str((yield from over_ticks(differences(ctx.terrain, blueprint, (x, y, z))))):
            job.result += f", but {unlike}"
        ctx.blackboard["building site"] = site

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        def plan() -> Script[dict[str, Any]]:
            blueprint = yield from self.draw(ctx, job)
            if "corner" not in notes:
                yield from phase("choose a site", self._stake_out(ctx, job, blueprint))
            notes.pop("load", None)
            return {key: value for key, value in notes.items() if key != "agreed"}

        def lend() -> Script:
            blueprint = yield from self.draw(ctx, job)
            yield from lend_a_hand(
                ctx, blueprint, note_position(ctx, job, "corner", notes["corner"]), job, part
            )

        notes = job.notes
        notes["with others"] = True
        agreed = yield from part.agree("plan", dict[str, Any], plan, lambda name: scout_with(ctx, name))
        notes |= agreed | notes
        yield from part.help_then_finish(lend())

    def done(self, ctx: Context, job: Job) -> bool:
        site: Site | None = ctx.blackboard.get("building site") if job.finished else None
        if site is not None:
            at_once(site.look())  # It is quick, as only what has changed since the last look is compared.
        return site is not None and not (site.missing.any() or site.in_the_way.any())

    def _stake_out(self, ctx: Context, job: Job, blueprint: Blueprint) -> Script:
        """Settle where it goes and what to fetch first. What cannot be had is refused before any work."""
        blueprint = yield from over_ticks(buildable(blueprint))
        if self.at:
            corner = yield from survey(ctx, blueprint, self.at)
        else:
            corner = yield from choose_site(ctx, blueprint, job)
        site = Site(ctx.terrain, blueprint, corner)
        yield from over_ticks(site.look())
        footing = yield from over_ticks(site.hollows())
        site = Site(ctx.terrain, blueprint, corner, footing)
        yield from over_ticks(site.look())
        yield from check_obtainable(ctx, (yield from over_ticks(site.bill())))
        load = yield from over_ticks(next_load(ctx, site))
        stay_in_dimension(ctx, job)
        job.notes.update(corner=corner, footing=footing, load=dict(load))
        job.progress(
            0,
            site.total,
            " ".join(filter(None, (f"building at {written(corner)}", job.notes.get("makeshifts")))),
        )


class Build(BuildStep):
    """Build, with site and materials found."""

    orders = ("build {what} [at {at}]",)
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

    @field_validator("what")
    @classmethod
    def _is_a_name(cls, what: str) -> str:
        """Words that say where, as "a bridge over the river" does, are left for a model to read."""
        if not _NAME.fullmatch(what) or (_WHEREABOUTS.search(what) and not what.lower().endswith(SUFFIXES)):
            raise ValueError(
                "I can build a house, shelter, wall or tower, or a blueprint by its name, such as "
                "mill_on_a_hill. Say where with 'at X Y Z'."
            )
        return what

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        self.design()
        return self

    def design(self) -> Design | None:
        """What its words and fields describe. None if they make sense only as the name of a blueprint."""
        said = described(self.what)
        if not said:
            return None
        said |= self._details()
        if "material" in said:
            said["material"] = usual_material(said["material"])
        design = Design(**said)
        try:
            design.check()
        except UnknownName:
            if self._details():
                raise
            return None
        return design

    def draw(self, ctx: Context, job: Job) -> Script[Blueprint]:
        return (yield from self._from_the_folder(ctx, job)) or (yield from self._from_the_land(ctx, job))

    def _from_the_folder(self, ctx: Context, job: Job) -> Script[Blueprint | None]:
        """The blueprint that goes by its words. That comes before a design which they also describe."""
        notes, design = job.notes, self.design()
        if design and (self._details() or "glass" in notes or ctx.conduct.blueprints is None):
            return None
        if "wood" not in notes:
            notes["wood"] = next(iter((yield from woods_at_hand(ctx))), TREES[0])
        name = notes.get("file", self.what)
        filed = yield from read_blueprint(ctx, name, notes["wood"], loosely=not design, reader=notes)
        if filed.blueprint is None:
            if design and "file" not in notes:
                return None
            raise Impossible(" ".join(filter(None, (self._misnamed_material(), filed.absence))))
        if max(filed.blueprint.size[::2]) > _WIDEST:
            raise Impossible(
                f"it is over {_WIDEST} blocks across, more than I can keep in view; build it in parts"
            )
        notes["file"] = filed.file
        return filed.blueprint

    def _from_the_land(self, ctx: Context, job: Job) -> Script[Blueprint]:
        """Draw the design, site it and get its first load. If that cannot be had after all, draw another."""
        notes, asked = job.notes, self.design()
        assert asked is not None
        if "glass" not in notes:
            notes["glass"] = yield from is_glass_at_hand(ctx)
        if self.windows is None:
            asked = msgspec.structs.replace(asked, windows=notes["glass"])
        while True:
            failed = msgspec.convert(notes.get("failed", []), list[Variant])
            if "corner" not in notes and "design" not in notes:
                chosen = yield from phase(
                    "choose materials", choose_variant(ctx, job, asked, self.at, failed)
                )
                notes["design"], notes["wood"] = msgspec.to_builtins(chosen)
                notes["makeshifts"] = chosen.makeshifts(asked)
            variant = Variant(msgspec.convert(notes.get("design", asked), Design), notes["wood"])
            blueprint = variant.design.draw(variant.wood)
            if "corner" in notes and "untried" not in notes:
                return blueprint
            if "corner" not in notes:
                yield from phase("choose a site", self._stake_out(ctx, job, blueprint))
                if "with others" in notes:  # The first load is not this member's alone to get.
                    return blueprint
                notes["untried"] = True
            corner = note_position(ctx, job, "corner", notes["corner"])
            try:
                yield from fetch(ctx, Site(ctx.terrain, blueprint, corner), job)
            except Impossible:
                settled = all(design == asked for design, _ in asked.alternatives(TREES[:1]))
                if settled or variant in failed or len(failed) >= _MOST_CHANGES_OF_PLAN:
                    raise
                notes["failed"] = msgspec.to_builtins([*failed, variant])
                del notes["corner"], notes["design"]
            del notes["untried"]

    def _details(self) -> dict[str, object]:
        return self.model_dump(exclude={"what", "at"}, exclude_none=True)

    def _misnamed_material(self) -> str:
        """What is wrong with the words if they were meant as a design."""
        try:
            Design(material=usual_material(described(self.what).get("material", "dirt"))).check()
        except UnknownName as error:
            return str(error) if error.suggestions else ""
        return ""

    def __str__(self) -> str:
        material = f"{spoken(self.material)} " if self.material and described(self.what) else ""
        return f"build {material}{self.what}" + (f" at {written(self.at)}" if self.at else "")
