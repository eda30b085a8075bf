"""Telling which question some words ask, of those that need no model."""

import re
from collections.abc import Sequence
from contextlib import suppress

from sapwood.behaviours.conscious import Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills import LookIn
from sapwood.behaviours.talk.answers import Tell
from sapwood.game.names import items_called, read_blocks, read_item, read_mob
from sapwood.game.spelling import UnknownName

_TELL = r"(?:(?:tell|show|give|send) (?:me|us) |(?:check|list|report|show|open) )?"
_YOUR = r"(?:(?:what|how|where) (?:is|are) )?(?:in )?(?:your |the )?(?:current )?"
_YOU_HAVE = r"(?:(?:do |have |are )?you (?:still )?(?:have got|have|got|carry|carrying|holding)|got)"
_YOU_GOT = r"(?:did you (?:get|find|mine|collect)|have you (?:found|mined|collected|gathered|gotten))"
_WE_HAVE = r"(?:(?:do |have )?we (?:still )?(?:have|got))"
_LEFT = r"(?: (?:left|on you|with you|so far|yet|now|in your (?:inventory|inv|bag|pockets)))*"
_CHEST = r"(?:in|inside) (?:the |this |that |these |those |my |our |your )?(?:chests?|barrels?|storage)"
_HOW_MANY = r"(?:how (?:many|much)|what|which)"
_NEAR = r"(?:around|nearby|near)(?: here| you)?"
_ROOM = r"(?:free |empty )?(?:room|space|slots)"
_MAKE = r"(?:make|craft|build|cook)"
_FORMS = {
    "health": (
        rf"{_YOUR}(?:health|hp|hearts|hunger|food (?:level|bar))(?: (?:at|like|level))?",
        r"(?:are )?you (?:doing )?(?:hurt|hungry|alright|all right|alive|good|fine|injured|safe|dead)",
        r"are you(?: doing)?|you|how (?:hungry|hurt) are you",
        r"how are you(?: doing)? (?:on|for) (?:health|hp|hearts|hunger)",
        rf"{_HOW_MANY} (?:health|hp|hearts|hunger)(?: {_YOU_HAVE})?{_LEFT}",
    ),
    "mood": (r"how are you(?: doing| feeling| holding up)?",),
    "self": (r"who are you|what is your name|who (?:is|are) your (?:owner|boss)s?|who owns you",),
    "hand": (r"what (?:are you holding|is in your hand|do you have in your hand)",),
    "room": (
        r"(?:is )?(?:your )?(?:inventory|inv|bag) full|are you full",
        rf"{_HOW_MANY} {_ROOM}(?: {_YOU_HAVE})?{_LEFT}|{_YOU_HAVE} (?:any )?{_ROOM}{_LEFT}",
    ),
    "wear": (
        r"(?:is|are) your (?P<about>.+?) (?:about to break|(?:almost |nearly )?(?:broken|worn(?: out)?))",
        r"how (?:worn )?(?:is|are) your (?P<about>.+?)(?: holding up| doing)?",
        rf"(?:{_HOW_MANY} |{_YOUR})durability(?: is left)?"
        rf"(?: (?:on|of|does) your (?P<about>.+?)(?: have)?)?{_LEFT}",
    ),
    "inventory": (
        rf"{_YOUR}(?:inventory|inv|invo|items|bag|backpack|pockets)",
        rf"what (?:all |items |stuff |else )?{_YOU_HAVE}{_LEFT}|what is on you",
    ),
    "gear": (r"what (?:armou?r |gear )?(?:are you wearing|do you have on|have you got on)",),
    "position": (
        rf"{_YOUR}(?:coords|cords|coordinates|position|pos|location|xyz)",
        r"where(?: are you| you are| you| did you go| have you gone)(?: at)?(?: i can not (?:see|find) you)?",
        r"what y(?: level)?(?: is this| are (?:you|we)(?: at| on)?)?",
        r"i (?:can not (?:see|find)|lost) you",
        r"how (?:deep|high)(?: down| up)? are (?:you|we)",
    ),
    "distance": (r"how (?:far|close)(?: away)? are you(?: from me)?|are you (?:far(?: away)?|close|nearby)",),
    "gaze": (r"what (?:am i looking at|(?:block |mob )?is (?:this|that)(?: block| mob| thing| called)?)",),
    "danger": (
        r"is it (?:safe|dangerous)(?: here| out| outside| there)?|are we (?:safe|in danger)",
        rf"(?:(?:(?:do|can) you see|(?:are|is) there|see) (?:any )?|any )"
        rf"(?:mobs|monsters|enemies|hostiles|threats|danger)(?: {_NEAR})?",
    ),
    "grave": (r"where did you die|where (?:is|are) your (?:stuff|things|grave)",),
    "loss": (r"where did i die|where (?:is|are) my (?:stuff|things|grave)",),
    "setback": (
        r"what (?:went|is) wrong|what happened|what is the (?:problem|matter)",
        r"why (?:did you (?:stop|fail|give up|quit)|did (?:it|that) fail|not|could not you)",
    ),
    "recipe": (
        rf"how (?:do|does|would|can) (?:i|you|we|one) {_MAKE} (?P<about>.+)",
        rf"how to {_MAKE} (?P<about>.+)",
        rf"what (?:do (?:i|you|we) need|does it take|is needed) (?:for|to {_MAKE}) (?P<about>.+)",
        r"(?:what is )?(?:the )?recipe (?:for|of) (?P<about>.+)",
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
    "near": (
        r"where (?:is|are) (?:the |an? |some )?(?:nearest |closest )?(?P<about>.+)",
        rf"(?:(?:do|can) you see|(?:are|is) there|see) (?P<about>.+?)(?: {_NEAR})?",
        rf"any (?P<about>.+?) {_NEAR}",
    ),
    "stock": (rf"{_WE_HAVE} (?P<about>.+?)(?: left)?", rf"{_HOW_MANY} (?P<about>.+?) {_WE_HAVE}(?: left)?"),
    "carried": (
        rf"(?:{_YOU_HAVE}|{_YOU_GOT}|have you|any|have any|found) (?P<about>.+?){_LEFT}",
        rf"{_HOW_MANY} (?P<about>.+?) (?:{_YOU_HAVE}|{_YOU_GOT}){_LEFT}",
        rf"how (?:many|much) (?P<about>.+?){_LEFT}",
    ),
    "place": (r"(?:where is|how far is|how far are (?:you|we) from) (?:the |my |our |your )?(?P<about>.+)",),
}
_ABOUT_THE_SPEAKER = ("distance", "gaze", "loss")
_ASKING = [(topic, re.compile(f"{_TELL}(?:{form})")) for topic, forms in _FORMS.items() for form in forms]


def read_question(words: Sequence[str], ctx: Context | None, speaker: str = "") -> Step | None:
    """The step that answers some words, if they are one of these questions."""
    text = " ".join(words)
    for topic, form in _ASKING:
        if not (found := form.fullmatch(text)):
            continue
        about = re.sub(
            r"^(?:(?:any|an?|some|the|enough|more|spare) )+", "", found.groupdict().get("about") or ""
        )
        if topic in _ABOUT_THE_SPEAKER:
            return Tell.model_validate({"topic": topic, "about": speaker}) if speaker else None
        if topic in ("near", "recipe"):
            with suppress(UnknownName):
                if step := _recipe(about) if topic == "recipe" else _near(about, text):
                    return step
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


def _recipe(about: str) -> Tell:
    return Tell(topic="recipe", about=read_item(about))


def _near(about: str, text: str) -> Tell | None:
    """Without a word such as "nearest", "where is the iron" asks about the chests."""
    with suppress(UnknownName):
        return Tell(topic="mob", about=read_mob(about))
    read_blocks(about)
    return Tell(topic="block", about=about) if re.search(r"\b(see|near\w*|closest|around)\b", text) else None


def _is_answered_from_memory(ctx: Context, text: str) -> bool:
    """It goes to look in one chest, unless that would have to wait for other work."""
    is_busy = ctx.conscious.working and not ctx.conscious.gives_way()
    is_known = bool(ctx.mind.containers.nearest(ctx.me.position, ctx.senses.dimension))
    return is_known and (is_busy or text.endswith(("chests", "barrels", "storage")))
