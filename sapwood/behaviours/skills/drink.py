"""Drinking on request."""

from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.drink import drink
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game.names import items_called, split_count
from sapwood.game.potions import POTIONS
from sapwood.game.spelling import either
from sapwood.trees import Script

_POTIONS = [item for item, filling in POTIONS.items() if filling.form == "potion"]
_OTHERS = {"water": "potion", "milk": "milk_bucket", "honey": "honey_bottle"}


def _drinks(name: str) -> list[str]:
    """A potion's plain name covers its long and strong kinds too."""
    if name in ("potion", "potions"):
        return [item for item in _POTIONS if POTIONS[item].doses]
    meant = items_called(name) | items_called(f"{name} potion") | {_OTHERS.get(name, "")}
    meant |= {f"{grade}_{item}" for item in meant for grade in ("long", "strong")}
    return [item for item in dict.fromkeys((*_POTIONS, *_OTHERS.values())) if item in meant]


def _drink(text: str) -> str:
    if not _drinks(name := split_count(text)[1]):
        raise ValueError(f"{text[:40]!r} is no drink; name a potion, milk or honey.")
    return name


class Drink(Step):
    """Drink a carried potion or milk."""

    orders = ("drink|quaff|chug [{item}]", "drink up")
    item: Annotated[str, AfterValidator(_drink)] = "potion"

    def run(self, ctx: Context, job: Job) -> Script:
        if "drink" not in job.notes:
            carried = [item for item in _drinks(self.item) if item in ctx.inventory]
            if not carried:
                raise Impossible(f"I have no {self.item} to drink")
            if self.item.startswith("potion") and " " not in self.item and len(carried) > 1:
                raise Impossible(f"say which: {spoken(either(carried))}")
            job.notes["drink"], job.notes["had"] = carried[0], ctx.inventory[carried[0]]
            yield from job.save()
        if not self.done(ctx, job):
            yield from drink(ctx, job.notes["drink"])
        job.result = f"drank the {spoken(job.notes['drink'])}"

    def done(self, ctx: Context, job: Job) -> bool:
        return "drink" in job.notes and ctx.inventory[job.notes["drink"]] == job.notes["had"] - 1
