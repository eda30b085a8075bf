"""What the game's four difficulties change."""

from typing import Literal, get_args

Difficulty = Literal["peaceful", "easy", "normal", "hard"]
RANKS: dict[str, int] = {name: rank for rank, name in enumerate(get_args(Difficulty))}
"""The number, from 0 to 3, that the game's formulas use."""
STARVES_TO = {"peaceful": 10, "easy": 10, "normal": 1, "hard": 0}
"""The health at which starving stops."""
_PHASE_TICKS = 24_000
_MOON = (1.0, 0.75, 0.5, 0.25, 0.0, 0.25, 0.5, 0.75)


def scaled(damage: float, difficulty: str) -> float:
    """What a mob's blow or a blast does to a player, given what it does on normal."""
    return (0.0, min(damage / 2 + 1, damage), damage, damage * 1.5)[RANKS.get(difficulty, 2)]


def inaccuracy(difficulty: str) -> int:
    """How widely a mob's arrows and tridents scatter. A player's bow has 1."""
    return 14 - 4 * RANKS[difficulty]


def moon(age: int) -> float:
    """How full the moon is over a world that is so many ticks old."""
    return _MOON[age // _PHASE_TICKS % len(_MOON)]


def regional(difficulty: str, age: int) -> float:
    """The game's regional difficulty, from 0 to 6.75, where players have been since the world began."""
    elapsed = min(max((age - 72_000) / 1_440_000, 0), 1) / 4
    local = min(age / 3_600_000, 1) * (1 if difficulty == "hard" else 0.75) + min(moon(age) / 4, elapsed)
    return RANKS[difficulty] * (0.75 + elapsed + local / (2 if difficulty == "easy" else 1))


def special_chance(difficulty: str, age: int) -> float:
    """From 0 to 1: what multiplies a monster's chance of armour, or of breaking doors."""
    return min(max((regional(difficulty, age) - 2) / 2, 0), 1)
