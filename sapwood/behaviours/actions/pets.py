"""The animals that the bot has tamed."""

from collections.abc import Iterable
from functools import partial

from sapwood.behaviours.actions.hunt import use_on_mob
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.trees import Script


def own_pets(ctx: Context, mob: str | None = None) -> list[Entity]:
    """Those in view, of one kind or of any."""
    mine = (entity for entity in ctx.senses.entities if entity.tamed and entity.owner == ctx.body.name)
    return [pet for pet in mine if mob in (None, pet.name)]


def set_posture(ctx: Context, pets: Iterable[Entity], *, sitting: bool) -> Script:
    """A click with anything that it would not eat or wear has a pet sit, or stand."""
    for pet in pets:
        if not _is_so(ctx, pet, sitting):
            tools = (item for item in ctx.inventory.plain if item.endswith(("_pickaxe", "_sword")))
            yield from use_on_mob(ctx, None if ctx.inventory.free else next(tools, None), pet)
            yield from confirm(partial(_is_so, ctx, pet, sitting), f"get the {pet.name} to obey")


def _is_so(ctx: Context, pet: Entity, sitting: bool) -> bool:
    now = ctx.senses.entity(pet.id)
    return now is not None and now.sitting == sitting
