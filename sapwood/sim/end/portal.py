"""The way to the End, and the way back."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

from sapwood.game import blocks
from sapwood.game.dimensions import END, OVERWORLD
from sapwood.game.end import FRAME, PORTAL, frame_ring, middles
from sapwood.game.geometry import SIDES, Pos, Vec, centre, shift, standing_in
from sapwood.sim.blocks.breaking import break_block
from sapwood.sim.end.island import ARRIVAL

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar


def set_eye(level: Level, pos: Pos) -> bool:
    """Put an eye in a frame, if it is one and has none. The twelfth opens the portal."""
    state = level.terrain.state(*pos)
    if blocks.name_of(state) != FRAME or blocks.properties(state)["eye"] == "true":
        return False
    level.set_block(pos, blocks.with_properties(state, eye=True))
    level.sound("block.end_portal_frame.fill", centre(pos))
    for middle in (middle for side in SIDES for middle in middles(pos, side)):
        ring = frame_ring(middle)
        if all(level.terrain.state(*at) == blocks.state(FRAME, facing=way, eye=True) for at, way in ring):
            for x, z in product((-1, 0, 1), repeat=2):
                level.set_block(shift(middle, x, 0, z), blocks.state(PORTAL))
            level.sound("block.end_portal.spawn", centre(middle), volume=math.inf)
    return True


def beyond_the_portal(player: Avatar) -> tuple[Level, Vec]:
    """Home from the End. From anywhere else the obsidian platform, which is made afresh each time."""
    server = player.level.server
    if player.dimension == END:
        return server.level(OVERWORLD), player.home()
    end = server.level(END)
    for x, y, z in product(range(-2, 3), range(-1, 3), range(-2, 3)):
        pos, state = shift(ARRIVAL, x, y, z), blocks.state("obsidian" if y < 0 else "air")
        if end.terrain.state(*pos) != state:
            break_block(end, pos)
            end.set_block(pos, state)
    return end, standing_in(ARRIVAL)
