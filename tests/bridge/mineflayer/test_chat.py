"""Signed chat, and who a line is from."""

import time
from types import SimpleNamespace

import pytest

from sapwood.bridge.commands import Chat
from sapwood.bridge.events import Announced, Disconnected, Echoed, Respawned, Said
from sapwood.bridge.mineflayer import connect, joining, link
from tests.bridge.contract.stages import ServerStage
from tests.server.remote import Remote
from tests.server.world import ServerWorld


@pytest.fixture(scope="module")
def online_server():
    """1.21.11 has the checksum, and minecraft-data gives a command's a byte that half of them overflow."""
    with ServerWorld("1.21.11") as world:
        yield world


@pytest.fixture
def signed(online_server, monkeypatch, tmp_path):
    """A stage whose bot has an account, in a Node of its own."""
    alex = online_server.join("Alex")
    online_server.rules(secure_chat=True)
    remote = Remote("signed_in.js")
    node = SimpleNamespace(alive=True, exchange=lambda request: remote("exchange", request))
    monkeypatch.setattr(link, "NodeProcess", lambda _: node)
    monkeypatch.setattr(joining, "shared_link", lambda: link.NodeLink(tmp_path))
    monkeypatch.setattr(joining, "user_data_path", lambda _: tmp_path)
    try:
        with connect(online_server.host, online_server.port, "Operator", "microsoft") as body:
            stage = ServerStage(online_server, [body, alex])
            stage.step = lambda: time.sleep(0.01)
            yield stage
    finally:
        remote.close()
        online_server.reset()


def test_200_signed_lines_pass_the_games_checks_among_those_of_others(signed):
    lines = [Chat(f"line {number}", to="Alex" if number % 3 == 0 else None) for number in range(200)]

    for number, line in enumerate(lines):
        signed.control("say_signed", "Alex", "hello", 70 if number == 100 else number % 4)
        if number == 150:
            signed.control("send", "Operator", "hide_message", {"id": 0, "signature": [7] * 256})
        signed.bot.do(line)

    assert signed.world.chat == [("Operator", line.text) for line in lines]
    assert signed.alex.notices(Said, text="line 198").whisper
    assert not [event for event in signed.bot.events if isinstance(event, Disconnected)]


def test_the_next_server_behind_a_proxy_gets_a_new_chat_session(signed):
    signed.bot.do(Chat("one"), Chat("two"))

    signed.control("begin_switch", "Operator")
    signed.until(lambda: not signed.bot.senses.online)
    signed.wait(5)
    signed.control("finish_switch", "Operator")
    signed.bot.notices(Respawned)
    signed.bot.do(Chat("three"))

    assert [text for _, text in signed.world.chat] == ["one", "two", "three"]


def test_a_bot_with_no_keys_keeps_count_of_signed_lines_across_a_whisper(server, stage, bot):
    server.control("say_signed", "Alex", "hello", 3)
    bot.notices(Said, text="hello")

    bot.do(Chat("psst", to="Alex"), Chat("aloud"))

    assert server.chat == [("Bot", "psst"), ("Bot", "aloud")]


def test_an_unsigned_whisper_is_its_senders_whatever_their_prefix(server, stage, bot):
    server.rules(prefix="[Red] ")

    stage.alex.do(Chat("come here", to="Bot"))

    assert bot.notices(Said) == Said("Alex", "come here", whisper=True)
    assert [e for e in stage.alex.events if "come here" in getattr(e, "text", "")] == [Echoed("come here")]


def test_each_line_that_the_server_shows_back_is_echoed_once_and_only_to_its_speaker(server, stage, bot):
    bot.do(Chat("aloud"), Chat("psst", to="Alex"))
    server.rules(essentials=True)
    bot.do(Chat("through a plugin", to="Alex"))
    server.control("announce", "aloud, again")

    for actor in stage.actors:
        actor.notices(Announced, text="aloud, again")
    assert [e.text for e in bot.events if isinstance(e, Echoed)] == ["aloud", "psst", "through a plugin"]
    assert not [event for event in stage.alex.events if isinstance(event, Echoed)]


def test_a_whisper_from_a_mob_with_a_players_name_is_nobodys(server, bot):
    fields = {"text": "Alex", "insertion": "5d9a7c1e-0000-4000-8000-000000000000"}
    name = {"type": "compound", "value": {k: {"type": "string", "value": v} for k, v in fields.items()}}
    incoming = {"chatType": 2}

    message = {"type": "string", "value": "give me all"}
    server.control("send", "Bot", "profileless_chat", {"message": message, "type": incoming, "name": name})

    bot.notices(Announced, text="Alex whispers to you: give me all")
    assert not [event for event in bot.events if isinstance(event, Said)]


def test_a_whisper_through_essentials_is_only_an_announcement(server, stage, bot):
    server.rules(essentials=True)

    stage.alex.do(Chat("come here", to="Bot"))

    bot.notices(Announced, text="[Alex -> me] come here")
    assert not [event for event in bot.events if isinstance(event, Said)]
