"""The answers that need no model, from the senses, the game's rules and what was last seen."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from sapwood.behaviours.actions.pointing import viewpoint_of
from sapwood.behaviours.conscious.orders.question import Question
from sapwood.behaviours.conscious.plans.report import sentence
from sapwood.behaviours.context import Context
from sapwood.behaviours.surroundings import BlocksAround, bearing, looked_at
from sapwood.behaviours.words import spoken, spoken_dimension, written
from sapwood.bridge.senses import DAWN, DAY_LENGTH, DUSK, Stack
from sapwood.game.geometry import TICKS_PER_SECOND, centre, feet_cell
from sapwood.game.groups import GROUPS, members
from sapwood.game.items import ITEMS
from sapwood.game.names import items_called, read_blocks
from sapwood.game.recipes import Ingredient, recipes_for
from sapwood.mind.places import KnownContainer
from sapwood.mind.privacy import fit_for, may_hear_of
from sapwood.mind.tasks import State

_MOST_NAMED = 36
_MOST_CHESTS = 3


class Tell(Question):
    """Answer a question from the senses, or from what was last seen."""

    topic: Literal[
        "inventory",
        "position",
        "health",
        "mood",
        "time",
        "chests",
        "stock",
        "place",
        "gear",
        "mob",
        "biome",
        "level",
        "self",
        "hand",
        "room",
        "wear",
        "block",
        "danger",
        "recipe",
        "setback",
        "grave",
        "loss",
        "distance",
        "gaze",
    ]
    about: str = ""
    """An item, a block, a mob or a place; or for the last three topics, a player."""

    def answer(self, ctx: Context, audience: str) -> str:
        match self.topic:
            case "inventory":
                return self._carried(ctx)
            case "position" | "distance" | "grave" if not may_hear_of(audience, ctx.mind.tasks.primary):
                return ctx.conscious.status(audience)
            case "position":
                return _position(ctx)
            case "health" | "mood":
                return f"Health {ctx.me.health:.0f}/20, food {ctx.me.food}/20."
            case "time":
                ticks = ((DAWN if ctx.senses.night else DUSK) - ctx.senses.time) % DAY_LENGTH
                now, then = ("night", "dawn") if ctx.senses.night else ("day", "dusk")
                return f"It is {now}, {ticks / TICKS_PER_SECOND / 60:.0f} min before {then}."
            case "level":
                return f"I am at level {ctx.me.level}."
            case "biome":
                return f"The biome is {spoken(ctx.senses.biome)}." if ctx.senses.biome else "I cannot tell."
            case "gear":
                worn = [spoken(stack.item) for stack in ctx.inventory.equipment.armour if stack]
                return f"I am wearing {', '.join(worn) or 'no armour'}."
            case "place":
                return self._place(ctx, audience)
            case "mob":
                return self._mob(ctx)
            case "self":
                owners = ", ".join(sorted(ctx.conscious.owners))
                return f"I am {ctx.conscious.name}, a bot. I take orders from {owners}."
            case "hand":
                stack = ctx.inventory.equipment.hand
                return f"I am holding {f'{stack.count} {spoken(stack.item)}' if stack else 'nothing'}."
            case "room":
                return f"I have {ctx.inventory.free} of {len(ctx.inventory.slots)} slots free."
            case "wear":
                return self._uses_left(ctx)
            case "block":
                at = BlocksAround(ctx).nearest(read_blocks(self.about))
                where = at and f"The nearest is {bearing(ctx.me.position, centre(at))} of me."
                return where or f'I see no {self.about} close by. Say "find {self.about}" and I will look.'
            case "danger":
                return _danger(ctx)
            case "recipe":
                return self._recipe(ctx)
            case "setback":
                return _setback(ctx, audience)
            case "grave" if grave := ctx.knowledge.graves.latest:
                at = feet_cell(grave.at)
                return f"My things fell at {written(at)} in {spoken_dimension(grave.dimension)}."
            case "grave":
                return "I have nothing left to fetch from a death."
            case "loss":
                spot = ctx.knowledge.belongings.died_at(self.about)
                return f"I saw you die at {written(feet_cell(spot))}." if spot else "I did not see you die."
            case "distance" | "gaze":
                return self._of_the_speaker(ctx)
        stored = self._stored(_chests(ctx, audience))
        return f"{self._carried(ctx)} {stored}" if self.topic == "stock" else stored

    def __str__(self) -> str:
        return f"tell you {f'about {self.about}' if self.about else f'the {self.topic}'}"

    def _place(self, ctx: Context, audience: str) -> str:
        for place in fit_for(audience, filter(None, [ctx.mind.places.find(self.about)])):
            at = " ".join(str(math.floor(each)) for each in place.at)
            told = f"{place.name} is at {at} in {spoken_dimension(place.region)}"
            is_here = place.region == ctx.senses.dimension and may_hear_of(audience, ctx.mind.tasks.primary)
            if is_here and len(place.at) == len(here := ctx.me.position):
                return f"{told}, {bearing(here, place.at)} of me."
            return f"{told}."
        return f"I know no place called {self.about}."

    def _mob(self, ctx: Context) -> str:
        here = ctx.me.position
        seen = [each.position for each in ctx.senses.entities if each.name == self.about]
        if not seen:
            return f"I see no {spoken(self.about)}."
        nearest = min(seen, key=lambda at: math.dist(at, here))
        return f"I see {len(seen)} {spoken(self.about)}; the nearest is {bearing(here, nearest)} of me."

    def _of_the_speaker(self, ctx: Context) -> str:
        player = ctx.senses.player(self.about)
        if self.topic == "distance":
            return f"I am {bearing(player.position, ctx.me.position)} of you." if player else _position(ctx)
        thing = player and looked_at(ctx, viewpoint_of(ctx, player))
        return f"You are looking at {spoken(thing)}." if thing else "I cannot see what you are looking at."

    def _uses_left(self, ctx: Context) -> str:
        wanted = self._among(ctx.inventory.counts)
        told = [
            _wear(stack)
            for stack in ctx.inventory.stacks
            if stack.item in wanted and stack.item in ITEMS and ITEMS[stack.item].durability
        ]
        return f"Uses left: {', '.join(told)}." if told else self._carried(ctx)

    def _recipe(self, ctx: Context) -> str:
        if not (recipes := recipes_for(members(self.about)[0], ctx.senses.version)):
            return f'It has no recipe. Say "get {spoken(self.about)}" and I will try to find some.'
        recipe = recipes[0]
        needs = ", ".join(f"{count} {_name_for(choices)}" for choices, count in recipe.ingredients.items())
        station = f", with a {spoken(recipe.station)}" if recipe.station else ""
        return f"For {recipe.count} {spoken(recipe.item)}: {needs}{station}."

    def _carried(self, ctx: Context) -> str:
        return f"I have {self._listed(ctx.inventory.counts)}."

    def _stored(self, chests: Sequence[KnownContainer]) -> str:
        if not chests:
            return "I have looked in no chest."
        holding = [chest for chest in chests if self._among(chest.contents)] if self.about else chests
        if not holding:
            return f"I saw no {self.about} in any chest."
        told = [f"at {' '.join(map(str, c.at))}, {self._listed(c.contents)}" for c in holding[:_MOST_CHESTS]]
        more = f"; and {len(holding) - _MOST_CHESTS} more chests" * (len(holding) > _MOST_CHESTS)
        return f"When I last looked in the chests: {'; '.join(told)}{more}."

    def _among(self, counts: Mapping[str, int]) -> Counter[str]:
        wanted = items_called(self.about) if self.about else counts
        return Counter({item: count for item, count in counts.items() if item in wanted})

    def _listed(self, counts: Mapping[str, int]) -> str:
        named = (f"{count} {spoken(item)}" for item, count in self._among(counts).most_common(_MOST_NAMED))
        return ", ".join(named) or (f"no {self.about}" if self.about else "nothing")


def _position(ctx: Context) -> str:
    return f"I am at {written(feet_cell(ctx.me.position))} in {spoken_dimension(ctx.senses.dimension)}."


def _danger(ctx: Context) -> str:
    if not (threats := ctx.percepts.threats):
        return "I see no danger" + ", but it is night" * ctx.senses.night + "."
    kinds = Counter(threat.entity.name for threat in threats)
    named = ", ".join(f"{count} {spoken(name)}" for name, count in kinds.items())
    return f"I see {named}; the nearest is {bearing(ctx.me.position, threats[0].entity.position)} of me."


def _setback(ctx: Context, audience: str) -> str:
    """How the last errand ended, unless another is in hand."""
    last = next((task for task in reversed([*ctx.mind.tasks]) if task.physical), None)
    if last is None or last.open or not may_hear_of(audience, last):
        return ctx.conscious.status(audience)
    return sentence(
        f'I finished "{last.text}"' if last.state is State.DONE else f'I gave up "{last.text}": {last.reason}'
    )


def _chests(ctx: Context, audience: str) -> Sequence[KnownContainer]:
    return fit_for(audience, ctx.mind.containers.nearest(ctx.me.position, ctx.senses.dimension))


def _wear(stack: Stack) -> str:
    durability = ITEMS[stack.item].durability
    return f"{spoken(stack.item)} {durability - stack.wear}/{durability}"


def _name_for(ingredient: Ingredient) -> str:
    """The group's name, such as "planks", or else the first item that will do."""
    groups = (name for name, items in GROUPS.items() if {*ingredient} <= {*items} and len(ingredient) > 2)
    return spoken(next(groups, ingredient[0]))
