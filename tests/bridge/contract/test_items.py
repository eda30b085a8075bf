from sapwood.bridge.commands import Close, Craft, Equip, Failure, Move, Toss, Transfer, Use
from sapwood.bridge.events import Collected
from sapwood.bridge.senses import Stack, tally

PLANKS = (("oak_log",),)
PICKAXE = (("oak_planks",) * 3, (None, "stick", None), (None, "stick", None))
CHEST = TABLE = FURNACE = (2, 64, 0)


def test_items_go_to_the_hand_the_offhand_and_the_body_and_come_off_again(stage, bot):
    stage.give(dirt=9 * 64)
    stage.give(shield=1, iron_helmet=1, bread=2)

    bot.do(Equip("bread"), Equip("shield", "offhand"), Equip("iron_helmet", "head"))
    worn = bot.inventory.equipment
    assert (worn.hand, worn.offhand, worn.head) == (Stack("bread", 2), Stack("shield"), Stack("iron_helmet"))

    bot.do(Equip(None, "head"), Equip(None, "offhand"), Equip(None))
    worn = bot.inventory.equipment
    assert (worn.hand, worn.offhand, worn.head) == (None, None, None)
    assert stage.carried() == {"dirt": 9 * 64, "shield": 1, "iron_helmet": 1, "bread": 2}


def test_the_most_worn_tool_is_taken(stage, bot):
    for wear in 3, 40, 0:
        stage.give(stone_axe=1, wear=wear)

    bot.do(Equip("stone_axe"))

    assert bot.inventory.equipment.hand == Stack("stone_axe", wear=40)


def test_equipping_needs_the_item_a_slot_that_takes_it_and_room(stage, bot):
    stage.give(dirt=36 * 64)

    assert bot.attempt(Equip("bread")) is Failure.MISSING_ITEM
    assert bot.attempt(Equip("dirt", "head")) is Failure.REFUSED
    assert bot.attempt(Equip(None)) is Failure.NO_ROOM
    assert stage.carried() == {"dirt": 36 * 64}


def test_crafting_in_the_hands_and_at_a_table_uses_exactly_its_ingredients(stage, bot):
    stage.put(TABLE, "crafting_table")
    stage.give(oak_log=5)

    bot.do(Craft("oak_planks", PLANKS, times=3), Craft("stick", (("oak_planks",), ("oak_planks",))))
    bot.do(Craft("wooden_pickaxe", PICKAXE, times=2, table=TABLE))

    assert bot.inventory.counts == stage.carried() == {"oak_log": 2, "oak_planks": 4, "wooden_pickaxe": 2}
    assert bot.senses.window is None


def test_a_craft_that_fails_costs_nothing(stage, bot):
    stage.put((8, 64, 0), "crafting_table")
    stage.give(oak_planks=3, stick=2)

    assert bot.attempt(Craft("oak_planks", PLANKS)) is Failure.MISSING_ITEM
    assert bot.attempt(Craft("wooden_pickaxe", PICKAXE)) is Failure.NO_TARGET
    assert bot.attempt(Craft("wooden_pickaxe", PICKAXE, table=TABLE)) is Failure.NO_TARGET
    assert bot.attempt(Craft("wooden_pickaxe", PICKAXE, table=(8, 64, 0))) is Failure.OUT_OF_REACH
    assert bot.attempt(Craft("diamond", (("stick", "oak_planks"),))) is Failure.REFUSED
    assert bot.inventory.counts == {"oak_planks": 3, "stick": 2}
    stage.until(lambda: stage.carried() == {"oak_planks": 3, "stick": 2})


def test_a_craft_with_no_room_for_its_result_loses_nothing(stage, bot):
    stage.give(dirt=35 * 64, oak_log=2)

    assert bot.attempt(Craft("oak_planks", PLANKS)) is Failure.NO_ROOM
    stage.until(lambda: stage.carried() == {"dirt": 35 * 64, "oak_log": 2})


def test_a_cancelled_craft_loses_nothing(stage, bot):
    stage.give(oak_log=64)
    handle = bot.body.start(Craft("oak_planks", PLANKS, times=31))
    stage.wait(1)

    bot.body.cancel(handle)

    bot.finish(handle)
    bot.do(Close())
    assert bot.inventory["oak_log"] * 4 + bot.inventory["oak_planks"] == 256
    assert bot.inventory.counts == stage.carried()


def test_items_go_into_a_chest_and_come_out_by_count(stage, bot):
    stage.put(CHEST, "chest")
    stage.give(cobblestone=100)

    bot.do(Use(CHEST), Transfer("cobblestone", 70, "container"), Transfer("cobblestone", 3, "inventory"))

    window = bot.senses.window
    assert (window.kind, window.at, len(window.slots)) == ("container", CHEST, 27)
    assert (tally(window.slots)["cobblestone"], bot.inventory["cobblestone"]) == (67, 33)
    bot.do(Close())
    assert bot.senses.window is None
    assert bot.inventory.counts == stage.carried() == {"cobblestone": 33}


def test_what_does_not_fit_stays_in_the_chest(stage, bot):
    stage.put(CHEST, "chest")
    stage.give(cobblestone=64)
    bot.do(Use(CHEST), Transfer("cobblestone", 10, "container"))
    stage.give(dirt=35 * 64, cobblestone=6)

    bot.do(Transfer("cobblestone", 10, "inventory"))

    assert bot.attempt(Transfer("cobblestone", 1, "inventory")) is Failure.NO_ROOM
    assert (tally(bot.senses.window.slots)["cobblestone"], bot.inventory["cobblestone"]) == (6, 64)


def test_a_transfer_needs_an_open_window_with_that_slot_and_the_item(stage, bot):
    stage.put(CHEST, "chest")
    stage.give(coal=1)
    assert bot.attempt(Transfer("coal", 1, "container")) is Failure.NO_TARGET
    bot.do(Use(CHEST))

    assert bot.attempt(Transfer("coal", 1, "fuel")) is Failure.NO_TARGET
    assert bot.attempt(Transfer("diamond", 1, "inventory")) is Failure.MISSING_ITEM
    bot.do(Move(((0, 64, 1),)))
    assert bot.senses.window is None


def test_a_furnace_is_loaded_burns_its_fuel_and_gives_back_its_input(stage, bot):
    stage.put(FURNACE, "furnace")
    stage.give(raw_iron=3, coal=2, dirt=1)

    bot.do(Use(FURNACE))
    assert bot.attempt(Transfer("dirt", 1, "fuel")) is Failure.REFUSED
    bot.do(Transfer("raw_iron", 2, "input"), Transfer("coal", 2, "fuel"))
    stage.until(lambda: bot.senses.window.slots == (Stack("raw_iron", 2), Stack("coal"), None))
    assert bot.senses.window.kind == "furnace"
    bot.do(Transfer("raw_iron", 64, "inventory"), Close())

    assert stage.carried() == {"raw_iron": 3, "dirt": 1}


def test_a_toss_reaches_another_player_whose_pickup_is_seen(stage, bot, alex):
    stage.teleport(alex, (3, 64, 0))
    stage.give(bread=5)
    assert bot.attempt(Toss("bread", 6)) is Failure.MISSING_ITEM

    bot.do(Toss("bread", 3, toward=(3.5, 65, 0.5)))

    assert bot.inventory["bread"] == 2
    assert bot.sees("item").stack.item == "bread"
    bot.notices(Collected, entity=alex.me.id, item="bread")
    stage.until(lambda: alex.inventory["bread"] == 3)


def test_food_is_eaten_to_the_end_but_only_when_hungry(stage, bot):
    assert bot.attempt(Use()) is Failure.MISSING_ITEM
    stage.give(bread=2)
    bot.do(Equip("bread"))
    assert bot.attempt(Use()) is Failure.REFUSED
    stage.starve()
    stage.until(lambda: bot.me.food < 15)
    hungry = bot.me.food

    bot.do(Use())

    assert bot.inventory["bread"] == 1
    stage.until(lambda: bot.me.food == hungry + 5)
