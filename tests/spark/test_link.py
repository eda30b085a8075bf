"""The connection: handshakes, bad frames, cuts and floods."""

import json
import logging
import random
import threading
import time
from collections import Counter, defaultdict

import pytest
from websockets.sync.server import serve

from sapwood import Agent
from sapwood.debug import replay
from sapwood.errors import SapwoodError
from sapwood.mind.tasks import MOST_OPEN
from sapwood.sim import World
from sapwood.spark import Character, ContextUpdate, Emit, Liaison, Link, LinkRefused, LocalBus, Notify, Timing
from sapwood.spark.bus import probe
from tests.spark.stage import BOT, BRISK, TOKEN, eventually, staged


@pytest.fixture
def agent(world):
    with Agent(world.join("Bot"), owners=["Alex"]) as agent:
        yield agent


@pytest.fixture
def stand_in():
    """Start a server that behaves as the test says."""
    servers = []

    def start(handler):
        servers.append(serve(handler, "127.0.0.1", 0))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"127.0.0.1:{servers[-1].socket.getsockname()[1]}"

    yield start
    for server in servers:
        server.shutdown()


def shake_hands(socket):
    socket.recv()
    socket.send(json.dumps({"type": "module:authenticated", "data": {"authenticated": True}}))
    socket.send(json.dumps({"type": "registry:modules:sync", "data": {"modules": [{"name": BOT}]}}))


@pytest.mark.parametrize("version", ["0.10.2", "0.11.3"])
@pytest.mark.parametrize("token", ["", TOKEN])
def test_it_joins_either_server_from_airis_own_variables(agent, monkeypatch, caplog, version, token):
    caplog.set_level(logging.DEBUG, "sapwood")
    with LocalBus(token=token, version=version) as bus:
        for name, value in {"WS_BASEURL": bus.url, "WS_TOKEN": token, "CLIENT_NAME": "digger"}.items():
            monkeypatch.setenv(f"AIRI_{name}", value)
        link = Link(agent)
        eventually(lambda: link.connected)
        assert probe(bus.url, token) == ["digger"]
    assert TOKEN not in caplog.text


def test_a_wrong_token_stops_the_link_and_the_agent_plays_on(world, agent, caplog):
    with LocalBus(token=TOKEN) as bus:
        link = Link(agent, bus.url, "guess", timing=BRISK)
        assert "AIRI_WS_TOKEN" in str(eventually(lambda: link.error))
        eventually(lambda: not link.bus._thread.is_alive())
        with Character(bus.url, "guess") as character, pytest.raises(LinkRefused):
            character.wait(lambda: character.bots)
    agent.order("goto 5 64 0")
    assert world.run(agent, seconds=10, until=lambda: [task.state for task in agent.tasks] == ["done"])
    assert "refused the token" in caplog.text and "guess" not in caplog.text


@pytest.mark.parametrize("url", ["ftp://127.0.0.1", "ws://", "ws://127.0.0.1:port"])
def test_a_mistaken_address_is_refused(agent, url):
    with pytest.raises(SapwoodError, match="write it like ws://"):
        Link(agent, url)


def test_heartbeats_go_out_and_a_server_that_ignores_them_is_given_up_on(agent, stand_in):
    pings = []

    def deaf(socket):
        shake_hands(socket)
        pings.extend(socket.id for text in socket if '"ping"' in text)

    Link(agent, stand_in(deaf), "", BOT, Timing(heartbeat=0.05, patience=0.5, first_retry=0.02))
    eventually(lambda: len(set(pings)) >= 2)


def test_bad_events_are_dropped_with_a_reason_and_the_link_holds(world, agent, stand_in, caplog):
    caplog.set_level(logging.INFO, "sapwood")
    connections = []

    def command(**data):
        return json.dumps({"type": "spark:command", "data": data})

    bad = {
        "not a JSON object": "{oops",
        "lacks a type": '{"json": [1]}',
        "bad priority": command(commandId="a", priority="asap"),
        "bad commandId": command(),
        "over the limit": command(commandId="b", ack="x" * 3_000_000),
        "'spark:dance' is unknown": '{"type": "spark:dance", "data": {}}',
    }

    def careless(socket):
        connections.append(socket)
        shake_hands(socket)
        for text in [*bad.values(), b"\xff\x00", '{"a":' + "[" * 100_000, "null"]:
            socket.send(text)
        socket.send(command(commandId="c", guidance={"options": [{"label": "goto 2 64 0", "steps": None}]}))
        for text in socket:
            if '"ping"' in text:
                socket.send(json.dumps({"type": "transport:connection:heartbeat", "data": {"kind": "pong"}}))

    Link(agent, stand_in(careless), "", BOT)
    eventually(lambda: world.run(agent, ticks=1, until=lambda: agent.tasks))
    assert len(connections) == len(agent.tasks) == 1
    assert [reason for reason in bad if reason not in caplog.text] == []


def test_what_ended_while_the_bus_was_down_is_told_once_the_character_is_back():
    with staged(World.flat()) as stage:
        order = stage.command("go to 9 64 0")
        stage.character.close()
        stage.bus.close()
        eventually(lambda: not stage.link.connected)
        stage.run(lambda: not stage.task(order).open)
        stage.world.run(stage.agent, ticks=1)
        with LocalBus(stage.bus.port, TOKEN) as bus:
            eventually(lambda: stage.link.connected and stage.link.bus._outbox.settled)
            with Character(bus.url, TOKEN) as character:
                assert character.wait(lambda: character.outcome(order)).state == "done"
                assert "ended done" in character.wait(lambda: character.heard(Notify), 5)[0].headline

                def status():
                    stage.world.run(stage.agent, ticks=1)
                    return [update for update in character.heard(ContextUpdate) if update.lane != "game"]

                assert "ended done" in eventually(status)[-1].text


def test_a_second_window_of_the_character_is_told_the_status():
    with staged(World.flat()) as stage:
        eventually(lambda: stage.latest("minecraft:status"))
        with Character(stage.bus.url, TOKEN, stage.character.bus.name) as window:
            eventually(lambda: stage.world.run(stage.agent, ticks=1) or window.heard(ContextUpdate), 5)


def test_random_cuts_during_200_commands_leave_each_with_exactly_one_final_state():
    rng, received, finals = random.Random(7), set(), defaultdict(set)
    with staged(World.flat()) as stage:
        stage.agent.mind.inbox.listeners.append(
            lambda message: (
                message.topic == "airi.command" and received.add(json.loads(message.payload)[1]["commandId"])
            )
        )
        stage.character.listeners.append(
            lambda bot, event: (
                isinstance(event, Emit) and event.final and finals[event.event_id].add(event.id)
            )
        )
        while len(received) < 200:
            eventually(lambda: stage.link.connected and BOT in stage.character.bots)
            for _ in range(rng.randint(1, 6)):
                step = rng.choice([f"go to {rng.randint(-2, 2)} 64 0", "stance auto", "nonsense"])
                stage.character.command(BOT, step, interrupt=rng.choice(["force", "soft", False]))
            time.sleep(0.01)
            stage.world.run(stage.agent, ticks=rng.randint(1, 30))
            if rng.random() < 0.5:
                stage.bus.cut(BOT)

        def all_answered():
            stage.world.run(stage.agent, ticks=50)
            return received <= finals.copy().keys()

        eventually(all_answered)
        assert {len(finals[command]) for command in received} == {1}
        assert set(Counter(task.tags["airi"] for task in stage.agent.tasks).values()) == {1}


@pytest.mark.slow
def test_a_flood_is_taken_a_little_each_tick_and_every_command_is_answered():
    with staged(World.flat()) as stage:
        finals, most_in_a_tick = set(), 0
        stage.character.listeners.append(
            lambda bot, event: isinstance(event, Emit) and event.final and finals.add(event.event_id)
        )
        for number in range(9000):
            if number % 6 == 0:
                stage.character.command(BOT, "go to 9 64 0")
            stage.character.tell(BOT, f"tip {number}")
            if number % 1000 == 0:
                eventually(lambda: stage.character.bus._outbox.settled)

        def drained():
            nonlocal most_in_a_tick
            for _ in range(20):
                before = stage.agent.mind.tasks._last_id
                stage.world.run(stage.agent, ticks=1)
                most_in_a_tick = max(most_in_a_tick, stage.agent.mind.tasks._last_id - before)
            assert (
                len(stage.agent.mind.inbox._waiting) <= 2050 and len(stage.agent.mind.tasks.open) <= MOST_OPEN
            )
            return len(finals) == 1500

        eventually(drained, seconds=200)
        assert 0 < most_in_a_tick <= 8 and stage.link.connected


def test_a_directed_run_replays_with_no_bus(tmp_path):
    path = tmp_path / "run.rec"
    with staged(World.flat(), record=path) as stage:
        first = stage.command("go to 9 64 0")
        stage.command("go to 0 64 9", interrupt="force")
        stage.finish(first)
    assert replay(path, attach=Liaison) is None
    assert replay(path) is not None


def test_one_character_directs_several_bots(world):
    agents = [Agent(world.join(name)) for name in ("Ash", "Elm")]
    with LocalBus() as bus, Character(bus.url) as character:
        for agent in agents:
            Link(agent, bus.url, "", f"miner-{agent.name}")
        character.wait(lambda: len(character.bots) == 2)
        everyone = character.command("miner-*", "go to 5 64 0")
        character.command("miner-Elm", "go to -5 64 0")
        eventually(lambda: world.run(*agents, ticks=20, until=lambda: agents[1].body.position[0] < -3))
        assert [len(agent.tasks) for agent in agents] == [1, 2]
        assert character.wait(lambda: all(character.outcome(everyone, bot) for bot in character.bots))
        for agent in agents:
            agent.close()


def test_an_event_that_is_too_large_is_not_sent_and_holds_up_no_other(world, caplog):
    with staged(world) as stage:
        assert not stage.character.tell(BOT, "x" * 2_500_000)
        refused = stage.character.outcome(stage.character.command(BOT, "say hi", ack="x" * 300_000))

        assert stage.finish(stage.command("say alive")).state == "done"
    assert (refused.state, refused.note) == ("dropped", "it is over the limit of 256 KiB")
    assert "was not sent" in caplog.text
