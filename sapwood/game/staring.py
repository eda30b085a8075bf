"""What an enderman takes for a stare."""

from math import hypot

from sapwood.game.geometry import Vec, gaze

STARE_TICKS = 5
ENDERMAN_EYES = 2.55
WALKING_PITCH = -0.35
"""A walking body looks at the ground four blocks ahead, and not at the horizon."""
_TOLERANCE = 0.025


def meets_eyes(eye: Vec, yaw: float, pitch: float, enderman: Vec, leeway: float = 1.0) -> bool:
    """Whether a gaze is on the eyes of an enderman who stands somewhere, whatever is in between.

    The cone is wide: 3 degrees to each side at 17 blocks, which takes in a level gaze from there on.
    """
    dx, dy, dz = enderman[0] - eye[0], enderman[1] + ENDERMAN_EYES - eye[1], enderman[2] - eye[2]
    (x, y, z), gap = gaze(yaw, pitch), hypot(dx, dy, dz)
    return x * dx + y * dy + z * dz > gap - _TOLERANCE * leeway
