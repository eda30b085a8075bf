"""What is settled before a command goes to Node: whether it can be done from here, and where to click.

A server checks little more than distance, so line of sight is enforced here, as the simulator does.
"""

import re
from collections import Counter

from msgspec.structs import replace

from sapwood.bridge.commands import (
    Attack,
    Chat,
    Command,
    Craft,
    Dig,
    Failure,
    Inscribe,
    Move,
    Place,
    Shoot,
    Toss,
    Transfer,
    Use,
)
from sapwood.bridge.mineflayer.messages import ClickPoint
from sapwood.bridge.refusals import Refusal, check_line, check_name, check_shot, check_steps
from sapwood.bridge.senses import Senses, Stack
from sapwood.game import blocks, sight
from sapwood.game.boats import WATERLINE, is_boat
from sapwood.game.end import DRAGON, PART_COUNT, PartBox, dragon_parts
from sapwood.game.geometry import (
    FACES,
    OPPOSITE,
    Pos,
    Vec,
    beside,
    cell,
    centre,
    eyes,
    feet_cell,
)
from sapwood.game.mobs import extent
from sapwood.game.terrain import Terrain

_RESPONDS_TO_CLICKS = re.compile(
    r"chest|barrel|shulker_box|table$|furnace|smoker|anvil|door$|gate$|_bed$|button$|sign$|lever|hopper|"
    r"dispenser|dropper|crafter|loom|stonecutter|grindstone|brewing|lectern|beacon|bell|cake|note_block|"
    r"jukebox|repeater|comparator|daylight|composter|chiseled_bookshelf|pot$|^potted|anchor|redstone_ore"
)


def prepare(command: Command, senses: Senses, terrain: Terrain) -> ClickPoint | None:
    """The click that a command needs, if it needs one. Raises `Refusal` if it cannot be done."""
    eye = eyes(senses.me.position)
    match command:
        case Move(waypoints):
            check_steps(feet_cell(senses.me.position), waypoints)
        case Dig(at):
            return _click_on(at, eye, terrain)
        case Place():
            return _click_to_place(command, senses.inventory.equipment.hand, eye, terrain)
        case Use(tuple() as at, offhand):
            held = senses.inventory.equipment.offhand if offhand else senses.inventory.equipment.hand
            return _click_to_use(at, held.item if held else "", eye, terrain)
        case Use(int() as target):
            _check_entity(target, senses, terrain)
        case Attack(int() as target):
            return _check_entity(target, senses, terrain)
        case Shoot():
            check_shot(command, senses.inventory, creative=senses.game_mode == "creative")
        case Craft():
            return _click_to_craft(command, senses, terrain)
        case Transfer(count=count) | Toss(count=count) if count < 1:
            raise Refusal(Failure.REFUSED, "the count must be at least 1")
        case Inscribe(name):
            check_name(name)
        case Chat(text, to):
            check_line(text)
            if to is not None and to.casefold() not in map(str.casefold, senses.players):
                raise Refusal(Failure.NO_TARGET, f"{to} is not on the server")
    return None


def _click_on(at: Pos, eye: Vec, terrain: Terrain, *, fluid: bool = False) -> ClickPoint:
    name = terrain.name(at)
    if not terrain.knows(at) or name.endswith("air") or (name in ("water", "lava") and not fluid):
        raise Refusal(Failure.NO_TARGET, f"there is no block at {at}")
    point = sight.visible_point(terrain, eye, at) if sight.block_in_range(eye, at) else None
    if point is None:
        raise Refusal(Failure.OUT_OF_REACH, f"{at} is too far or out of sight")
    middle = centre(at)
    # The face that the point lies on, or for the middle of the block the one most turned to the eye.
    toward = eye if point == middle else point
    face = max(
        FACES, key=lambda f: sum(n * (t - m) for n, t, m in zip(FACES[f], toward, middle, strict=True))
    )
    return ClickPoint(at, face, point, bucket=fluid)


def _click_to_place(place: Place, held: Stack | None, eye: Vec, terrain: Terrain) -> ClickPoint:
    if held is None:
        raise Refusal(Failure.MISSING_ITEM, "the hand is empty")
    there = terrain.state(*place.at)
    if held.item.endswith("_slab") and blocks.name_of(there) == held.item and not blocks.FULL[there]:
        _click_on(place.at, eye, terrain)  # A click on a slab's open side doubles it.
        return ClickPoint(
            place.at, "up" if blocks.properties(there)["type"] == "bottom" else "down", centre(place.at)
        )
    return _click_into(place, eye, terrain)


def _click_into(place: Place, eye: Vec, terrain: Terrain, *, bucket: bool = False) -> ClickPoint:
    at = place.at
    if not blocks.REPLACEABLE[terrain.state(*at)]:
        raise Refusal(Failure.BLOCKED, f"{terrain.name(at)} is at {at}")
    choices = [place.against] if place.against else list(FACES)
    sides = [side for side in choices if not blocks.REPLACEABLE[terrain.state(*beside(at, side))]]
    if not sides:
        raise Refusal(Failure.NO_TARGET, f"there is nothing to place against at {at}")
    sides.sort(key=lambda side: not blocks.FULL[terrain.state(*beside(at, side))])
    for side in sides:
        support = beside(at, side)
        if sight.can_reach_face(terrain, eye, at, support):
            (x, y, z), (dx, dy, dz) = centre(at), FACES[side]
            height = dy / 2 if dy else 0.25 if place.top else -0.25
            sneak = bool(_RESPONDS_TO_CLICKS.search(terrain.name(support)))
            return ClickPoint(support, OPPOSITE[side], (x + dx / 2, y + height, z + dz / 2), sneak, bucket)
    raise Refusal(Failure.OUT_OF_REACH, f"{at} is too far or out of sight")


def _click_to_use(at: Pos, held: str, eye: Vec, terrain: Terrain) -> ClickPoint:
    if held in ("water_bucket", "lava_bucket") and blocks.REPLACEABLE[terrain.state(*at)]:
        return _click_into(Place(at), eye, terrain, bucket=True)
    if is_boat(held) and terrain.name(at) == "water":
        return replace(
            _click_on(at, eye, terrain, fluid=True), point=(at[0] + 0.5, at[1] + WATERLINE, at[2] + 0.5)
        )
    scoops = held in ("bucket", "glass_bottle")
    return _click_on(at, eye, terrain, fluid=scoops and terrain.name(at) in ("water", "lava"))


def _check_entity(target: int, senses: Senses, terrain: Terrain) -> ClickPoint | None:
    """Node knows where an entity is, but has to be told where a part of a dragon is."""
    entity = senses.entity(target)
    if entity is None:
        name, (x, y, z), width, height = _dragon_part(target, senses)
    else:
        name, (x, y, z) = entity.name, entity.position
        width, height = extent(name, entity.size, entity.baby)
    if name == DRAGON:
        raise Refusal(Failure.NO_TARGET, "a dragon is hit only in its parts")
    if not sight.can_reach_entity(terrain, eyes(senses.me.position), (x, y, z), width, height):
        raise Refusal(Failure.OUT_OF_REACH, f"the {name} is too far or out of sight")
    return None if entity else ClickPoint(cell((x, y, z)), "down", (x, y + height / 2, z))


def _dragon_part(target: int, senses: Senses) -> PartBox:
    for entity in senses.entities:
        if entity.name == DRAGON and 0 < target - entity.id <= PART_COUNT:
            return dragon_parts(entity.position, entity.yaw, entity.phase)[target - entity.id - 1]
    raise Refusal(Failure.NO_TARGET, f"there is no entity {target}")


def _click_to_craft(craft: Craft, senses: Senses, terrain: Terrain) -> ClickPoint | None:
    size = max([len(craft.grid), *map(len, craft.grid)])
    needed = Counter(item for row in craft.grid for item in row if item)
    if size > 3 or not needed or craft.times < 1:
        raise Refusal(Failure.REFUSED, "that is no crafting grid")
    for item, count in needed.items():
        if senses.inventory[item] < count * craft.times:
            raise Refusal(Failure.MISSING_ITEM, f"too few {item}")
    if size < 3:
        return None
    if craft.table is None or terrain.name(craft.table) != "crafting_table":
        raise Refusal(Failure.NO_TARGET, f"{craft.item} needs a crafting table")
    return _click_on(craft.table, eyes(senses.me.position), terrain)
