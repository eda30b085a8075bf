"""The conditions that a standing job can wait for in Minecraft."""

import math
import re
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from sapwood.behaviours.actions.containers import CONTAINERS, whole
from sapwood.behaviours.actions.postpone import are_monsters_about
from sapwood.behaviours.actions.which_chest import kinds_called, permitted, pointed_out
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.plans.trigger import Trigger, read_trigger
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, MaybePosition, Player, whom
from sapwood.behaviours.skills.look_in import LookIn
from sapwood.behaviours.words import spoken, written
from sapwood.bridge.senses import DAWN, SUNSET
from sapwood.game.geometry import TICKS_PER_SECOND, Pos
from sapwood.game.groups import count_held, members
from sapwood.game.mobs import MOBS
from sapwood.trees import Script

_HUNGRY, _HURT = 14, 14  # of 20, and below
_NEAR = 8
_KNOCKING_OFF = 11_000  # the time of day at which chores end, which leaves time to walk home
_AT_HAND, _LAST_STRETCH = 16, 96
_LOOK_AT_HAND, _LOOK_FROM_AFAR = 60 * TICKS_PER_SECOND, 180 * TICKS_PER_SECOND
_LOOK_WHILE_TIDYING = 300 * TICKS_PER_SECOND
_UNDER, _OVER = "under|below|less|fewer", "over|above|more"
_ANYONE = ("anyone", "anybody", "someone", "somebody", "a player", "any player", "player")


class Night(Trigger):
    wordings = ("night|nighttime|dark|nightfall|dusk [falls|comes|time|out|outside]",)

    def holds(self, ctx: Context) -> bool:
        return ctx.senses.night


class Day(Trigger):
    wordings = ("day|daytime|daylight|light [breaks|comes|time|out|outside]",)

    def holds(self, ctx: Context) -> bool:
        return not ctx.senses.night


class Evening(Trigger):
    wordings = ("evening|sunset [comes]", "sun sets")

    def holds(self, ctx: Context) -> bool:
        return SUNSET <= ctx.senses.time < DAWN


class Morning(Trigger):
    wordings = ("morning|dawn|sunrise [comes]", "sun rises")
    is_news = True

    def holds(self, ctx: Context) -> bool:
        return not SUNSET <= ctx.senses.time < DAWN


class Hungry(Trigger):
    wordings = ("hungry",)

    def holds(self, ctx: Context) -> int:
        return max(0, _HUNGRY + 1 - ctx.me.food)


class Wounded(Trigger):
    wordings = ("hurt|injured|wounded", "health low", "low [on] health")

    def holds(self, ctx: Context) -> bool:
        return 0 < ctx.me.health <= _HURT


class InventoryFull(Trigger):
    wordings = ("inventory|bag|bags|pockets full", "inventory|bag|bags|pockets fills|fill [up]", "full")

    def holds(self, ctx: Context) -> bool:
        return not ctx.inventory.free


_PLAIN = Night, Day, Evening, Morning, Hungry, Wounded, InventoryFull


def _anyone(text: object) -> object:
    said = str(text).casefold()
    if said.removesuffix("s") in (*MOBS, "mob", "monster", "enemy", "enemie", "animal") or read_trigger(
        _PLAIN, said
    ):
        raise ValueError("That is no player.")
    return None if text is None or said in _ANYONE else "me" if said in ("i", "im") else text


class _AboutAPlayer(Trigger):
    player: Annotated[Player | None, BeforeValidator(_anyone)] = None

    def settled(self, ctx: Context, job: Job) -> Script[Self]:
        yield from ()
        return self.model_copy(update={"player": self.player and whom(self.player, job)})


class PlayerNear(_AboutAPlayer):
    wordings = ("{player} come|comes near|close|by|home|back", "{player} near|nearby|close|around [by]")

    def holds(self, ctx: Context) -> bool:
        wanted, here = self.player and self.player.casefold(), ctx.me.position
        for each in ctx.senses.entities:
            is_meant = each.kind == "player" and wanted in (None, (each.label or "").casefold())
            if is_meant and math.dist(each.position, here) <= _NEAR:
                return True
        return False

    def __str__(self) -> str:
        return f"{self.player or 'a player'} is near"


class PlayerJoins(_AboutAPlayer):
    wordings = ("{player} join|joins [game|server]", "{player} log|logs in|on", "{player} come|comes online")
    is_news = True

    def holds(self, ctx: Context) -> int:
        return ctx.knowledge.sightings.newcomers(self.player, ctx.senses)

    def __str__(self) -> str:
        return f"{self.player or 'a player'} joins"


def _about_a_count(*amounts: str) -> tuple[str, ...]:
    forms = "{place} [at {at}] [holds|contains] #", "# in {place} [at {at}]", "[carry|hold|run|runs] # [left]"
    return tuple(form.replace("#", amount) for amount in amounts for form in forms)


class Scarcity(Trigger):
    """There is under a count of an item: in its inventory, or as last seen in a chest."""

    wordings = _about_a_count(
        f"{_UNDER} [than] {{count}} {{item}}", f"{{item}} {_UNDER} [than] {{count}}", "no|out [of] {item}"
    )
    over: ClassVar[bool] = False
    item: Item
    count: Count = 1
    in_chest: bool = False
    at: MaybePosition = None
    dimension: str = "overworld"

    @model_validator(mode="before")
    @classmethod
    def _from_words(cls, data: Any) -> Any:
        if "place" not in data:
            return data
        data = dict(data)
        place = re.sub("^(this|that|a) ", "", data.pop("place").casefold())
        if place not in ("inventory", "bag", "chest", "barrel"):
            raise ValueError("That is no place that it can see into.")
        return {**data, "in_chest": place in ("chest", "barrel")}

    @cached_property
    def _items(self) -> frozenset[str]:
        return frozenset(members(self.item))

    def holds(self, ctx: Context) -> int:
        if self.at is None:
            seen: dict[str, int] | None = ctx.inventory.counts
        else:
            seen = ctx.land.chests.contents(self.at) if ctx.land.dimension == self.dimension else None
        if seen is None:
            return 0
        there = sum([seen[item] for item in self._items.intersection(seen)])
        return max(0, there - self.count if self.over else self.count - there)

    def settled(self, ctx: Context, job: Job) -> Script[Self]:
        if not (self.in_chest or self.at):
            return self
        at = yield from the_chest(ctx, job, self.at)
        return self.model_copy(update={"at": at, "in_chest": True, "dimension": ctx.land.dimension})

    def look(self, ctx: Context, since: float) -> Step | None:
        if self.at is None or since < _LOOK_AT_HAND:
            return None
        if ctx.land.traces.tidying and since < _LOOK_WHILE_TIDYING:  # It would leave its scaffolds standing.
            return None
        is_due = since >= _LOOK_FROM_AFAR or math.dist(self.at, ctx.me.position) <= _AT_HAND
        return LookIn(at=self.at) if is_due else None

    def suits_chores(self, ctx: Context) -> bool:
        """No chore gets it out of bed, or keeps it out among the monsters. A load that is all but home is
        put away even so."""
        senses = ctx.senses
        if ctx.me.sleeping or (self.at is not None and senses.dimension != self.dimension):
            return False
        is_late = _KNOCKING_OFF <= senses.time < DAWN and (senses.night or not self._is_all_but_met(ctx))
        return not (senses.has_dangerous_nights and (is_late or are_monsters_about(ctx)))

    def _is_all_but_met(self, ctx: Context) -> bool:
        is_near = self.at is not None and math.dist(self.at, ctx.me.position) <= _LAST_STRETCH
        return is_near and 0 < self.holds(ctx) <= count_held(ctx.inventory.counts, self.item)

    def __str__(self) -> str:
        place = (
            f"the chest at {written(self.at)}" if self.at else "the chest" if self.in_chest else "inventory"
        )
        return f"{'over' if self.over else 'under'} {self.count} {spoken(self.item)} in {place}"


class Surplus(Scarcity):
    wordings = _about_a_count(f"{_OVER} [than] {{count}} {{item}}", f"{{item}} {_OVER} [than] {{count}}")
    over = True


TRIGGERS = (*_PLAIN, PlayerNear, PlayerJoins, Scarcity, Surplus)


def the_chest(ctx: Context, job: Job, at: Pos | None, kind: str = "chest") -> Script[Pos]:
    """The one chest that a job is about. If there is none yet, the work ahead of the order may make one."""
    while True:
        if at is None:
            job.notes.pop("chests", None)
            kinds = kinds_called(kind)
            found = [*(yield from pointed_out(ctx, job, kinds)), *permitted(ctx, kinds)]
        else:
            found = [at] if not ctx.terrain.knows(at) or ctx.terrain.name(at) in CONTAINERS else []
        if found:
            return whole(ctx, found[0])
        if job.task is None or job.task is ctx.mind.tasks.primary:
            raise Impossible(f"there is no chest at {written(at)}" if at else "I see no chest nearby")
        yield None
