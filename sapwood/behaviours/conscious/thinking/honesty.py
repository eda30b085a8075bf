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
_ASSENT = re.compile(
    r"\b(?:on it|will do|coming(?: right up)?|you got it)\b[.!,]|\bon my way\b|\bright away\b"
    r"|\bconsider it\b|\bleave (?:it|that) (?:to|with) me\b"
)
_IDLE = (  # What may follow "I will" and bind it to nothing.
    r"not|never(?! let)|miss|see you|admit|say|bet|remember|pass|have to (?:say|admit|pass)|take that as"
    r"|keep (?:that|it|this) in mind|be (?:fine|ok|okay|all right|honest|here|around|glad|happy)"
    r"|know|think|(?:always )?(?:love|like|enjoy)"
)
_UNDERTAKING = re.compile(
    r"\b(?:i(?:'ll| will| shall|(?:'m| am) (?:going to|gonna|about to|off to))|we(?:'ll| will)|let me)"
    rf" (?!(?:{_IDLE})\b)\w|\bi promise\b|\bfrom now on\b|\bwill (?:be (?:kept|ready|done|built)|stay full)\b"
    r"|(?:^|[.!,] )(?:getting|making|crafting|building|bringing|fetching|mining|heading) [^.!?]*\bnow\b"
)
_REFUSAL = re.compile(r"\bi(?: can't| cannot| can not|(?:'m| am) (?:unable|not able))\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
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
    """Whether the line agrees to do something, or says that something will be done."""
    return any(pattern.search(_plain(line) + ".") for pattern in (_ASSENT, _UNDERTAKING))


def refuses(line: str) -> bool:
    return bool(_REFUSAL.search(_plain(line)))


def beside_a_plan(line: str) -> list[str]:
    """The sentences that may open a plan. What will be done is for the steps alone to say."""
    sentences = [] if claims_a_deed(line) else _SENTENCE_END.split(line)
    return [each for each in sentences if each and not _UNDERTAKING.search(_plain(each))]


def topics(line: str) -> list[Topic]:
    """What the line gives figures for that only the senses can."""
    return [topic for topic, pattern in _STATE.items() if pattern.search(_plain(line))]


def _plain(line: str) -> str:
    return line.casefold().replace("\u2019", "'")
