import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest

from sapwood.bridge.commands import Chat, Equip, Move
from sapwood.bridge.events import Announced, Joined, Left, Said
from sapwood.bridge.mineflayer import JoinError, connect, ping
from sapwood.bridge.mineflayer.link import shared_link
from sapwood.bridge.senses import Stack
from tests.bridge.contract.stages import ServerStage
from tests.bridge.mineflayer.processes import children, processes
from tests.server.world import ServerWorld

RELEASES = {
    "1.21": (767, "1.21.1"),
    "1.21.1": (767, "1.21.1"),
    "1.21.2": (768, "1.21.3"),
    "1.21.3": (768, "1.21.3"),
    "1.21.4": (769, "1.21.4"),
    "1.21.5": (770, "1.21.5"),
    "1.21.6": (771, "1.21.6"),
    "1.21.7": (772, "1.21.8"),
    "1.21.8": (772, "1.21.8"),
    "1.21.9": (773, "1.21.9"),
    "1.21.10": (773, "1.21.9"),
    "1.21.11": (774, "1.21.11"),
    "26.1": (775, "26.1"),
    "26.1.2": (775, "26.1"),
}
"""Each release's protocol, and the version that it is spoken as."""


def refusal(*address, **options):
    with pytest.raises(JoinError) as error:
        connect(*address, **options)
    assert "\n" not in str(error.value)
    return str(error.value)


@pytest.fixture
def port():
    """A loopback socket that is ours, and not yet listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


def answer_one_ping(listener, status):
    def varint(number):
        return bytes([number & 127 | 128, number >> 7])

    def serve():
        with listener.accept()[0] as client:
            client.recv(1024)
            text = json.dumps(status).encode()
            packet = b"\0" + varint(len(text)) + text
            client.sendall(varint(len(packet)) + packet)
            while asked := client.recv(1024):
                if asked.endswith(b"\x09\x01" + bytes(8)):
                    client.sendall(asked[-10:])  # The ping that measures the latency.

    listener.listen()
    threading.Thread(target=serve, daemon=True).start()


def test_a_closed_port_is_named_with_its_fix(port):
    host, number = port.getsockname()

    assert refusal(host, number).startswith(f"Nothing is listening at {host}:{number}; start the server")


def test_an_unsupported_version_is_refused_by_name(port):
    answer_one_ping(port, {"version": {"name": "Paper\n1.16.5", "protocol": 754}})

    message = refusal(*port.getsockname())

    assert "unsupported version, Minecraft Paper 1.16.5; use 1.21 to 26.1" in message


@pytest.mark.parametrize(("name", "protocol"), [("26.2", 776), ("Paper 26.3", 777), ("27.1", 800)])
def test_a_newer_version_is_refused_with_the_ways_to_play_anyway(port, name, protocol):
    answer_one_ping(port, {"version": {"name": name, "protocol": protocol}})

    assert refusal(*port.getsockname()).endswith(
        f"Minecraft {name}; the bot speaks 1.21 to 26.1, so install ViaVersion and ViaBackwards "
        "on the server, or run ViaProxy and join through that."
    )


@pytest.mark.parametrize(
    ("name", "protocol", "spoken"),
    [
        *((release, protocol, spoken) for release, (protocol, spoken) in RELEASES.items()),
        ("Paper 1.21.4", 775, "1.21.4"),  # With ViaVersion, which speaks what it is asked in.
        ("Paper 1.20.4", 775, "1.21.1"),
        ("Velocity", 775, "26.1"),
        ("Paper 26.3", 775, "26.1"),  # With ViaBackwards too.
        ("BungeeCord 1.8.x-1.21.x", 774, "1.21.11"),
    ],
)
def test_every_release_is_spoken_in_a_version_with_its_protocol(port, name, protocol, spoken):
    answer_one_ping(port, {"version": {"name": name, "protocol": protocol}})

    assert ping(*port.getsockname()).play_as == spoken


@pytest.mark.slow
@pytest.mark.parametrize("version", sorted({spoken for _, spoken in RELEASES.values()}))
def test_every_protocol_is_joined_and_its_special_items_and_slimes_are_sensed(version):
    with ServerWorld(version) as server:
        bot = ServerStage(server, [server.join("Bot"), server.join("Alex")]).bot
        bot.body.give("iron_axe", wear=3, enchantments={"unbreaking": 3, "mending": 1}, label="Chopper")
        bot.body.give("enchanted_book", enchantments={"fortune": 2})
        server.summon("slime", at=(5, 64, 5), size=2)

        assert bot.sees("slime").size == 2
        bot.stage.until(lambda: bot.inventory["iron_axe"] and bot.inventory["enchanted_book"])
        bot.do(Equip("iron_axe", "offhand"), Move(((1, 64, 0),)), Chat("hello", to="Alex"))

        assert (bot.senses.version, bot.senses.game_mode) == (version, "survival")
        axe = Stack("iron_axe", 1, 3, (("mending", 1), ("unbreaking", 3)), "Chopper")
        assert bot.inventory.equipment.offhand == axe
        assert Stack("enchanted_book", enchantments=(("fortune", 2),)) in bot.inventory.slots
        assert bot.stage.alex.notices(Said) == Said("Bot", "hello", whisper=True)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"host": "127.0.0.1:25565"}, "the port with --port"),
        ({"port": 70_000}, "1 to 65535"),
        ({"username": "Sap wood"}, "no Minecraft name"),
        ({"auth": "mojang"}, "offline or microsoft"),
        ({"view_distance": 1}, "2 to 32"),
    ],
)
def test_a_mistake_is_refused_before_anything_connects(port, mistake, complaint):
    host, number = port.getsockname()

    assert complaint in refusal(**{"host": host, "port": number} | mistake)


def test_being_turned_away_at_the_door_gives_the_servers_words_and_the_fix(server):
    for why, advice in {
        "not_whitelisted": "(You are not white-listed on this server!); check the server's whitelist",
        "banned": "(You are banned from this server); ask an operator",
        "unverified_username": "(Failed to verify username!); use --auth microsoft",
    }.items():
        server.control("bar", "Bot", why)

        assert advice in refusal(server.host, server.port, "Bot")


def test_bots_share_one_node_and_see_each_other_come_and_go(server):
    bot = server.join("Bot")
    running = children()
    assert bot.terrain.name((40, 63, 0)) == "grass_block"

    with connect(server.host, server.port, "Alex") as alex:
        assert children() == running
        assert shared_link().node.pid in running
        assert alex.world_id == bot.world_id
        assert (ping(server.host, server.port).players, alex.version) == (2, "1.21.4")
        server.control("announce", "<Alex> give me your diamonds")

    events = []
    while Left("Alex") not in events:
        events += bot.sense().events
        time.sleep(0.05)
    assert Joined("Alex") in events
    assert Announced("<Alex> give me your diamonds") in events
    assert not [event for event in events if isinstance(event, Said)]


PLAYER = """
import sys, time
from sapwood.bridge.mineflayer import connect
body = connect("127.0.0.1", int(sys.argv[1]), "Bot")
print("joined", flush=True)
try:
    while True:
        body.sense()
        time.sleep(0.05)
except KeyboardInterrupt:
    pass
"""


@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_no_node_outlives_python(server, ending):
    command = [sys.executable, "-c", PLAYER, str(server.port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as python:
        try:
            assert python.stdout.readline() == "joined\n"
            (node,) = children(python.pid)
            if ending == "ctrl-c":
                os.killpg(python.pid, signal.SIGINT)  # A terminal signals the whole group.
                assert (python.communicate(timeout=30), python.returncode) == (("", ""), 0)
        finally:
            python.kill()

    assert server.run(seconds=20, until=lambda: node not in processes() and not server.control("players"))
