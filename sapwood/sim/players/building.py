"""Digging and placing."""

import itertools

from sapwood.bridge.commands import Dig, Failure, Place
from sapwood.bridge.refusals import Refusal
from sapwood.game import blocks
from sapwood.game.digging import can_harvest, dig_ticks, dig_wear
from sapwood.game.experience import DIGGING_POINTS
from sapwood.game.geometry import FACES, SIDES, Face, Pos, beside, cell, centre, feet_cell, gaze
from sapwood.game.items import ITEMS
from sapwood.game.piglins import GUARDED
from sapwood.game.placement.placing import Click, layout
from sapwood.game.placement.support import is_supported
from sapwood.game.sight import block_in_range, can_reach_face
from sapwood.game.stacks import level_of
from sapwood.sim.blocks.breaking import break_block
from sapwood.sim.entities.collision import overlap, shifted
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.piglin import offend
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import Script, land, reach_block, respect_protection

SWING_TICKS = 7
_JUMP_TICKS = 20
_BROKEN = 1 - 1e-9
_NOTHING = blocks.mask(["air", "cave_air", "void_air", "water", "lava", "bubble_column"]).tobytes()
"""By state: what a click passes through."""


def dig(player: Avatar, command: Dig) -> Script:
    terrain, pos = player.view.terrain, command.at
    block = blocks.block_of(terrain.state(*pos))
    if _NOTHING[block.default_state]:
        raise Refusal(Failure.NO_TARGET, f"there is no block at {pos}")
    reach_block(player, pos)
    if block.hardness is None and not player.creative:
        raise Refusal(Failure.REFUSED, f"{block.name} cannot be broken")
    tool = player.pack.in_hand
    rate = progress = _dig_rate(player, block)
    for tick in itertools.count():
        if progress >= _BROKEN:
            break
        if tick % SWING_TICKS == 0:
            player.swing_arm()
        moving = not player.resting
        yield
        if blocks.block_of(terrain.state(*pos)) is not block:
            raise Refusal(Failure.NO_TARGET, f"the {block.name} at {pos} is gone")
        if moving:  # Landing or surfacing changes the rate.
            rate = _dig_rate(player, block)
            if not block_in_range(player.eyes, pos):
                raise Refusal(Failure.OUT_OF_REACH, f"{pos} is now too far away")
        progress += rate
    respect_protection(player, pos)
    player.swing_arm()
    break_block(player.level, pos, tool, drops=not player.creative)
    if block.name in GUARDED:
        offend(player, unseen=True)
    if block.name in DIGGING_POINTS and can_harvest(block, tool) and not level_of(tool, "silk_touch"):
        player.experience.gain_between(*DIGGING_POINTS[block.name])
    player.pack.wear_out(player.pack.selected, dig_wear(block, tool))
    player.hunger.exhaust(0.005)


def _dig_rate(player: Avatar, block: blocks.Block) -> float:
    """The share of a block that one tick breaks."""
    underwater = bool(blocks.WATER[player.level.terrain.state(*cell(player.eyes))])
    ticks = dig_ticks(block, player.pack.in_hand, underwater, airborne=not player.on_ground)
    return 1 / ticks if ticks and not player.creative else 1.0


def place(player: Avatar, command: Place) -> Script:
    cells = _plan(player, command)
    pillaring = command.at == feet_cell(player.position) and _occupies(player, cells)
    if pillaring:
        for _ in range(_JUMP_TICKS):
            if not _occupies(player, cells):
                break
            player.jumping = True
            yield
        cells = _plan(player, command)
    for thing in player.level.sectors.around(centre(command.at), 4):
        if isinstance(thing, Living) and _occupies(thing, cells):
            raise Refusal(Failure.BLOCKED, f"{thing.name} is in the way")
    for pos in cells:
        respect_protection(player, pos)
    for pos, state in cells.items():
        player.level.set_block(pos, state)
    player.swing_arm()
    if not player.creative:
        player.pack.use_up(player.pack.selected)
    if pillaring:
        yield from land(player)


def _plan(player: Avatar, command: Place) -> dict[Pos, int]:
    """The cells that the held item would fill, by the first face that it can be put against."""
    terrain, pos, item = player.view.terrain, command.at, player.pack.held
    if item is None:
        raise Refusal(Failure.MISSING_ITEM, "the hand is empty")
    name = ITEMS[item].places
    if name is None:
        raise Refusal(Failure.REFUSED, f"{item} cannot be placed")
    if not terrain.knows(pos) or not player.level.dimension.min_y <= pos[1] <= player.level.dimension.max_y:
        raise Refusal(Failure.OUT_OF_REACH, f"{pos} is too far away")
    there = terrain.state(*pos)
    if name.endswith("_slab") and blocks.name_of(there) == name and not blocks.FULL[there]:
        reach_block(player, pos)
        return {pos: blocks.state(name, type="double")}
    if not blocks.REPLACEABLE[there]:
        raise Refusal(Failure.BLOCKED, f"{blocks.name_of(there)} is already at {pos}")
    for against in _faces(player, command, floats=name == "lily_pad"):
        player.face(centre(pos))
        looking = command.looking or _nearest_face(player, tuple(FACES))
        heading = looking if looking in SIDES else _nearest_face(player, SIDES)
        cells = layout(terrain, name, pos, Click(against, heading, looking, command.top))
        if not all(blocks.REPLACEABLE[terrain.state(*part)] for part in cells):
            raise Refusal(Failure.BLOCKED, f"there is no room for all of the {name}")
        drowned = blocks.WATER[there] and not blocks.SOLID[cells[pos]] and not blocks.WATER[cells[pos]]
        if is_supported(terrain, pos, cells[pos]) and not drowned:
            return cells
    raise Refusal(Failure.REFUSED, f"{name} would not stay at {pos}")


def _faces(player: Avatar, command: Place, *, floats: bool) -> list[Face]:
    terrain, pos = player.view.terrain, command.at
    faces = [
        face
        for face in ((command.against,) if command.against else FACES)
        if floats or not blocks.REPLACEABLE[terrain.state(*beside(pos, face))]
    ]
    if not faces:
        raise Refusal(Failure.NO_TARGET, f"there is nothing at {pos} to place against")
    if reached := [face for face in faces if can_reach_face(terrain, player.eyes, pos, beside(pos, face))]:
        return reached
    raise Refusal(Failure.OUT_OF_REACH, f"{pos} is too far away or out of sight")


def _nearest_face(player: Avatar, faces: tuple[Face, ...]) -> Face:
    sight = gaze(player.yaw, player.pitch)
    return max(faces, key=lambda face: sum(a * b for a, b in zip(FACES[face], sight, strict=True)))


def _occupies(thing: Living, cells: dict[Pos, int]) -> bool:
    return any(
        overlap(thing.box, shifted(box, *pos)) for pos, state in cells.items() for box in blocks.boxes(state)
    )
