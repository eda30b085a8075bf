"""What Paper, proxies and anti-cheats ask of a client."""

import pytest

from sapwood.bridge.commands import Attack, Chat, Dig, Equip, Failure, Look, Move, Place, Toss
from sapwood.bridge.events import Disconnected, Reconnected, Respawned
from sapwood.bridge.mineflayer import JoinError, body, connect, throttle
from sapwood.bridge.mineflayer.throttle import Throttle

WALK = Move(tuple((x, 64, 0) for x in range(1, 9)))
VELOCITY = {"version": {"name": "Velocity 1.7.2-26.1", "protocol": 775}}


@pytest.mark.parametrize("when", ["configuration", "play"])
def test_a_resource_pack_is_answered_by_its_own_id(server, when, monkeypatch):
    monkeypatch.setattr(body, "JOIN_TIMEOUT", 20)
    server.rules(pack=when)

    assert server.join("Bot").sense().online


def test_while_a_proxy_changes_servers_the_body_is_offline_and_sends_nothing_of_play(server, stage, bot):
    walk = bot.body.start(WALK)
    stage.wait(3)

    server.control("begin_switch", "Bot")
    assert bot.finish(walk) is Failure.OFFLINE
    assert not bot.senses.online
    assert bot.attempt(Chat("anyone there?")) is Failure.OFFLINE
    server.set_block((3, 64, 3), "stone")
    server.control("finish_switch", "Bot")

    bot.notices(Respawned)
    bot.do(Equip("bread"), Chat("here"))
    assert bot.body.terrain.name((3, 64, 3)) == "stone"
    assert bot.body.on_server()["loaded"]
    assert not [event for event in bot.events if isinstance(event, Disconnected)]


def test_a_switch_that_never_ends_is_given_up_for_a_new_connection(server, bot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(body, "JOIN_TIMEOUT", 0.5)
        server.control("begin_switch", "Bot")
        bot.notices(Disconnected, final=False)

    bot.notices(Reconnected)


def test_a_plugins_world_of_the_same_type_keeps_no_block_of_the_last(server, bot):
    server.control("visit", "Bot", "lobby", (500.5, 64, 0.5))

    bot.notices(Respawned)

    assert bot.body.terrain.knows((500, 63, 0))
    assert not bot.body.terrain.knows((0, 63, 0))


def test_an_anticheat_finds_one_move_in_each_tick_whatever_the_limbs_do(server, stage, bot):
    server.rules(anticheat=True)
    stage.give(dirt=2)
    cow = server.summon("cow", at=(8, 64, 2), still=True)

    walk = bot.body.start(WALK)
    for height in range(60, 70):
        bot.do(Look((0, height, 5)), Attack())
    assert bot.finish(walk) is None
    bot.do(Attack(cow.id), Dig((9, 63, 0)), Equip("dirt"), Place((9, 63, 0)), Toss("dirt", toward=(0, 65, 0)))

    assert bot.body.on_server()["setbacks"] == 0


def test_a_throw_on_the_move_goes_where_it_is_aimed(server, stage, bot):
    bot.body.start(WALK)
    stage.wait(5)

    bot.do(Toss("bread", toward=(bot.me.position[0], 65, 50)))

    drop = bot.sees("item")
    stage.wait(10)
    assert bot.senses.entity(drop.id).position[2] > 2


def test_bots_that_are_throttled_take_turns_until_all_are_in(server, stage, monkeypatch):
    monkeypatch.setattr(throttle, "FIRST_GAP", 2.5)
    monkeypatch.setattr(throttle.throttle_for(f"{server.host}:{server.port}"), "gap", 0.0)
    server.rules(throttle=2000)

    server.restart(down=0.1)
    for actor in stage.actors:
        actor.notices(Reconnected)
    server.join("Sam")

    assert sorted(server.control("players")) == ["Alex", "Bot", "Sam"]


def test_a_throttle_that_never_lets_up_is_named_with_its_setting(server, monkeypatch):
    monkeypatch.setattr(throttle, "FIRST_GAP", 0.01)
    monkeypatch.setattr(body, "BACKOFF", (0,))
    monkeypatch.setattr(throttle.throttle_for(f"{server.host}:{server.port}"), "gap", 0.0)
    server.rules(throttle=10**15)

    with pytest.raises(JoinError, match=r"Connection throttled.*connection-throttle"):
        connect(server.host, server.port)


def test_the_gap_widens_once_for_tries_that_were_refused_together():
    gate = Throttle()
    assert all(gate.admit(0) for _ in range(3))

    for _ in range(3):
        gate.refused(1, gap=0)
    assert [gate.admit(now) for now in (5, 6, 7, 11)] == [False, True, False, True]

    gate.refused(11, gap=5)
    assert [gate.admit(now) for now in (20, 21)] == [False, True]


def test_behind_a_proxy_the_bot_speaks_the_version_that_the_server_asks_for(server):
    server.rules(status=VELOCITY)

    senses = server.join("Bot").sense()

    assert senses.version == "1.21.4"
    assert Reconnected() not in senses.events


def test_a_server_behind_a_proxy_that_asks_for_too_new_a_version_is_refused_with_the_way_round(server):
    server.rules(status=VELOCITY, release="26.2")

    with pytest.raises(JoinError, match=r"Minecraft 26\.2; .* ViaBackwards"):
        connect(server.host, server.port)
