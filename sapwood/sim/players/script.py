"""What the primitives are written with. Each is a function; one that takes time yields once a tick."""

from collections.abc import Generator

from sapwood.bridge.commands import Failure
from sapwood.bridge.refusals import Refusal
from sapwood.game.geometry import Pos, centre
from sapwood.game.sight import can_reach_block, can_reach_entity
from sapwood.sim.entities.boat import Boat
from sapwood.sim.entities.collision import LADDER, LIQUID
from sapwood.sim.entities.living import Living
from sapwood.sim.players.avatar import Avatar

Script = Generator[None, None, None]
_LANDING_TICKS = 20


def wait(ticks: int) -> Script:
    for _ in range(ticks):
        yield


def land(player: Avatar) -> Script:
    """Wait a moment for something to be underfoot."""
    for _ in range(_LANDING_TICKS):
        if player.on_ground or player.touching & (LIQUID | LADDER):
            return
        yield


def reach_block(player: Avatar, pos: Pos) -> None:
    """Turn to a block, which must be in range and in sight."""
    if not can_reach_block(player.view.terrain, player.eyes, pos):
        raise Refusal(Failure.OUT_OF_REACH, f"{pos} is too far away or out of sight")
    player.face(centre(pos))


def reach_entity(player: Avatar, entity_id: int) -> Living | Boat:
    """Turn to a mob, a boat or another player, which must be in range and in sight."""
    target = player.level.sectors.things.get(entity_id) or player.level.parts.get(entity_id)
    if not isinstance(target, Living | Boat) or target is player or player.view not in target.sector.views:
        raise Refusal(Failure.NO_TARGET, f"there is nothing alive with the id {entity_id}")
    if not target.solid:
        raise Refusal(Failure.NO_TARGET, "a dragon is hit only in its parts")
    if not can_reach_entity(player.view.terrain, player.eyes, target.position, target.width, target.height):
        raise Refusal(Failure.OUT_OF_REACH, f"{target.name} is too far away or out of sight")
    player.face((target.x, target.y + target.height / 2, target.z))
    return target


def respect_protection(player: Avatar, pos: Pos) -> None:
    if player.level.is_protected(pos) and not player.creative:
        raise Refusal(Failure.REFUSED, f"the server protects {pos}")
