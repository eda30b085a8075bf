"""The right click: on nothing, on a mob, or on a block."""

from sapwood.bridge.commands import Failure, Place, Use
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Stack
from sapwood.game import blocks
from sapwood.game.boats import BOATS
from sapwood.game.fishing import ROD
from sapwood.game.geometry import Pos, beside, centre
from sapwood.game.items import ITEMS
from sapwood.game.piglins import GUARDED
from sapwood.game.placement.support import CROPS
from sapwood.game.potions import POTIONS
from sapwood.game.stations import STATION_OF
from sapwood.game.vitals import MAX_FOOD
from sapwood.sim.blocks import growth, switches
from sapwood.sim.blocks.containers import containers_at
from sapwood.sim.blocks.fluids import FLUIDS
from sapwood.sim.end.portal import set_eye
from sapwood.sim.entities.boat import Boat
from sapwood.sim.entities.bobber import Bobber
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.mobs.animals import Animal
from sapwood.sim.mobs.bee import take_honey
from sapwood.sim.mobs.piglin import Piglin, offend
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.boating import launch
from sapwood.sim.players.building import place
from sapwood.sim.players.pack import OFFHAND
from sapwood.sim.players.script import Script, reach_block, reach_entity, respect_protection
from sapwood.sim.players.sleeping import lie_down
from sapwood.sim.players.windows import OpenWindow, open_bench

EATING_TICKS = 32
_ALWAYS_EDIBLE = ("golden_apple", "enchanted_golden_apple", "milk_bucket", "honey_bottle", "chorus_fruit")
_WORKED = {  # What a tool turns a block into.
    "hoe": {
        "grass_block": "farmland",
        "dirt": "farmland",
        "dirt_path": "farmland",
        "coarse_dirt": "dirt",
        "rooted_dirt": "dirt",
    },
    "shovel": dict.fromkeys(("grass_block", "dirt", "coarse_dirt", "podzol", "mycelium"), "dirt_path"),
    "axe": {name.removeprefix("stripped_"): name for name in blocks.BLOCKS if name.startswith("stripped_")},
    "shears": {"pumpkin": "carved_pumpkin"},
}


def use(player: Avatar, command: Use) -> Script:
    hand = OFFHAND if command.offhand else player.pack.selected
    if command.target is None and player.pack.item_in(hand) == ROD:
        _work_the_rod(player, hand)
    elif command.target is None:
        yield from _raise(player, hand, hold=command.hold)
    elif isinstance(command.target, int):
        target = reach_entity(player, command.target)
        if isinstance(target, Boat):
            if not target.seat(player):
                raise Refusal(Failure.REFUSED, "it cannot get into the boat")
        elif not (isinstance(target, Animal | Piglin) and target.tend(player, hand)):
            raise Refusal(Failure.REFUSED, f"that does nothing to {target.name}")
    else:
        yield from _use_on_block(player, hand, command.target)


def _work_the_rod(player: Avatar, hand: int) -> None:
    if player.bobber and not player.bobber.gone:
        player.pack.wear_out(hand, player.bobber.reel_in())
    else:
        player.bobber = Bobber(player, hand)
    player.swing_arm()


def _raise(player: Avatar, hand: int, *, hold: bool) -> Script:
    """Eat or drink the item, or hold it up."""
    item = ITEMS.get(player.pack.item_in(hand) or "")
    if item is None:
        raise Refusal(Failure.MISSING_ITEM, "the hand is empty")
    potion = POTIONS[item.name] if item.name in POTIONS and item.remainder else None
    edible = item.name in _ALWAYS_EDIBLE or bool(potion) or bool(item.food and player.food < MAX_FOOD)
    if not edible and (item.food or not hold):
        raise Refusal(Failure.REFUSED, "not hungry" if item.food else f"{item.name} does nothing by itself")
    player.using, player.using_since = hand, player.level.clock.tick
    try:
        while player.pack.item_in(hand) == item.name:
            if edible and player.level.clock.tick >= player.using_since + EATING_TICKS:
                player.hunger.eat(item)
                if item.name == "milk_bucket":
                    player.effects.clear()
                player.trade(hand, item.remainder)
                for dose in potion.doses if potion else ():
                    player.take(dose)
                return
            yield
        raise Refusal(Failure.MISSING_ITEM, f"the {item.name} is gone")
    finally:
        player.using = None


def _use_on_block(player: Avatar, hand: int, pos: Pos) -> Script:
    level, item = player.level, player.pack.item_in(hand)
    reach_block(player, pos)
    respect_protection(player, pos)
    if not (_operate(player, pos) or take_honey(player, hand, pos)):
        if item and ITEMS[item].places in CROPS and hand != OFFHAND:
            yield from place(player, Place(beside(pos, "up"), "down"))
            return
        if not (item and (_pour_or_fill(player, hand, item, pos) or _work(player, hand, item, pos))):
            failure = Failure.NO_TARGET if level.terrain.state(*pos) == blocks.AIR else Failure.REFUSED
            raise Refusal(failure, f"that does nothing to {level.terrain.name(pos)}")
    player.swing_arm()


def _operate(player: Avatar, pos: Pos) -> bool:
    """Work a block that answers a click whatever is in the hand."""
    level, state = player.level, player.level.terrain.state(*pos)
    name, containers = blocks.name_of(state), containers_at(level, pos)
    if containers or name == "crafting_table":
        if name.endswith("chest"):
            if any(blocks.OPAQUE[level.terrain.state(*beside(half.pos, "up"))] for half in containers):
                raise Refusal(Failure.REFUSED, "a block on top keeps the chest shut")
            level.sound("block.chest.open", centre(pos))
        if name in GUARDED:
            offend(player, unseen=False)
        player.window = OpenWindow(player, pos, containers)
    elif name in STATION_OF:
        open_bench(player, pos)
    elif name.endswith("_bed"):
        lie_down(player, pos)
    elif name == "sweet_berry_bush" and (age := int(blocks.properties(state)["age"])) > 1:
        level.set_block(pos, blocks.with_properties(state, age=1))
        scatter(level, Stack("sweet_berries", age - level.random.randrange(2)), centre(pos))
    elif sound := switches.operate(level, pos):
        level.sound(sound, centre(pos), but=player)
    else:
        return False
    return True


def _pour_or_fill(player: Avatar, hand: int, item: str, pos: Pos) -> bool:
    level, state = player.level, player.level.terrain.state(*pos)
    name = blocks.name_of(state)
    if item == "bucket" and name in FLUIDS and state == FLUIDS[name].source:
        level.set_block(pos, blocks.AIR)
        player.trade(hand, f"{name}_bucket")
    elif item in BOATS:
        return launch(player, hand, item, pos)
    elif item == "glass_bottle" and name == "water":
        player.trade(hand, "potion")
    elif item in ("water_bucket", "lava_bucket") and blocks.REPLACEABLE[state]:
        if item == "water_bucket" and level.dimension.hot:
            level.sound("block.fire.extinguish", centre(pos))
        else:
            level.set_block(pos, FLUIDS[item.removesuffix("_bucket")].source)
        player.trade(hand, "bucket")
    else:
        return False
    return True


def _work(player: Avatar, hand: int, item: str, pos: Pos) -> bool:
    """Till, flatten, strip, carve, fertilise or set alight."""
    level, state, above = player.level, player.level.terrain.state(*pos), beside(pos, "up")
    tool, uncovered = ITEMS[item].tool or "", level.terrain.name(above).endswith("air")
    if (item == "bone_meal" and growth.fertilise(level, pos)) or (
        item == "ender_eye" and set_eye(level, pos)
    ):
        player.pack.use_up(hand)
        return True
    if item == "flint_and_steel" and uncovered and blocks.FULL[state]:
        level.set_block(above, blocks.state("fire"))
    elif (result := _WORKED.get(tool, {}).get(blocks.name_of(state))) and (
        uncovered or tool in ("axe", "shears")
    ):
        level.set_block(pos, blocks.state(result, **(blocks.properties(state) if tool == "axe" else {})))
        if tool == "shears":
            scatter(level, Stack("pumpkin_seeds", 4), centre(above))
        elif result == "farmland":
            growth.weather(level, pos)
    else:
        return False
    player.pack.wear_out(hand, 1)
    return True
