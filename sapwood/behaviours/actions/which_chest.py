"""What "the chest" means. It is never one that the body only happens to be passing."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator

from sapwood.behaviours.actions.containers import CHESTS, CONTAINERS, IN_THE_ROOM, allowed, chests_near
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game.geometry import Pos, Vec, cell, centre, eyes
from sapwood.game.routing import Near
from sapwood.game.sight import obstacle, visible_point
from sapwood.game.tags import words
from sapwood.trees import Script

_WAY_BACK = 1024  # blocks: about as far as a search can lead
_SIDE_BY_SIDE = 3
_ARTICLES = words("a the this that these those my your our")
_OTHER_NAMES = {"shulker": "shulker_box", "box": "shulker_box", "double_chest": "chest", "storage": "chest"}


def _container_name(text: str) -> str:
    plain = [word for word in text.casefold().replace("_", " ").split() if word not in _ARTICLES]
    name = "_".join(plain).removesuffix("es" if text.casefold().endswith("xes") else "s")
    if (name := _OTHER_NAMES.get(name, name)) not in CONTAINERS:
        raise ValueError(f"{text[:40]!r} is nothing to keep items in; name a chest, a barrel or the like.")
    return name


ContainerName = Annotated[str, AfterValidator(_container_name)]
"""The type of a skill's field that names a kind of container."""


class ChestStep(Step):
    """A base for skills whose fields `at` and `container` may say which chest is meant."""

    if TYPE_CHECKING:
        at: Pos | None
        container: str | None

    @property
    def noun(self) -> str:
        return spoken(self.container or "chest")

    def chests(self, ctx: Context, job: Job) -> Script[tuple[list[Pos], list[Pos]]]:
        """Those that the order points at, and those that it may use anyway."""
        if self.at:
            return [self.at], []
        kinds = kinds_called(self.container or "chest")
        return (yield from pointed_out(ctx, job, kinds)), permitted(ctx, kinds)

    def dump(self) -> dict[str, Any]:
        return {key: value for key, value in super().dump().items() if value or key != "container"}


def kinds_called(name: str) -> Sequence[str]:
    """People call any of the usual kinds a chest."""
    return CHESTS if name == "chest" else [kind for kind in CONTAINERS if kind.endswith(name)]


def these_chests(ctx: Context, job: Job, name: str) -> list[Pos]:
    """What "this barrel" or "these chests" may mean: those by whoever asked, or else those by the body."""
    asker, kinds = ctx.senses.player(job.requester), kinds_called(name)
    return (asker and in_the_room(ctx, asker.position, kinds)) or in_the_room(ctx, ctx.me.position, kinds)


def pointed_out(ctx: Context, job: Job, kinds: Sequence[str] = CHESTS) -> Script[list[Pos]]:
    """The chests that an order points at, likeliest first. It may go back to where the work began to see.

    They are those by whoever asked, or else where the body was sent. Failing that, a body that has a chest of
    its own is pointed at none, and any other at those that were at hand when the work began.
    """
    stay_in_dimension(ctx, job)
    if "chests" not in job.notes:
        job.notes["chests"] = yield from _work_out(ctx, job, kinds)
    return [(x, y, z) for x, y, z in job.notes["chests"]]


def permitted(ctx: Context, kinds: Sequence[str] = CHESTS) -> list[Pos]:
    """The chests that it may use: the one that it last used, and then the nearest."""
    chests = (pos for pos, _ in allowed(ctx, within=_WAY_BACK))
    standing = (pos for pos in chests if ctx.terrain.name(pos) in kinds or not ctx.terrain.knows(pos))
    return sorted(standing, key=lambda pos: pos != ctx.land.chests.latest)


def in_the_room(ctx: Context, point: Vec, kinds: Sequence[str] = CHESTS) -> list[Pos]:
    """The chests that someone at a point would mean: not those behind a wall, if there are others."""
    near = chests_near(ctx, point, IN_THE_ROOM, kinds)
    plain = [
        pos for pos in near if ctx.land.chests.is_allowed(pos) or visible_point(ctx.terrain, eyes(point), pos)
    ]
    first = (plain or near)[:1]
    screened = [pos for pos in near if _are_side_by_side(ctx, first[0], pos)]
    return list(dict.fromkeys([*first, *plain, *screened]))


def _are_side_by_side(ctx: Context, one: Pos, other: Pos) -> bool:
    if math.dist(one, other) > _SIDE_BY_SIDE:
        return False
    wall = obstacle(ctx.terrain, centre(one), centre(other))
    return wall is None or ctx.terrain.name(wall) in CHESTS


def _work_out(ctx: Context, job: Job, kinds: Sequence[str]) -> Script[list[Pos]]:
    origins, here, asker = ctx.land.origins, ctx.me.position, ctx.senses.player(job.requester)
    began, asked_from = origins.of_body(job.task), None
    if job.task is not None:
        asked_from = origins.of_asker(job.task) if began else asker and asker.position
    if asked_from and (chests := (yield from _around(ctx, asked_from, kinds))):
        return chests
    if origins.was_sent_near(here, IN_THE_ROOM) and (chests := in_the_room(ctx, here, kinds)):
        return chests
    if permitted(ctx, kinds):
        return []
    starts = (began, origins.of_this_run) if job.task is None else (began,)
    for start in [each for each in starts if each and math.dist(each, here) < _WAY_BACK] or [here]:
        if chests := (yield from _around(ctx, start, kinds)):
            return chests
    return in_the_room(ctx, asker.position, kinds) if asker else []


def _around(ctx: Context, point: Vec, kinds: Sequence[str]) -> Script[list[Pos]]:
    def is_loaded() -> bool:
        x, y, z = cell(point)
        reach = -IN_THE_ROOM, IN_THE_ROOM
        return all(ctx.terrain.knows((x + dx, y, z + dz)) for dx in reach for dz in reach)

    if not is_loaded():
        yield from trek(ctx, Near(point, IN_THE_ROOM), until=is_loaded)
    return in_the_room(ctx, point, kinds)
