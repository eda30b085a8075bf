"""The questions that need no model: what it carries, where and how it is, the time, and what chests hold."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal

from sapwood.behaviours.conscious import Step
from sapwood.behaviours.conscious.orders.question import Question
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills import LookIn
from sapwood.behaviours.surroundings import bearing
from sapwood.behaviours.words import spoken, written
from sapwood.bridge.senses import DAWN, DAY_LENGTH, DUSK
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell
from sapwood.game.names import items_called, read_mob
from sapwood.game.spelling import UnknownName
from sapwood.mind.places import KnownContainer
from sapwood.mind.privacy import fit_for, may_hear_of

_MOST_NAMED = 36
_MOST_CHESTS = 3

_TELL = r"(?:(?:tell|show|give|send) (?:me|us) |(?:check|list|report|show|open) )?"
_YOUR = r"(?:(?:what|how|where) (?:is|are) )?(?:in )?(?:your |the )?(?:current )?"
_YOU_HAVE = r"(?:(?:do |have |are )?you (?:still )?(?:have got|have|got|carry|carrying|holding)|got)"
_WE_HAVE = r"(?:(?:do |have )?we (?:still )?(?:have|got))"
_LEFT = r"(?: (?:left|on you|with you|so far|in your (?:inventory|inv|bag|pockets)))*"
_CHEST = r"(?:in|inside) (?:the |this |that |these |those |my |our |your )?(?:chests?|barrels?|storage)"
_HOW_MANY = r"(?:how (?:many|much)|what|which)"
_NEAR = r"(?:around|nearby|near)(?: here| you)?"
_FORMS = {
    "health": (
        rf"{_YOUR}(?:health|hp|hearts|hunger|food (?:level|bar))(?: (?:at|like|level))?",
        r"(?:are )?you (?:doing )?(?:hurt|hungry|alright|all right|alive|good|fine|injured|safe|dead)",
        r"are you(?: doing)?|you|how (?:hungry|hurt) are you",
        rf"{_HOW_MANY} (?:health|hp|hearts|hunger)(?: {_YOU_HAVE})?{_LEFT}",
    ),
    "mood": (r"how are you(?: doing| feeling| holding up)?",),
    "inventory": (
        rf"{_YOUR}(?:inventory|inv|invo|items|bag|backpack|pockets)(?: full)?|is your inventory full",
        rf"what (?:all |items |stuff |else )?{_YOU_HAVE}{_LEFT}|what is on you",
    ),
    "gear": (r"what (?:armou?r |gear )?(?:are you wearing|do you have on|have you got on)",),
    "position": (
        rf"{_YOUR}(?:coords|cords|coordinates|position|pos|location|xyz)",
        r"where(?: are you| you are| you| did you go| have you gone)(?: at)?(?: i can not (?:see|find) you)?",
    ),
    "level": (
        rf"{_YOUR}(?:xp|exp|experience)(?: level)?|what (?:xp )?level are you(?: at| on)?",
        rf"what is your level|{_HOW_MANY} (?:levels|xp|exp|experience)(?: {_YOU_HAVE})?",
    ),
    "biome": (r"(?:what|which) biome(?: is this| is it| are (?:you|we) in)?",),
    "time": (
        r"what time is it|what is the time|(?:the )?time|is it (?:day|night|dark|morning)(?:time| yet| out)?",
    ),
    "chests": (
        rf"what (?:is|do we have|have we got|do i have) {_CHEST}|(?:the )?chest contents",
        rf"(?:is there )?(?:anything|something) (?:good |useful )?{_CHEST}",
        rf"(?:{_HOW_MANY}|is there|are there|{_WE_HAVE}|do i have|any|got) (?P<about>.+?)"
        rf"(?: (?:is|are)(?: there)?| {_WE_HAVE}| do i have)?(?: left| lying around)? {_CHEST}",
    ),
    "mob": (
        r"where (?:is|are) (?:the |an? |some )?(?:nearest |closest )?(?P<about>.+)",
        rf"(?:(?:do|can) you see|(?:are|is) there|see) (?P<about>.+?)(?: {_NEAR})?",
        rf"any (?P<about>.+?) {_NEAR}",
    ),
    "stock": (rf"{_WE_HAVE} (?P<about>.+?)(?: left)?", rf"{_HOW_MANY} (?P<about>.+?) {_WE_HAVE}(?: left)?"),
    "carried": (
        rf"(?:{_YOU_HAVE}|have you|any|have any) (?P<about>.+?){_LEFT}",
        rf"{_HOW_MANY} (?P<about>.+?) (?:{_YOU_HAVE}|did you get){_LEFT}",
        rf"how (?:many|much) (?P<about>.+?){_LEFT}",
    ),
    "place": (r"(?:where is|how far is|how far are (?:you|we) from) (?:the |my |our |your )?(?P<about>.+)",),
}
_ASKING = [(topic, re.compile(f"{_TELL}(?:{form})")) for topic, forms in _FORMS.items() for form in forms]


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
    ]
    about: str = ""

    def answer(self, ctx: Context, audience: str) -> str:
        match self.topic:
            case "inventory":
                return self._carried(ctx)
            case "position" if not may_hear_of(audience, ctx.mind.tasks.primary):
                return ctx.conscious.status(audience)
            case "position":
                return f"I am at {written(feet_cell(ctx.me.position))} in the {_land(ctx.senses.dimension)}."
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
        stored = self._stored(_chests(ctx, audience))
        return f"{self._carried(ctx)} {stored}" if self.topic == "stock" else stored

    def __str__(self) -> str:
        return f"tell you {f'about {self.about}' if self.about else f'the {self.topic}'}"

    def _place(self, ctx: Context, audience: str) -> str:
        for place in fit_for(audience, filter(None, [ctx.mind.places.find(self.about)])):
            at = " ".join(str(math.floor(each)) for each in place.at)
            told = f"{place.name} is at {at} in the {_land(place.region)}"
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


def read_question(words: Sequence[str], ctx: Context | None) -> Step | None:
    """The step that answers some words, if they are one of these questions."""
    text = " ".join(words)
    for topic, form in _ASKING:
        if not (found := form.fullmatch(text)):
            continue
        about = re.sub(
            r"^(?:(?:any|an?|some|the|enough|more|spare) )+", "", found.groupdict().get("about") or ""
        )
        if topic == "mob":
            with suppress(UnknownName):
                return Tell(topic="mob", about=read_mob(about))
            continue
        if topic == "place":
            return Tell(topic="place", about=about) if ctx and ctx.mind.places.find(about) else None
        about = "food" if about.endswith("to eat") else about
        about = "" if about in ("anything", "items", "stuff") else about
        if about and not items_called(about):
            continue
        if topic == "chests" and not (ctx and _is_answered_from_memory(ctx, text)):
            return LookIn(container="barrel" if "barrel" in text else None)
        return Tell.model_validate({"topic": "inventory" if topic == "carried" else topic, "about": about})
    return None


def _is_answered_from_memory(ctx: Context, text: str) -> bool:
    """It goes to look in one chest, unless that would have to wait for other work."""
    is_busy = ctx.conscious.working and not ctx.conscious.gives_way()
    is_known = bool(ctx.mind.containers.nearest(ctx.me.position, ctx.senses.dimension))
    return is_known and (is_busy or text.endswith(("chests", "barrels", "storage")))


def _chests(ctx: Context, audience: str) -> Sequence[KnownContainer]:
    return fit_for(audience, ctx.mind.containers.nearest(ctx.me.position, ctx.senses.dimension))


def _land(dimension: str) -> str:
    return spoken(dimension).removeprefix("the ")
