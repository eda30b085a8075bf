"""Catches a model's line that claims what is not so. It reads English only; the prompts ask for the rest."""

import re
from collections.abc import Iterable

from sapwood.behaviours.conscious.thinking.setting import Topic
from sapwood.mind import Experience

_DEEDS = (
    "made|crafted|built|mined|smelted|gathered|collected|fetched|brought|killed|finished|completed|"
    "gave|given|placed"
)
_DEED = re.compile(
    rf"\b(?:i|i've|i have)(?: just| already)? (?:{_DEEDS}|done)\b|\bhere(?:'s| is| are) (?:your|the)\b"
    r"|\bhere you (?:go|are)\b|(?:^|[.!,] |\b(?:all|it's|it is|task) )(?:done|finished|complete)\b"
    r"|\bis ready\b"
)
_PROMISE = re.compile(
    r"\bon it\b[.!,]|\bon my way\b|\bright away\b"
    r"|\bi(?:'ll| will) (?:get|make|craft|build|bring|give|fetch|mine)\b"
)
_STATE: dict[Topic, re.Pattern[str]] = {
    "inventory": re.compile(r"\bi(?: have|'ve got| have got| hold|(?:'m| am) (?:carrying|holding)) \d"),
    "position": re.compile(r"\bi(?:'m| am) at \(?(?:x ?[=:]? ?)?-?\d"),
}
_LONG_WORD = re.compile(r"[a-z]{4,}")
_VAGUE = frozenset({*_DEEDS.split("|"), "done", "have", "your", "here", "then", "just", "already"})


def claims_a_deed(line: str, memories: Iterable[Experience] = ()) -> bool:
    """Whether the line says that something is done which no remembered success speaks of."""
    line = _plain(line)
    if not _DEED.search(line):
        return False
    things = {word.removesuffix("s") for word in _LONG_WORD.findall(line) if word not in _VAGUE}
    deeds = " ".join(memory.text.partition(": ")[2] for memory in memories if memory.kind == "success")
    return not any(thing in deeds for thing in things)


def promises(line: str) -> bool:
    return _PROMISE.search(_plain(line) + ".") is not None


def topics(line: str) -> list[Topic]:
    """What the line gives figures for that only the senses can."""
    return [topic for topic, pattern in _STATE.items() if pattern.search(_plain(line))]


def _plain(line: str) -> str:
    return line.casefold().replace("\u2019", "'")
