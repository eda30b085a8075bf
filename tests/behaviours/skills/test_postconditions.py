"""A body that says it has done what it has not never gets a skill to end done."""

import math
from typing import NamedTuple

import pytest

from sapwood.behaviours.conscious import Step
from sapwood.behaviours.knowledge.farms import CropField
from sapwood.behaviours.skills import SKILLS
from sapwood.bridge.commands import Chat, Close, Look
from sapwood.bridge.senses import Stack
from sapwood.game.fishing import FISH
from sapwood.game.geometry import aim
from sapwood.sim import World
from sapwood.sim.entities.boat import Boat
from tests.behaviours.skills.endgame import lit_fountain, portal
from tests.behaviours.skills.errands import Errands
from tests.sim.traders import trader

CHEST, DOOR = (6, 64, 0), (6, 64, 3)
_MOST_SINGLE_LIES = 8


class Case(NamedTuple):
    order: str
    truth: object
    inventory: dict = {}  # noqa: RUF012
    setup: object = None


def chest(**items):
    return lambda e: e.world.chest(CHEST, items)


def block(name, at=DOOR, **properties):
    return lambda e: e.world.set_block(at, name, **properties)


def mob(name):
    return lambda e: setattr(e, "mob", e.world.summon(name, at=(6, 64, 0)))


def vitals(**values):
    return lambda e: [setattr(e.bot, name, value) for name, value in values.items()]


def holds(item, count):
    return lambda e: e.bot.inventory[item] == count


def field(e):
    for z in 0, 1:
        e.world.set_block((6, 63, z), "farmland")
        e.world.set_block((6, 64, z), "carrots", age=7)


def lake(e):
    e.world.fill((3, 62, -4), (20, 63, 4), "water")


def afloat(e):
    lake(e)
    Boat(e.bot.level, "oak_boat", (5, 63, 0), 0).seat(e.bot)


def pet(e):
    mob("wolf")(e)
    e.mob.tame(e.bot)


def baker(e):
    trader(e.world, "farmer", (6, 64, 0), "20 wheat > 1 emerald", "1 emerald > 6 bread")


def station(name):
    return lambda e: [block(name)(e), vitals(levels=9)(e)]


def marked(mark):
    return lambda e: any(getattr(stack, mark) for stack in e.bot.inventory.stacks)


def bedtime(e):
    e.agent.reflexes.remove("sleep")
    e.world.set_block(DOOR, "red_bed")
    e.world.time = "night"


def is_open(e, field="open"):
    return e.world.properties(DOOR)[field] == "true"


def is_now(name, *cells):
    return lambda e: {e.world.block(pos) for pos in cells} == {name}


def own_post(e):
    e.world.set_block(CHEST, "oak_planks")
    e.agent.context.land.works.built("post", CHEST, e.world.terrain.box(CHEST, CHEST), 64)


def after_the_dragon(x):
    return lambda e: (lit_fountain(e.world.end), e.bot.enter("the_end", (x, 64, 0)))


def has_jobs(count):
    return lambda e: len(e.agent.standing) == count


def own_field(e):
    field(e)
    plots = CropField("carrots", (CHEST, (6, 64, 1)))
    e.agent.context.land.works.built("farm", plots.low, e.world.terrain.box(plots.low, plots.high), 64)
    e.agent.context.land.farms.keep(plots)


def penned(name, count):
    def setup(e):
        e.world.fill((2, 64, -1), (4, 64, 1), "oak_fence")
        e.world.set_block((3, 64, 0), "air")
        e.herd = [e.world.summon(name, (3, 64, 0)) for _ in range(count)]

    return setup


def there_are(name, count):
    return lambda e: len(list(e.world.terrain.find([name], (0, 64, 0), 24))) == count


CASES = {
    "obtain": Case(
        "get 4 sticks",
        lambda e: e.bot.inventory["stick"] >= 4,
        {},
        lambda e: e.world.grow_tree("oak", at=CHEST),
    ),
    "give": Case("give me 2 coal", lambda e: e.alex.inventory["coal"] == 2, {"coal": 5}),
    "bring": Case("bring me 4 sticks", lambda e: e.alex.inventory["stick"] == 4, {"oak_planks": 2}),
    "goto": Case("goto 9 64 9", lambda e: e.distance_to((9.5, 64, 9.5)) < 1),
    "make_portal": Case(
        "make a portal",
        lambda e: any(e.world.terrain.find(["nether_portal"], (0, 64, 0), 16)),
        {"obsidian": 10, "dirt": 4, "flint_and_steel": 1},
    ),
    "come": Case("come", lambda e: e.distance_to(e.alex) < 4),
    "follow": Case("follow me", lambda e: e.distance_to(e.alex) <= 4),
    "explore": Case("explore", lambda e: e.distance_to((0, 64, 0)) > 4),
    "mine": Case("mine 2 sand", holds("sand", 2), {}, lambda e: e.world.fill(CHEST, (6, 65, 0), "sand")),
    "craft": Case("craft 4 oak planks", holds("oak_planks", 4), {"oak_log": 1}),
    "smelt": Case("smelt 1 raw iron", holds("iron_ingot", 1), {"raw_iron": 1, "coal": 1}, block("furnace")),
    "hunt": Case("hunt 1 cow", lambda e: e.mob.health <= 0, {"iron_sword": 1}, mob("cow")),
    "harvest": Case(
        "harvest",
        lambda e: all(e.world.properties((6, 64, z)).get("age", "7") != "7" for z in (0, 1)),
        {},
        field,
    ),
    "farm": Case("make a farm size 3", there_are("wheat", 8), {"iron_hoe": 1, "wheat_seeds": 8}),
    "tend": Case("tend", lambda e: e.bot.inventory["carrot"] and there_are("carrots", 2)(e), {}, own_field),
    "plant": Case("plant a tree", there_are("oak_sapling", 1), {"oak_sapling": 2}),
    "pen": Case("make a pen", there_are("oak_fence", 23), {"oak_fence": 23, "oak_fence_gate": 1}),
    "breed": Case(
        "breed cows",
        lambda e: any(x.baby for x in e.agent.context.senses.entities),
        {"wheat": 2},
        penned("cow", 2),
    ),
    "cull": Case(
        "cull cows", lambda e: sum(x.health > 0 for x in e.herd) == 2, {"iron_axe": 1}, penned("cow", 3)
    ),
    "shear": Case("shear the sheep", lambda e: e.mob.sheared, {"shears": 1}, mob("sheep")),
    "milk": Case("milk the cow", holds("milk_bucket", 1), {"bucket": 1}, mob("cow")),
    "build": Case(
        "build a 2x1 stone wall at 6 64 0",
        lambda e: {e.world.block((x, 64, 0)) for x in (6, 7)} == {"cobblestone"},
        {"cobblestone": 2},
    ),
    "design": Case("design post from box stone 0 0 0 0 1 0", holds("stone", 0), {"stone": 2}),
    "break": Case("break 6 63 0", is_now("air", (6, 63, 0))),
    "clear": Case("clear 6 63 0 to 6 63 1", is_now("air", (6, 63, 0), (6, 63, 1))),
    "flatten": Case(
        "flatten 6 64 0 to 6 64 3", is_now("dirt", (6, 63, 0)), {"dirt": 1}, block("air", (6, 63, 0))
    ),
    "pit": Case("dig a 1 by 1 hole", lambda e: e.bot.inventory["dirt"] == 1),
    "fill": Case("fill 6 64 0 to 6 65 0 with stone", is_now("stone", CHEST, (6, 65, 0)), {"stone": 2}),
    "tunnel": Case("tunnel 1 east", is_now("air", (-6, 64, -8)), {}, block("dirt", (-6, 64, -8))),
    "stairs": Case("dig down 1 east", is_now("air", (-7, 63, -8))),
    "bridge": Case("bridge 1 east", is_now("dirt", (-7, 63, -8)), {"dirt": 1}, block("water", (-7, 63, -8))),
    "demolish": Case("destroy the post", is_now("air", CHEST), {}, own_post),
    "place": Case("place stone at 6 64 0", lambda e: e.world.block(CHEST) == "stone", {"stone": 1}),
    "light": Case("light 2", lambda e: e.world.light((0, 64, 0)) > 0, {"torch": 4}),
    "use": Case("pull lever", lambda e: is_open(e, "powered"), {}, block("lever", face="floor")),
    "open": Case("open door", is_open, {}, block("oak_door")),
    "close": Case("close gate", lambda e: not is_open(e), {}, block("oak_fence_gate", open=True)),
    "drop": Case("drop 2 coal", holds("coal", 3), {"coal": 5}),
    "deposit": Case(
        "deposit everything",
        lambda e: dict(e.world.chest(CHEST)) == {"coal": 5, "flint": 1},
        {"coal": 5, "flint": 1},
        chest(),
    ),
    "withdraw": Case("withdraw 2 coal", holds("coal", 2), {}, chest(coal=5)),
    "empty": Case("empty the chest", holds("coal", 5), {}, chest(coal=5, stick=2)),
    "look_in": Case("look in chest", lambda e: "5 coal" in e.agent.tasks[0].reason, {}, chest(coal=5)),
    "take_stock": Case("take stock", lambda e: "5 coal" in e.agent.tasks[0].reason, {}, chest(coal=5)),
    "if": Case("if the chest has coal, withdraw 2", holds("coal", 2), {}, chest(coal=5)),
    "unless": Case("unless the chest has 9 coal, withdraw 2", holds("coal", 2), {}, chest(coal=5)),
    "protect": Case("protect here", lambda e: not e.agent.context.claims.may_alter((-8, 63, -8))),
    "attack": Case("attack pig", lambda e: e.mob.health <= 0, {"iron_sword": 1}, mob("pig")),
    "shoot": Case("shoot pig", lambda e: e.mob.health <= 0, {"bow": 1, "arrow": 9}, mob("pig")),
    "find_stronghold": Case(
        "find the stronghold", lambda e: e.bot.x > 8, {}, lambda e: portal(e.world, (16, 64, 0))
    ),
    "slay_dragon": Case(
        "kill the dragon", lambda e: e.bot.terrain.knows((0, 0, 0)), {}, after_the_dragon(98)
    ),
    "beat_game": Case("beat the game", lambda e: e.bot.dimension == "overworld", {}, after_the_dragon(7)),
    "guard": Case("guard me", lambda e: e.distance_to(e.alex) <= 5),
    "stance": Case("stance fight", lambda e: e.agent.context.blackboard["stance"] == "fight"),
    "retreat": Case(
        "retreat from pig", lambda e: math.dist(e.bot.position, e.mob.position) >= 19, {}, mob("pig")
    ),
    "heal": Case("heal", lambda e: e.bot.health > 19, {"cooked_beef": 3}, vitals(health=17, food=16)),
    "equip": Case(
        "equip bow", lambda e: e.agent.context.inventory.equipment.hand.item == "bow", {"coal": 1, "bow": 1}
    ),
    "unequip": Case("unequip bow", lambda e: e.agent.context.inventory.equipment.hand is None, {"bow": 1}),
    "eat": Case("eat bread", holds("bread", 1), {"coal": 1, "bread": 2}, vitals(food=16)),
    "sleep": Case("sleep", lambda e: e.world.time < 1000, {}, bedtime),
    "pillar_up": Case("pillar up 2", lambda e: e.bot.position[1] >= 66, {"dirt": 4}),
    "wall_in": Case("wall in", lambda e: e.bot.inventory["dirt"] <= 7, {"dirt": 16}),
    "remember": Case("remember this as camp", lambda e: e.agent.mind.places.find("camp")),
    "stay": Case("stay", lambda e: e.distance_to((0.5, 64, 0.5)) < 1),
    "walk": Case("go east 9", lambda e: e.distance_to((9.5, 64, 0.5)) < 1.5),
    "face": Case("look at me", lambda e: abs(e.bot.yaw - aim(e.bot.position, e.alex.position)[0]) < 0.4),
    "pick_up": Case("pick up", holds("coal", 3), {}, lambda e: e.world.drop("coal", 3, at=CHEST)),
    "give_all": Case("give me everything", lambda e: e.alex.inventory["coal"] == 5, {"coal": 5}),
    "fell": Case(
        "cut down that tree",
        lambda e: e.world.block((-8, 65, -3)) != "oak_log",
        {"iron_axe": 1},
        lambda e: e.world.grow_tree("oak", at=(-8, 64, -3)),
    ),
    "say": Case("say hello", lambda e: "hello" in e.said()),
    "sort": Case(
        "sort chests",
        lambda e: (
            sorted(len(dict(e.world.chest(pos))) for pos in (CHEST, DOOR)) == [1, 1] and not e.bot.inventory
        ),
        setup=lambda e: [e.world.chest(pos, {"coal": 2, "apple": 2}) for pos in (CHEST, DOOR)],
    ),
    "where_is": Case("where is the coal", lambda e: "I carry 2 coal" in e.agent.tasks[0].reason, {"coal": 2}),
    "fish": Case(
        "catch 1 fish",
        lambda e: any(e.bot.inventory[fish] for fish in FISH),
        {"fishing_rod": 1},
        lake,
    ),
    "sail": Case("sail to 24 64 0", lambda e: e.distance_to((24.5, 64, 0.5)) < 1.5, {"oak_boat": 1}, lake),
    "disembark": Case("get out of the boat", lambda e: e.bot.vehicle is None, {}, afloat),
    "tame": Case("tame a wolf", lambda e: e.mob.owner == "Bot", {"bone": 20}, mob("wolf")),
    "heel": Case("call your wolf", lambda e: not e.mob.sitting, {}, pet),
    "enchant": Case(
        "enchant my bow", marked("enchantments"), {"bow": 1, "lapis_lazuli": 3}, station("enchanting_table")
    ),
    "repair": Case(
        "repair my axe", marked("penalty"), {Stack("iron_axe", wear=9): 1, "iron_ingot": 1}, station("anvil")
    ),
    "combine": Case("combine my bows", marked("penalty"), {Stack("bow", wear=9): 2}, station("anvil")),
    "rename": Case("rename my bow to Yew", marked("name"), {"bow": 1}, station("anvil")),
    "upgrade": Case(
        "upgrade my hoe",
        holds("netherite_hoe", 1),
        {"diamond_hoe": 1, "netherite_ingot": 1, "netherite_upgrade_smithing_template": 1},
        station("smithing_table"),
    ),
    "brew": Case(
        "brew an awkward potion",
        holds("awkward_potion", 1),
        {"potion": 1, "nether_wart": 1, "blaze_powder": 1},
        block("brewing_stand"),
    ),
    "drink": Case("drink", lambda e: "speed" in e.bot.effects, {"swiftness_potion": 1}),
    "buy": Case("buy 6 bread", holds("bread", 6), {"emerald": 2}, baker),
    "sell": Case("sell 20 wheat", holds("emerald", 1), {"wheat": 30}, baker),
    "offers": Case("trade", lambda e: "sells 6 bread for 1 emerald" in e.said()[-1], {}, baker),
    "find_village": Case(
        "find a village",
        lambda e: e.bot.position[0] > 20,
        setup=lambda e: [e.world.summon("villager", at=(70, 64, z)) for z in (0, 3)],
    ),
    "keep": Case("keep 2 apples in chest", has_jobs(1), setup=chest(apple=2)),
    "restock": Case(
        "restock 3 apples", lambda e: e.world.chest(CHEST)["apple"] == 3, {"apple": 5}, chest(apple=1)
    ),
    "every": Case("every evening come", has_jobs(1)),
    "when": Case("when hurt, come", has_jobs(1)),
    "jobs": Case("jobs", lambda e: "no standing jobs" in e.said()[-1]),
    "cancel": Case("cancel job 1", has_jobs(0), setup=lambda e: e.agent.submit("when hurt, come")),
    "learn": Case("learn supper: eat", lambda e: "supper" in e.agent.learnt),
}


def attempt(case, lie=None, times=None):
    """Carry the order out. Returns its task, the scene, and the commands that the work took."""
    errands, commands = Errands(World.flat(), case.inventory, alex=(-8, 64, -8)), []
    if case.setup:
        case.setup(errands)
    errands.agent.context.on_command.append(lambda _, command: commands.append(command))
    if lie:
        errands.link.fake(lie, times)
    task = errands.agent.submit(case.order)
    if case.order.startswith(("follow", "guard", "stay")):
        errands.run(10)
        errands.agent.submit("stay")
    errands.run(90, lambda: not task.open)
    return (
        task,
        errands,
        [command for command in commands if command and not isinstance(command, Chat | Look | Close)],
    )


def nth(place):
    seen = []
    return lambda command: (
        not isinstance(command, Chat | Look | Close) and (seen.append(0) or len(seen) == place)
    )


def test_every_skill_has_a_postcondition_and_a_case_here():
    assert [kind.verb for kind in SKILLS if kind.done is Step.done] == []
    assert set(CASES) == {kind.verb for kind in SKILLS}


@pytest.mark.parametrize("verb", CASES)
def test_a_skill_is_done_only_if_it_really_is_whichever_command_is_falsely_acknowledged(verb):
    case = CASES[verb]
    task, errands, commands = attempt(case)
    assert task.state == "done", task.reason
    assert case.truth(errands)
    lies = [(kind, None) for kind in dict.fromkeys(map(type, commands))]
    lies += [(nth(place), 1) for place, _ in enumerate(commands[:_MOST_SINGLE_LIES], 1)]
    for lie, times in lies:
        task, errands, _ = attempt(case, lie, times)
        assert task.state != "done" or case.truth(errands), f"{lie} was believed"


def test_a_line_that_the_server_never_showed_was_not_said():
    task, errands, _ = attempt(CASES["say"], lie=Chat)

    assert (task.state, errands.said()) == ("blocked", [])
    assert "muted" in task.reason


def test_a_line_that_chat_cannot_carry_was_not_said():
    assert attempt(Case("say /", lambda e: False))[0].state == "blocked"
