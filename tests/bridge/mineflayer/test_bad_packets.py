"""Whatever fails, the body hears and knows its inventory, or else says that it is not online."""

import pytest

from sapwood.bridge.commands import Chat, Close, Craft, Equip, Failure, Toss, Transfer, Use
from sapwood.bridge.events import Announced, Disconnected, Reconnected
from sapwood.bridge.senses import Stack
from tests.bridge.contract.stages import ServerStage
from tests.server.world import ServerWorld

CHEST = (2, 64, 0)
MODDED = (127, "ffffffffff7f0102")
"""A component that the game does not have."""

TAG = "00" + "036d3a74"  # A set of ids that is given as the tag m:t.
BEE = "01" + "0b" + "0a00" + "05" + "d804"  # One bee: its entity type, no data, and two counts of ticks.
# As ViaVersion reads each from the game.
COMPONENTS = {
    "1.21.1": {"potion_contents": "0105" + "00" + "00"},
    "1.21.3": {"custom_model_data": "07"},
    "1.21.9": {"bees": BEE},
    "26.1": {
        "instrument": "03",
        "bees": BEE,
        "jukebox_playable": "04",
        "provides_trim_material": "02",
        "damage_type": "09",
        "damage_resistant": TAG,
        "provides_banner_patterns": "030102",
        "blocks_attacks": "00" * 8 + "00" + "00" * 12 + "01" + TAG + "0000",
        "chicken/variant": "00",
        "chicken/sound_variant": "00",
        "zombie_nautilus/variant": "00",
    },
}


def still_hears(stage):
    stage.control("announce", "are you there?")
    stage.bot.notices(Announced, text="are you there?")
    return not any(isinstance(event, Disconnected) for event in stage.bot.events)


def test_a_listener_that_throws_costs_no_later_packet(server, stage):
    uuid = "5d9a7c1e-0000-4000-8000-000000000000"
    no_key = {"expireTime": [0, 0], "keyBytes": [1, 2, 3], "keySignature": []}
    player = {"uuid": uuid, "chatSession": {"uuid": uuid, "publicKey": no_key}}

    server.control("send", "Bot", "player_info", {"action": {"initialize_chat": True}, "data": [player]})

    assert still_hears(stage)


def test_a_packet_that_cannot_be_read_costs_no_later_one(server, stage):
    for packet in "entity_metadata", "system_chat", "declare_recipes", "entity_destroy":
        for body in "", "ffffffffffffffffffffff", "ffffffff07":
            server.control("send_bytes", "Bot", packet, body)

    assert still_hears(stage)


def test_a_vital_packet_that_cannot_be_read_makes_the_body_join_again(server, bot):
    server.control("send_bytes", "Bot", "update_health", "41")

    assert "could not read" in bot.notices(Disconnected, final=False).reason
    bot.notices(Reconnected)


@pytest.mark.parametrize(
    "version", [pytest.param(v, marks=[] if v == "26.1" else pytest.mark.slow) for v in COMPONENTS]
)
def test_components_are_read_as_the_game_lays_them_out(version):
    with ServerWorld(version) as server:
        stage = ServerStage(server, [server.join("Bot"), server.join("Alex")])
        for component in COMPONENTS[version].items():
            stage.bot.body.give("goat_horn", raw=component)
        stage.bot.body.give("bread", 5)
        stage.until(lambda: stage.bot.inventory["bread"])

        stage.bot.do(Toss("bread", 2, toward=(50, 65, 0)))

        horns = [Stack("goat_horn")] * len(COMPONENTS[version])
        assert list(filter(None, stage.bot.inventory.slots)) == [*horns, Stack("bread", 3)]


def test_an_item_that_cannot_be_read_is_carried_as_a_special_one_and_hides_no_other(server, stage, bot):
    bot.body.give("oak_log", raw=MODDED)
    stage.until(lambda: bot.inventory["oak_log"])
    stage.give(oak_log=2)
    server.chest(CHEST, {"stick": 1}, raw=MODDED)
    server.chest(CHEST, {"coal": 9})
    stage.until(lambda: bot.body.terrain.name(CHEST) == "chest")

    bot.do(Craft("oak_planks", (("oak_log",),)), Use(CHEST))
    assert bot.senses.window.slots[:2] == (Stack("stick", name="?"), Stack("coal", 9))
    bot.do(Transfer("coal", 4, "inventory"), Transfer("stick", 1, "inventory"), Close())
    bot.body.kick()
    bot.notices(Reconnected)

    assert Stack("oak_log", name="?") in bot.inventory.slots
    assert bot.inventory.counts == {"bread": 3, "oak_log": 2, "oak_planks": 4, "coal": 4, "stick": 1}
    assert bot.inventory.counts == bot.body.inventory


@pytest.mark.slow
def test_a_body_that_cannot_learn_its_inventory_is_not_online(server, stage, bot):
    server.rules(deaf_to_claims=True)
    bot.body.give("stick", raw=MODDED)

    assert bot.attempt(Toss("bread")) is Failure.LOST

    assert "its inventory" in bot.notices(Disconnected).reason
    stage.wait(60)
    assert not bot.senses.online


def test_a_window_that_mineflayer_misreads_or_does_not_know_leaves_the_inventory_alive(server, stage, bot):
    stage.put(CHEST, "lectern")
    bot.attempt(Use(CHEST))
    title = {"type": "string", "value": "Backpack"}
    server.control("send", "Bot", "open_window", {"windowId": 9, "inventoryType": 99, "windowTitle": title})
    stage.wait(10)
    stage.until(lambda: bot.senses.online)

    stage.give(apple=1)

    assert bot.inventory.counts == {"bread": 3, "apple": 1}
    bot.do(Equip("apple"))


@pytest.mark.slow
def test_one_lost_answer_fails_one_command(server, bot):
    server.rules(answers_lost=1)

    assert bot.attempt(Chat("one")) is Failure.LOST
    bot.do(Chat("two"))


@pytest.mark.slow
def test_a_server_that_falls_silent_is_left_and_joined_again(server, bot):
    server.control("fall_silent", "Bot")

    assert server.run(seconds=45, until=lambda: not bot.body.sense().online)
    assert server.run(seconds=20, until=lambda: bot.body.sense().online)
