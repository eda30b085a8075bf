"""Brewing potions."""

from typing import Any

from pydantic import field_validator, model_validator

from sapwood.behaviours.actions.containers import opened, shut
from sapwood.behaviours.actions.stations import standing
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.craft import Craft
from sapwood.behaviours.skills.fields import Count
from sapwood.behaviours.words import spoken
from sapwood.game.potions import BOTTLES, BREWING, BREWING_FUEL, STAND
from sapwood.trees import Script


class Brew(Craft):
    """Brew potions."""

    orders = ("brew [{count}] {item}",)
    count: Count = BOTTLES

    @model_validator(mode="before")
    @classmethod
    def _means_a_potion(cls, data: Any) -> Any:
        item = data.get("item") if isinstance(data, dict) else None
        return (
            {**data, "item": f"{item} potion"}
            if isinstance(item, str) and "potion" not in item.casefold()
            else data
        )

    @field_validator("item")
    @classmethod
    def _is_brewed(cls, item: str) -> str:
        if item not in BREWING.values():
            raise ValueError(f"No stand brews {spoken(item)}; name a potion such as healing or swiftness.")
        return item

    def run(self, ctx: Context, job: Job) -> Script:
        if "total" not in job.notes and (pos := standing(ctx, STAND)):
            ctx.land.stations.last_stand = pos
            if BREWING_FUEL not in ctx.inventory:  # Its own fuel may spare a trip to the Nether.
                ctx.land.stations.fuelled_stand = pos if (yield from opened(ctx, pos)).fuel else None
                yield from shut(ctx)
        yield from super().run(ctx, job)
