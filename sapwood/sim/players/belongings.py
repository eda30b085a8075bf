"""Equipping, crafting and tossing."""

from collections import Counter

from sapwood.bridge.commands import Craft, Equip, Failure, Toss
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Stack
from sapwood.game import recipes
from sapwood.game.geometry import gaze
from sapwood.game.items import ITEMS
from sapwood.sim.entities.dropped import TOSS_DELAY, Dropped
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.pack import ARMOUR, HOTBAR, Pack
from sapwood.sim.players.script import Script, reach_block, wait
from sapwood.sim.slots import Stock

CRAFT_TICKS = 2
TOSS_SPEED = 0.3


def equip(player: Avatar, command: Equip) -> None:
    pack, held = player.pack, player.pack.held
    target = pack.index_of(command.slot)
    source = _empty_slot(pack, target) if command.item is None else _find(pack, command, target)
    if command.item and command.slot not in ("hand", "offhand", ITEMS[command.item].slot):
        raise Refusal(Failure.REFUSED, f"{command.item} cannot be worn on the {command.slot}")
    if command.slot == "hand":
        spare = pack.first_empty(HOTBAR)
        pack.select(
            source if source in HOTBAR else target if spare is None or command.item is None else spare
        )
        target = pack.selected
    if source not in pack.storage and source != target and pack.stacks[target]:
        pack.swap(target, _empty_slot(pack, target))  # What is displaced must not land in an armour slot.
    pack.swap(source, target)
    if pack.held != held:
        player.struck_at = player.level.clock.tick


def craft(player: Avatar, command: Craft) -> Script:
    recipe, uses, pack = recipes.match(command.grid), recipes.contents(command.grid), player.pack
    if recipe is None or recipe.item != command.item:
        raise Refusal(Failure.REFUSED, f"that grid does not make {command.item}")
    if command.table is None and max(len(command.grid), *map(len, command.grid)) > 2:
        raise Refusal(Failure.NO_TARGET, "a grid of that size needs a crafting table")
    for left in range(command.times, 0, -1):
        yield from wait(CRAFT_TICKS)
        if command.table:
            if player.view.terrain.name(command.table) != "crafting_table":
                raise Refusal(Failure.NO_TARGET, f"there is no crafting table at {command.table}")
            reach_block(player, command.table)
        for item, count in uses.items():
            _require(pack, item, count * left)
        _exchange(pack, uses, Stack(recipe.item, recipe.count))


def toss(player: Avatar, command: Toss) -> None:
    if (held := Stock(player.pack)[command.item]) < command.count:
        raise Refusal(Failure.MISSING_ITEM, f"only {held} {command.item} are held")
    if command.toward:
        player.face(command.toward)
    dx, dy, dz = (TOSS_SPEED * part for part in gaze(player.yaw, player.pitch))
    hand = player.x, player.y + player.eye_height - 0.3, player.z
    for stack in player.pack.take(command.item, command.count, range(ARMOUR.stop)):
        Dropped(player.level, stack, hand, (dx, dy + 0.1, dz), TOSS_DELAY)


def _require(pack: Pack, item: str, count: int) -> None:
    if pack.count(item) < count:
        raise Refusal(Failure.MISSING_ITEM, f"that needs {count} {item}, and {pack.count(item)} are carried")


def _exchange(pack: Pack, uses: Counter[str], made: Stack) -> None:
    """Trade the ingredients for the result and what they leave, or do nothing if those would not fit."""
    before = pack.stacks.copy()
    gains = [made, *(Stack(left, count) for item, count in uses.items() if (left := ITEMS[item].remainder))]
    for item, count in uses.items():
        pack.take(item, count)
    if any(pack.add(stack) for stack in gains):
        pack.stacks = before
        raise Refusal(Failure.NO_ROOM, f"there is no room for the {made.item}")


def _find(pack: Pack, command: Equip, target: int) -> int:
    """The slot to take an item from: the most worn plain one, and of equals the one already in place."""
    item, like = command.item, command.like
    found = [
        (stack.special, index not in pack.storage and index != target, -stack.wear, index != target, index)
        for index, stack in enumerate(pack.stacks)
        if stack and stack.item == item and (like is None or stack.is_like(like))
    ]
    if not found:
        raise Refusal(Failure.MISSING_ITEM, f"no {'such ' if like else ''}{item} is carried")
    return min(found)[-1]


def _empty_slot(pack: Pack, target: int) -> int:
    empty = target if pack.stacks[target] is None else pack.first_empty(pack.storage)
    if empty is None:
        raise Refusal(Failure.NO_ROOM, "the inventory is full")
    return empty
