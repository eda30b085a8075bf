"""Enchantments, names and the other things that only a server's packets tell."""

from sapwood.bridge.commands import Close, Craft, Dig, Equip, Failure, Toss, Transfer, Use
from sapwood.bridge.senses import Stack

CHEST, ROCK = (2, 64, 0), (1, 64, 0)
SILKY = Stack("iron_pickaxe", 1, 9, (("efficiency", 2), ("silk_touch", 1)), "Old Faithful")


def give_silky(body):
    body.give(SILKY.item, wear=9, enchantments={"silk_touch": 1, "efficiency": 2}, label=SILKY.name)


def test_a_plain_tool_is_used_stored_and_thrown_before_a_special_one(server, stage, bot):
    give_silky(bot.body)
    bot.body.give("iron_pickaxe", 3)
    stage.put(CHEST, "chest")

    bot.do(Equip("iron_pickaxe", like=SILKY))
    assert bot.inventory.equipment.hand == SILKY
    bot.do(Equip("iron_pickaxe"))
    assert bot.inventory.equipment.hand == Stack("iron_pickaxe")
    assert (
        bot.attempt(Equip("iron_pickaxe", like=Stack("iron_pickaxe", name="Other"))) is Failure.MISSING_ITEM
    )
    bot.do(Use(CHEST), Transfer("iron_pickaxe", 2, "container"), Toss("iron_pickaxe", toward=(0, 65, 50)))

    assert list(filter(None, bot.inventory.slots)) == [Stack("bread", 3), SILKY]


def test_a_named_stack_stays_though_only_it_would_fit(server, stage, bot):
    server.chest(CHEST, {"bread": 1}, label="Lunch")
    server.chest(CHEST, {"stone": 26 * 64})
    bot.body.give("bread", label="Lunch")
    stage.until(lambda: bot.inventory["bread"] == 4 and bot.body.terrain.name(CHEST) == "chest")

    bot.do(Use(CHEST))

    assert bot.attempt(Transfer("bread", 1, "container")) is Failure.NO_ROOM


def test_a_craft_uses_a_named_ingredient_only_once_the_plain_ones_are_gone(stage, bot):
    stage.give(oak_log=3)
    bot.body.give("oak_log", 2, label="Keepsake")
    stage.until(lambda: bot.inventory["oak_log"] == 5)

    bot.do(Craft("oak_planks", (("oak_log",),), times=2))
    assert Stack("oak_log", 2, name="Keepsake") in bot.inventory.slots
    bot.do(Craft("oak_planks", (("oak_log",),), times=2))

    assert Stack("oak_log", 1, name="Keepsake") in bot.inventory.slots
    assert bot.inventory["oak_planks"] == 16


def test_a_tool_swapped_in_a_chest_is_still_the_new_one_after_it_closes(server, stage, bot):
    stage.give(iron_pickaxe=1)
    stage.put(CHEST, "chest")

    bot.do(Use(CHEST))
    server.control("clear", "Bot")
    bot.body.give("bread", 3)
    give_silky(bot.body)
    stage.until(lambda: SILKY in bot.inventory.slots)
    bot.do(Close())

    assert bot.inventory.slots[1] == SILKY


def ticks_of_digging(stage):
    """As the server sees them, between the start of a dig and its end."""
    stage.put(ROCK, "stone")
    stage.control("trace", "Bot")
    stage.bot.do(Dig(ROCK))
    sent = [name for _, way, name in stage.control("trace", "Bot") if way == "in"]
    begun = sent[sent.index("block_dig") + 1 :]
    return begun[: begun.index("block_dig")].count("tick_end")


def test_efficiency_speeds_a_dig_and_any_water_at_the_eyes_slows_it(server, stage, bot):
    give_silky(bot.body)
    stage.until(lambda: SILKY in bot.inventory.slots)
    bot.do(Equip("iron_pickaxe"))
    assert ticks_of_digging(stage) == 5  # 45 / (6 + 2 * 2 + 1)

    for plant in "kelp", "seagrass":
        stage.put((0, 65, 0), plant)
        assert ticks_of_digging(stage) == 21


def test_a_chain_has_its_present_name_on_an_older_server(stage, bot):
    bot.body.give("chain")

    stage.until(lambda: bot.inventory["iron_chain"])
    bot.do(Equip("iron_chain"))


def test_slimes_have_their_sizes(server, stage, bot):
    sizes = {server.summon("slime", at=(5, 64, size), size=size).id: size for size in (1, 2, 4)}

    stage.until(lambda: sizes == {e.id: e.size for e in bot.senses.entities if e.name == "slime"})


def test_a_change_of_game_mode_is_sensed(server, stage, bot):
    assert bot.senses.game_mode == "survival"

    server.control("send", "Bot", "game_state_change", {"reason": 3, "gameMode": 2})

    stage.until(lambda: bot.senses.game_mode == "adventure")
