"""Keeps a prompt within a model's context. Past it, Ollama drops the oldest turns and says nothing."""

import math
import re
from collections.abc import Iterable

from sapwood.llm.request import Request, Turn

ANSWER_ROOM = 600  # tokens: a plan of the most steps, or a repair and a short answer
_TOKENS_A_TURN = 6
_SHARES = 0.8, 0.6, 0.45, 0.3, 0.2, 0.1, 0.0


def tokens_in(text: str) -> int:
    """A high estimate. Some tokenizers spend a token on each digit and mark, and on most foreign bytes."""
    rest = re.sub(r"[a-zA-Z ]+", "", text)
    return math.ceil((len(text) - len(rest)) / 3.5) + sum(max(1, len(each.encode()) - 1) for each in rest)


def size_of(turns: Iterable[Turn]) -> int:
    return sum(tokens_in(turn.content) + _TOKENS_A_TURN for turn in turns)


def clipped(text: str, tokens: int) -> str:
    text = text[: 4 * tokens]
    while tokens_in(text) > tokens:
        text = text[: len(text) * 9 // 10]
    return text


def fitted(request: Request, tokens: int, least: float = 0.0) -> tuple[Turn, ...]:
    """The fullest wording of the request that fits, or else the one with the `least` share of spare text."""
    turns = request.turns
    for share in _SHARES:
        if request.shorten is None or share < least or size_of(turns) <= tokens:
            break
        turns = request.shorten(share)
    return turns
