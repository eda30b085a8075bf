"""The commands that every body refuses, whatever its world."""

import math
import re
from itertools import pairwise

from sapwood.bridge.commands import CHAT_LENGTH, Failure, Shoot
from sapwood.bridge.senses import Inventory
from sapwood.errors import SapwoodError
from sapwood.game.anvil import LONGEST_NAME
from sapwood.game.ballistics import ARROWS, LEAST_DRAW, THROWN
from sapwood.game.geometry import Pos

_FIRST_STEP = 2  # A route may have been planned from where the body was a moment ago.
_FORBIDDEN_IN_CHAT = re.compile(r"[\x00-\x1f\x7f§\ud800-\udfff]")


class Refusal(SapwoodError):
    """Ends a command in a failure."""

    def __init__(self, failure: Failure, detail: str = "") -> None:
        super().__init__(detail)
        self.failure = failure


def check_steps(feet: Pos, waypoints: tuple[Pos, ...]) -> None:
    stride = _FIRST_STEP
    for before, after in pairwise((feet, *waypoints)):
        if max(abs(after[0] - before[0]), after[1] - before[1], abs(after[2] - before[2])) > stride:
            raise Refusal(Failure.BLOCKED, f"{after} is more than a step from {before}")
        stride = 1


def check_shot(shot: Shoot, inventory: Inventory, *, creative: bool) -> None:
    held = inventory.equipment.hand
    if held is None or held.item not in ("bow", *THROWN):
        raise Refusal(Failure.MISSING_ITEM, "the hand holds no bow, and nothing to throw")
    if held.item == "bow" and not (creative or any(arrow in inventory for arrow in ARROWS)):
        raise Refusal(Failure.MISSING_ITEM, "there are no arrows")
    if held.item == "bow" and shot.draw < LEAST_DRAW:
        raise Refusal(Failure.REFUSED, f"a bow must be drawn for at least {LEAST_DRAW} ticks")
    if not all(map(math.isfinite, shot.toward)):
        raise Refusal(Failure.REFUSED, f"{shot.toward} is no point to aim at")


def fits_a_line(text: str) -> bool:
    # Java counts an emoji as two characters, and a server kicks whoever sends too many.
    return not _FORBIDDEN_IN_CHAT.search(text) and len(text.encode("utf-16-le")) <= 2 * CHAT_LENGTH


def check_line(text: str) -> None:
    if not fits_a_line(text) or text.lstrip()[:1] in ("", "/"):
        raise Refusal(Failure.REFUSED, "a server would not take that as one line of chat")


def is_a_name(text: str) -> bool:
    """Whether an anvil would take it."""
    return bool(text.strip()) and fits_a_line(text) and len(text.encode("utf-16-le")) <= 2 * LONGEST_NAME


def check_name(name: str | None) -> None:
    if name is not None and not is_a_name(name):
        raise Refusal(Failure.REFUSED, "an anvil would not take that as a name")
