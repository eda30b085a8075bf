"""Doors, gates and hatches, and the switches that work them from next door. Redstone dust is not followed."""

import functools
import itertools
from collections.abc import Iterator

from sapwood.game import blocks
from sapwood.game.geometry import FACES, OPPOSITE, SIDES, Face, Pos, beside, shift
from sapwood.game.placement.support import backing, other_part, side
from sapwood.game.terrain import Terrain


def _ending(*endings: str) -> bytes:
    return blocks.mask(name for name in blocks.BLOCKS if name.endswith(endings)).tobytes()


SWINGS = _ending("_door", "_trapdoor", "_fence_gate")
"""By state: a door, a hatch or a gate."""
_TWO_HIGH = _ending("_door")
HATCH = _ending("_trapdoor")
IRON = _ending("iron_door", "iron_trapdoor")
"""Moved only by a switch."""
HAND_SWITCH = _ending("lever", "_button")
PLATE = _ending("_pressure_plate")
TRIPWIRE = _ending("tripwire")
_HOOK = _ending("tripwire_hook")
SWITCH = _ending("lever", "_button", "_pressure_plate", "tripwire_hook")
_MACHINERY = _ending(
    *("tnt", "dispenser", "dropper", "piston", "crafter", "command_block", "observer", "_trapdoor"),
    *("redstone_wire", "redstone_torch", "redstone_wall_torch", "repeater", "comparator"),
)
_OPEN = blocks.mask_where("open", "true").tobytes()

_LONGEST_WIRE = 40
_TWO_STEPS = [step for step in itertools.product(range(-2, 3), repeat=3) if 0 < sum(map(abs, step)) <= 2]


def is_open(state: int) -> bool:
    return bool(_OPEN[state])


@functools.cache
def swung(state: int) -> int:
    """A door, hatch or gate the other way: open if it is shut, and shut if it is open."""
    return blocks.with_properties(state, open=not _OPEN[state])


def is_on(state: int) -> bool:
    """Whether a switch gives power, or a door has it. A weighted plate has a level instead."""
    values = blocks.properties(state)
    return values.get("powered") == "true" or values.get("power", "0") != "0"


def switched(state: int, *, on: bool) -> int:
    if "power" in blocks.block_of(state).properties:
        return blocks.with_properties(state, power=int(on))
    return blocks.with_properties(state, powered=on)


def on_one_side(terrain: Terrain, door: Pos, one: Pos, other: Pos) -> bool:
    """Whether two cells are not parted by a door or a hatch when it is shut."""
    state = terrain.state(*door)
    axis = 1 if HATCH[state] else 0 if side(state) in ("east", "west") else 2
    return (one[axis] - door[axis]) * (other[axis] - door[axis]) >= 0


def foot_of(terrain: Terrain, door: Pos) -> Pos:
    """The cell by which a door is known, which is its lower half."""
    return min(parts_of(terrain, door))


def parts_of(terrain: Terrain, door: Pos) -> tuple[Pos, ...]:
    state = terrain.state(*door)
    other = other_part(door, state) if _TWO_HIGH[state] else None
    return (door, other) if other and _TWO_HIGH[terrain.state(*other)] else (door,)


def powered_by(terrain: Terrain, switch: Pos) -> list[Pos]:
    """The cells beside a switch, and those beside the block that it is fixed to, if that conducts."""
    state = terrain.state(*switch)
    mount = beside(
        switch, "down" if PLATE[state] else OPPOSITE[side(state)] if _HOOK[state] else backing(state)
    )
    sources = (switch, mount) if blocks.OPAQUE[terrain.state(*mount)] else (switch,)
    return [beside(source, face) for source in sources for face in FACES]


def switches_of(terrain: Terrain, door: Pos) -> Iterator[Pos]:
    """The levers, buttons, plates and tripwire hooks that work a door."""
    parts = parts_of(terrain, door)
    for pos in dict.fromkeys(shift(part, *step) for part in parts for step in _TWO_STEPS):
        if SWITCH[terrain.state(*pos)] and any(cell in parts for cell in powered_by(terrain, pos)):
            yield pos


def hooks_of(terrain: Terrain, wire: Pos) -> list[Pos]:
    """The hooks that a tripwire pulls. A string does nothing unless it has one at each end."""
    hooks = []
    for faces in SIDES[::2], SIDES[1::2]:
        ends = [_end_of(terrain, wire, face) for face in faces]
        if all(_HOOK[terrain.state(*end)] for end in ends):
            hooks += ends
    return hooks


def sets_off(terrain: Terrain, trigger: Pos) -> list[int]:
    """The states of the blocks that treading on a plate or a tripwire would power."""
    switches = hooks_of(terrain, trigger) if TRIPWIRE[terrain.state(*trigger)] else [trigger]
    return [terrain.state(*pos) for switch in switches for pos in powered_by(terrain, switch)]


def is_machinery(state: int) -> bool:
    """Whether powering a block may do harm, or pass the power on to something that does."""
    return bool(_MACHINERY[state])


def _end_of(terrain: Terrain, wire: Pos, face: Face) -> Pos:
    for _ in range(_LONGEST_WIRE):
        if not TRIPWIRE[terrain.state(*(wire := beside(wire, face)))]:
            break
    return wire
