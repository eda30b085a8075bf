"""Doing something once, if a condition holds now."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar, NamedTuple

from pydantic import Field, model_validator

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.conscious.plans.learning import in_its_place
from sapwood.behaviours.conscious.plans.trigger import Trigger, read_trigger
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.take_stock import NoChest, count_the_chests
from sapwood.behaviours.skills.triggers import TRIGGERS
from sapwood.behaviours.skills.when import Orders, read_orders
from sapwood.game.names import BadAmount, items_called, read_count, split_count
from sapwood.game.tags import words
from sapwood.mind.privacy import confidant_of
from sapwood.trees import Script

_LONGEST_CONDITION, _LONGEST_NAME = 12, 4  # words
_NEGATIONS = words("no not none dont doesnt isnt arent havent out lack lacks empty missing")
_UNDER, _OVER = words("under below less fewer"), words("over above more")
_STORED, _CARRIED = words("chest chests storage stored storeroom stock"), words("you your youre youve")
_IDLE = words(
    "there theres is are we weve do does have has got hold holds contain contains carry carrying any some "
    "of in the our than at least already still left run running on inventory"
)
_NO_NAME = frozenset({*_NEGATIONS, *_UNDER, *_OVER, *_STORED, *_CARRIED, *_IDLE})
_NOTHING = "nothing", "do nothing", "none", "continue", "carry on"
_PAUSE = re.compile(r"[,:;?]\s|\s(?:then|and)\s")
_IF_SO = re.compile(
    r"^\W*(?:and |then )?(?:if (?:so|yes|(?:they|we|you) do|there (?:is|are))\b)?\W*(?:then )?"
)
_IF_NOT = re.compile(r"\W*(?:and |but |or )?\b(?:otherwise|else|if not|if (?:they|we|you) don'?t)\b\W*")
_UNNAMED = re.compile(
    r"^(\D*\b(?:\d+|some|one|a few|a stack)(?: more)?)(?: of \w+)?( in| there| in there)?\W*$"
)


class Threshold(NamedTuple):
    """That there are at `least` so many of an item, or with `below` that there are not."""

    name: str
    items: Collection[str]
    least: int
    below: bool
    stored: bool
    carried: bool


def read_condition(text: str) -> Threshold | Trigger | None:
    found = read_trigger(TRIGGERS, text)
    return _read_threshold(text) or (found[0] if found and not found[1] else None)


def _read_threshold(text: str) -> Threshold | None:
    """Word order matters little in "there's no sand in the chests" or "the chests are out of sand"."""
    text = text.casefold().replace("<", " under ").replace(">=", " ").replace(">", " over ")
    said = re.findall(r"\w+", re.sub("['\u2019]", "", text)) if "=" not in text else []
    if not 0 < len(rest := [word for word in said if word not in _NO_NAME]) <= _LONGEST_NAME:
        return None
    counting, name = split_count(" ".join(rest))

    def says(some: Sequence[str]) -> int:
        return sum(word in some for word in said)

    try:
        least = (read_count(counting) or 1) + bool(says(_OVER))
    except BadAmount:
        return None
    items = items_called(f"{name} ingot") or items_called(name)
    below, stored = (says(_NEGATIONS) + says(_UNDER)) % 2 == 1, bool(says(_STORED) or not says(_CARRIED))
    return Threshold(name, items, least, below, stored, not says(_STORED)) if items else None


class If(Step):
    """Check a condition now, looking in the chests if need be, and then act on it once."""

    orders = (
        "[only] if {condition} {then...}",
        "in case {condition} {then...}",
        "check|see if|whether {condition} {then...}",
    )
    acts_when: ClassVar[bool] = True
    condition: str = Field(description="no|any|under N|over N ITEM [in chests]")
    then: Orders | None = Field(None, description="orders")
    otherwise: Orders | None = Field(None, description="orders")

    @model_validator(mode="before")
    @classmethod
    def _part_them(cls, data: Any) -> Any:
        """Chat does not show where the condition ends, and leaves its item out of "get some"."""
        if not (isinstance(data, dict) and "condition" in data):
            return data
        text, then, otherwise = str(data["condition"]), data.get("then") or "", data.get("otherwise")
        if "otherwise" not in data:
            text, rest = _parted(f"{text} {then}")
            then, otherwise, *_ = *_IF_NOT.split(rest, 1), None
        if (condition := read_condition(text)) is None:
            raise ValueError(
                'If what? I can check counts such as "no sand in the chests" or "you have under 8 torches", '
                "night, day, being hungry or hurt, and a full inventory."
            )
        then, otherwise = (_named(_IF_SO.sub("", str(each or "")), condition) for each in (then, otherwise))
        return {**data, "condition": text, "then": then or None, "otherwise": otherwise or None}

    def vet(self, parse: Callable[[str], Sequence[Step]]) -> None:
        for orders in filter(None, (self.then, self.otherwise)):
            parse(orders)

    def run(self, ctx: Context, job: Job) -> Script:
        if "found" not in job.notes:
            job.notes["holds"], job.notes["found"] = yield from self._check(ctx, job)
            if self._chosen(job) and job.task and not job.task.quiet:
                ctx.say(f"I found that {job.notes['found']}.", confidant_of(job.task) or None)
        job.result = job.notes["found"]
        if orders := self._chosen(job):
            yield from in_its_place(ctx, job, read_orders(ctx, orders))

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and "found" in job.notes

    def __str__(self) -> str:
        if self.then is None:
            return f"check whether {self.condition}" + f", and if not {self.otherwise}" * bool(self.otherwise)
        otherwise = f", otherwise {self.otherwise}" if self.otherwise else ""
        return f"{self.verb} {self.condition}, {self.then}{otherwise}"

    def _chosen(self, job: Job) -> str | None:
        return self.then if job.notes["holds"] == self.acts_when else self.otherwise

    def _check(self, ctx: Context, job: Job) -> Script[tuple[bool, str]]:
        condition = read_condition(self.condition)
        assert condition is not None
        if isinstance(condition, Trigger):
            holds = bool((yield from condition.settled(ctx, job)).holds(ctx))
            return holds, f'"{self.condition}" is {"true" if holds else "false"}'
        places: dict[str, Counter[str]] = {"I carry": ctx.inventory.counts} if condition.carried else {}
        if condition.stored:
            try:
                holders, places[holders] = yield from count_the_chests(ctx, job)
            except NoChest:
                places["there is no chest near, and so"] = Counter()
        counts = {where: sum(held[item] for item in condition.items) for where, held in places.items()}
        found = " and ".join(f"{where} {n or 'no'} {condition.name}" for where, n in counts.items())
        return (sum(counts.values()) < condition.least) == condition.below, found


class Unless(If):
    """As if, but act when the condition does not hold."""

    orders = ("unless {condition} {then...}",)  # type: ignore[assignment]
    acts_when = False


def _parted(text: str) -> tuple[str, str]:
    """The condition that a text begins with, and the rest. With nothing to mark its end, the longest wins."""
    if (pause := _PAUSE.search(text)) and read_condition(text[: pause.start()]):
        return text[: pause.start()], text[pause.start() :]
    said = text.split()
    for end in range(min(len(said), _LONGEST_CONDITION), 0, -1):
        if not pause and read_condition(" ".join(said[:end])):
            return " ".join(said[:end]), " ".join(said[end:])
    return text, ""


def _named(orders: str, condition: Threshold | Trigger) -> str:
    if orders.casefold() in _NOTHING:
        return ""
    if isinstance(condition, Threshold) and (found := _UNNAMED.match(orders)):
        return f"{found[1]} {condition.name}{' in the chest' * bool(found[2])}"
    return orders
