"""What only a body on a server can meet: a link that breaks, and a server with rules of its own."""

import os
import signal
import threading
import time

import pytest

from sapwood.bridge.commands import Chat, Dig, Equip, Failure, Look, Move
from sapwood.bridge.events import Disconnected, Reconnected, Respawned
from sapwood.bridge.mineflayer import connect
from sapwood.bridge.mineflayer.link import shared_link
from sapwood.sim import World
from tests.bridge.contract.stages import Actor
from tests.bridge.mineflayer.processes import children

WALK = Move(tuple((x, 64, 0) for x in range(1, 40)))


def test_after_a_restart_the_body_comes_back_with_its_things_and_the_same_terrain(server, stage, bot):
    terrain, walk = bot.body.terrain, bot.body.start(WALK)
    stage.wait(3)

    server.restart(down=1)
    server.set_block((3, 64, 3), "stone")

    assert bot.finish(walk) is Failure.OFFLINE
    assert "Server closed" in bot.notices(Disconnected, final=False).reason
    assert not bot.senses.online
    assert bot.inventory["bread"] == 3
    assert bot.attempt(Look((0, 0, 0))) is Failure.OFFLINE
    bot.notices(Reconnected)
    assert bot.body.terrain is terrain
    assert terrain.name((3, 64, 3)) == "stone"
    bot.do(Equip("bread"))


def test_a_ban_a_failed_sign_in_and_a_login_from_elsewhere_are_final(server, stage, bot):
    sam = Actor(stage, server.join("Sam"))
    stage.actors.append(sam)
    server.control("bar", "Sam", "unverified_username")

    sam.body.kick()
    bot.body.kick("You are banned from this server")
    with connect(server.host, server.port, "Alex"):
        assert "--auth microsoft" in sam.notices(Disconnected, final=True).reason
        assert "lift the ban" in bot.notices(Disconnected, final=True).reason
        assert "another location" in stage.alex.notices(Disconnected, final=True).reason
        stage.wait(20)

    assert not any(actor.senses.online for actor in stage.actors)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_lost_node_is_replaced_and_nothing_of_it_is_left(stage, bot, blow, monkeypatch):
    link, threads, running = shared_link(), threading.active_count(), len(children())
    walk = bot.body.start(WALK)
    with monkeypatch.context() as patch:
        patch.setattr(link, "patience", 1.0)
        os.kill(link.node.pid, blow)
        began, ticks = time.monotonic(), bot.senses.tick
        assert bot.finish(walk) is Failure.OFFLINE

    if blow == signal.SIGSTOP:
        assert bot.senses.tick - ticks > 2, f"ticks stood still for {time.monotonic() - began:.1f} s"
    assert bot.notices(Disconnected, final=False).reason.startswith("Node.js")
    bot.notices(Reconnected)
    stage.alex.notices(Reconnected)
    bot.do(Equip("bread"))
    assert threading.active_count() <= threads
    assert len(children()) == running


def test_another_dimension_replaces_the_terrain_and_the_entities(server, stage, bot):
    server.control("travel", "Bot", "the_nether")

    bot.notices(Respawned)
    assert bot.senses.dimension == "the_nether"
    assert bot.body.terrain.name((0, 63, 0)) == "netherrack"
    assert bot.senses.entities == ()
    bot.do(Move(((1, 64, 0),)))


def test_a_dig_that_the_server_ignores_fails_and_the_block_never_vanishes(server, stage, bot):
    server.protect((1, 63, 0), (1, 63, 0))

    assert bot.attempt(Dig((1, 63, 0))) is Failure.REFUSED
    assert bot.body.terrain.name((1, 63, 0)) == "grass_block"
    assert not [event for event in bot.events if getattr(event, "at", None) == (1, 63, 0)]


def test_an_enchanted_tool_digs_and_effects_are_felt(server, stage, bot):
    stage.put((1, 64, 0), "stone")
    bot.body.give("diamond_pickaxe", enchantments={"efficiency": 5})
    server.control("effect", "Bot", "FireResistance", 200)
    stage.until(lambda: bot.inventory["diamond_pickaxe"] and bot.me.effects == ("fire_resistance",))

    bot.do(Equip("diamond_pickaxe"), Dig((1, 64, 0)))


def test_a_flood_of_chat_is_paced_below_the_servers_limit(server, bot):
    bot.do(*(Chat(f"line {number}") for number in range(12)))

    assert len(server.chat) == 12
    assert bot.senses.online


def test_mobs_are_of_the_kinds_that_the_simulator_gives_them(server, stage, bot):
    flat = World.flat()
    twin = flat.join("Bot")
    for mob in "slime", "enderman", "horse", "villager", "cod":
        server.summon(mob, at=(5, 64, 5))
        flat.summon(mob, at=(5, 64, 5))
    flat.step()

    for expected in twin.sense().entities:
        assert bot.sees(expected.name).kind == expected.kind
