import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest

from sapwood.bridge.events import Announced, Joined, Left, Said
from sapwood.bridge.mineflayer import JoinError, connect, ping
from sapwood.bridge.mineflayer.link import shared_link
from tests.bridge.mineflayer.processes import children, processes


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
            while client.recv(1024):
                pass

    listener.listen()
    threading.Thread(target=serve, daemon=True).start()


def test_a_closed_port_is_named_with_its_fix(port):
    host, number = port.getsockname()

    assert refusal(host, number).startswith(f"Nothing is listening at {host}:{number}; start the server")


def test_an_unsupported_version_is_refused_by_name(port):
    answer_one_ping(port, {"version": {"name": "Paper\n1.16.5", "protocol": 754}})

    message = refusal(*port.getsockname())

    assert "unsupported version, Minecraft Paper 1.16.5; use 1.21 to 26.1" in message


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
