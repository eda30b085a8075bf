"""The End's rules as a client knows them: the portal's ring of frames, and the dragon's parts and phases."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from sapwood.game.geometry import FACES, OPPOSITE, SIDES, Face, Pos, Vec, gaze, shift

DRAGON, CRYSTAL, BREATH = "ender_dragon", "end_crystal", "area_effect_cloud"
FRAME, PORTAL = "end_portal_frame", "end_portal"
EYE_IN_FLIGHT = "eye_of_ender"
PILLARS, PILLAR_CIRCLE = 10, 42
BOWL_RADIUS = 2.5

DragonPhase = Literal[
    "circling",
    "strafing",
    "approaching",
    "landing",
    "taking_off",
    "breathing",
    "watching",
    "roaring",
    "charging",
    "dying",
    "hovering",
]
PERCHED = frozenset({"breathing", "watching", "roaring", "hovering"})


class PartBox(NamedTuple):
    """One of the boxes that a dragon can be hit in. `position` is the middle of its underside."""

    name: str
    position: Vec
    width: float
    height: float


_PARTS = (  # Each with its width and height, and how far it is ahead of, above and to the right of the whole.
    ("head", 1, 1, 6.5, 0, 0),
    ("neck", 3, 3, 5.5, 0, 0),
    ("body", 5, 3, 0.5, 0, 0),
    ("tail", 2, 2, -3.5, 1.5, 0),
    ("tail", 2, 2, -5.5, 1.5, 0),
    ("tail", 2, 2, -7.5, 1.5, 0),
    ("wing", 4, 2, 0, 2, 4.5),
    ("wing", 4, 2, 0, 2, -4.5),
)
PART_COUNT = len(_PARTS)


def dragon_parts(position: Vec, yaw: float, phase: str | None) -> list[PartBox]:
    """A server sends none of these. Their ids follow the dragon's own, in this order."""
    (x, y, z), (east, _, south) = position, gaze(yaw, 0)
    return [
        PartBox(
            name,
            (
                x + ahead * east - right * south,
                y + up - (phase in PERCHED and name in ("head", "neck")),
                z + ahead * south + right * east,
            ),
            width,
            height,
        )
        for name, width, height, ahead, up, right in _PARTS
    ]


def frame_ring(middle: Pos) -> Iterator[tuple[Pos, Face]]:
    """The twelve frames around the middle of a portal, each with the way that it must face."""
    for side in SIDES:
        x, _, z = FACES[side]
        for along in -1, 0, 1:
            yield shift(middle, 2 * x + along * z, 0, 2 * z + along * x), OPPOSITE[side]


def middles(frame: Pos, facing: Face) -> list[Pos]:
    """Where the middle of a frame's portal could be."""
    x, _, z = FACES[facing]
    return [shift(frame, 2 * x + along * z, 0, 2 * z + along * x) for along in (0, -1, 1)]


def pillar_feet() -> list[tuple[int, int]]:
    """The x and z of each obsidian pillar, which are the same in every world."""
    angles = (math.tau * (index / PILLARS - 1) for index in range(PILLARS))
    return [
        (math.floor(PILLAR_CIRCLE * math.cos(a)), math.floor(PILLAR_CIRCLE * math.sin(a))) for a in angles
    ]


def bowl(fountain: Pos) -> list[Pos]:
    """The cells inside the rim of the fountain, which the way home fills."""
    return [pos for pos in disc(fountain, BOWL_RADIUS) if pos != fountain]


def disc(middle: Pos, radius: float) -> Iterator[Pos]:
    span = range(-int(radius), int(radius) + 1)
    return (shift(middle, x, 0, z) for x, z in product(span, span) if math.hypot(x, z) < radius)
