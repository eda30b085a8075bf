from sapwood.bridge.commands import Close, Equip, Failure, Inscribe, Select, Transfer, Use
from sapwood.bridge.senses import Stack

STATION, POND = (2, 64, 0), (2, 63, 0)


def open_station(stage, bot, block):
    stage.put(STATION, block)
    bot.do(Use(STATION))
    return bot.senses.window


def shows(stage, bot, slot):
    return stage.until(lambda: bot.senses.window.slot(slot))


def test_a_table_makes_offers_for_its_item_and_one_is_paid_for_in_levels_and_lapis(stage, bot):
    stage.give(iron_pickaxe=1, lapis_lazuli=5)
    assert open_station(stage, bot, "enchanting_table").kind == "enchanting"
    assert bot.attempt(Select(0)) is Failure.NO_TARGET

    bot.do(Transfer("iron_pickaxe", 1, "item"), Transfer("lapis_lazuli", 5, "lapis"))
    offer = stage.until(lambda: bot.senses.window.offers)[-1]
    assert (offer.gives.item, offer.costs) == ("iron_pickaxe", (Stack("lapis_lazuli", offer.levels),))
    assert bot.attempt(Select(offer.number)) is Failure.REFUSED

    stage.grant_levels(20)
    bot.do(Select(offer.number), Close())

    stage.until(lambda: bot.inventory.special and bot.me.level == 20 - offer.levels)
    assert set(offer.gives.enchantments) <= set(bot.inventory.special[0].enchantments)
    assert stage.carried() == {"iron_pickaxe": 1, "lapis_lazuli": 5 - offer.levels}


def test_a_slot_takes_only_what_belongs_there_and_closing_hands_everything_back(stage, bot):
    stage.give(book=3, dirt=1)
    open_station(stage, bot, "enchanting_table")

    assert bot.attempt(Transfer("dirt", 1, "lapis")) is Failure.REFUSED
    assert bot.attempt(Transfer("dirt", 1, "fuel")) is Failure.NO_TARGET
    assert bot.attempt(Transfer("dirt", 1, "container")) is Failure.NO_TARGET
    bot.do(Transfer("book", 3, "item"))
    assert bot.senses.window.slots == (Stack("book"), None)
    bot.do(Equip("dirt"))

    stage.until(lambda: bot.inventory.counts == {"book": 3, "dirt": 1})
    assert stage.carried() == {"book": 3, "dirt": 1}


def test_an_anvil_names_the_very_stack_asked_for_at_a_price(stage, bot):
    for wear in 3, 100:
        stage.give(iron_axe=1, wear=wear)
    open_station(stage, bot, "anvil")

    bot.do(Transfer("iron_axe", 1, "base", like=Stack("iron_axe", wear=100)), Inscribe("Biter"))
    assert (shows(stage, bot, "output").name, bot.senses.window.cost) == ("Biter", 1)
    assert bot.attempt(Inscribe("x" * 51)) is Failure.REFUSED
    assert bot.attempt(Transfer("iron_axe", 1, "inventory")) is Failure.REFUSED
    stage.grant_levels(3)
    bot.do(Transfer("iron_axe", 1, "inventory"), Close())

    assert bot.inventory.special == (Stack("iron_axe", wear=100, name="Biter"),)
    stage.until(lambda: bot.me.level == 2)


def test_an_anvil_mends_with_as_much_as_it_needs_and_keeps_a_name(stage, bot):
    stage.give(iron_axe=1, wear=100)
    stage.give(iron_ingot=3)
    stage.grant_levels(9)
    open_station(stage, bot, "anvil")
    bot.do(Transfer("iron_axe", 1, "base"), Inscribe("Biter"), Transfer("iron_axe", 1, "inventory"))

    bot.do(Close(), Use(STATION), Transfer("iron_axe", 1, "base"), Transfer("iron_ingot", 3, "addition"))
    assert shows(stage, bot, "output") == Stack("iron_axe", name="Biter", penalty=1)
    bot.do(Transfer("iron_axe", 1, "inventory"), Close())

    stage.until(lambda: bot.inventory["iron_ingot"] == 1 and bot.me.level == 6)


def test_a_smithing_table_upgrades_and_trims(stage, bot):
    stage.give(diamond_sword=1, wear=7)
    stage.give(netherite_upgrade_smithing_template=1, netherite_ingot=1)
    stage.give(dune_armor_trim_smithing_template=1, iron_boots=1, gold_ingot=1)
    open_station(stage, bot, "smithing_table")

    for template, base, addition in (
        ("netherite_upgrade", "diamond_sword", "netherite_ingot"),
        ("dune_armor_trim", "iron_boots", "gold_ingot"),
    ):
        bot.do(Transfer(f"{template}_smithing_template", 1, "template"))
        bot.do(Transfer(base, 1, "base"), Transfer(addition, 1, "addition"))
        bot.do(Transfer(shows(stage, bot, "output").item, 1, "inventory"))

    made = {Stack("netherite_sword", wear=7), Stack("iron_boots", trim=("dune", "gold"))}
    assert set(filter(None, bot.inventory.slots)) == made


def test_a_stonecutter_offers_shapes_and_makes_as_many_as_are_taken(stage, bot):
    stage.give(andesite=5)
    open_station(stage, bot, "stonecutter")
    bot.do(Transfer("andesite", 5, "input"))

    [slabs] = [offer for offer in bot.senses.window.offers if offer.gives == Stack("andesite_slab", 2)]
    bot.do(Select(slabs.number), Transfer("andesite_slab", 6, "inventory"), Close())

    stage.until(lambda: stage.carried() == {"andesite_slab": 6, "andesite": 2})


def test_bottles_are_filled_and_brewed_and_each_potion_is_an_item_of_its_own(stage, bot):
    stage.put(POND, "water")
    stage.give(glass_bottle=2, nether_wart=1, blaze_powder=1)
    bot.do(Equip("glass_bottle"), Use(POND), Use(POND))
    stage.put(POND, "dirt")
    assert open_station(stage, bot, "brewing_stand").fuel == 0

    bot.do(Transfer("potion", 2, "bottle"), Transfer("blaze_powder", 1, "fuel"))
    bot.do(Transfer("nether_wart", 1, "ingredient"))
    stage.until(lambda: bot.senses.window.fuel == 19)
    stage.until(lambda: bot.senses.window.slot("ingredient") is None, patience=800)
    bot.do(Transfer("awkward_potion", 2, "inventory"), Close())

    assert bot.inventory.counts == {"awkward_potion": 2}


def test_of_two_potions_the_one_asked_for_is_drunk(stage, bot):
    stage.give(healing_potion=1, fire_resistance_potion=1)

    bot.do(Equip("fire_resistance_potion"), Use())

    stage.until(lambda: "fire_resistance" in bot.me.effects)
    assert bot.inventory.counts == {"healing_potion": 1, "glass_bottle": 1}
