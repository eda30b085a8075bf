"""Commands for a login plugin, and their secrets."""

import json
import logging
import string
import subprocess
from random import Random

import pytest

from sapwood.bridge.commands import Chat, Failure, Move
from sapwood.bridge.events import Announced, Disconnected, Reconnected, Respawned, Said
from sapwood.bridge.mineflayer import JoinError, connect
from sapwood.bridge.mineflayer.installation import ADAPTER, node_binary
from sapwood.bridge.mineflayer.messages import Login
from tests.bridge.contract.stages import ServerStage

PASSWORD = "Tr0ub4dor+(3"
LOGIN = f"/login {PASSWORD}"


def join(server, *commands, **rules):
    alex = server.join("Alex", at=(0, 64, -6))
    server.rules(password=PASSWORD, **rules)
    return ServerStage(server, [server.join("Bot", on_join=commands), alex])


def switch(stage):
    stage.bot.events.clear()
    stage.control("begin_switch", "Bot")
    stage.until(lambda: not stage.bot.senses.online)
    stage.wait(2)
    stage.control("finish_switch", "Bot")
    stage.bot.notices(Respawned)


def test_the_bot_logs_in_on_each_joining_though_it_is_shown_no_world_until_then(server):
    bot = join(server, LOGIN, limbo=True).bot
    bot.do(Move(((1, 64, 0),)))

    bot.body.kick()
    bot.notices(Reconnected)

    bot.do(Move(((2, 64, 0),)))
    assert bot.body.on_server()["commands"] == [LOGIN]
    assert bot.attempt(Chat(LOGIN)) is Failure.REFUSED


def test_behind_a_proxy_the_password_goes_again_only_to_a_server_that_asks(server):
    stage = join(server, LOGIN, "/server survival", "/warp farm")
    sent = [LOGIN, "/server survival", "/warp farm"]
    assert stage.bot.body.on_server()["commands"] == sent

    server.rules(login_everywhere=True)
    switch(stage)

    stage.until(lambda: stage.bot.body.on_server()["commands"] == [*sent, LOGIN])
    server.control("announce", "Use /login or /server survival, then /warp farm")
    stage.bot.notices(Announced, text="Use /login or /server survival, then /warp farm")
    stage.wait(30)
    assert stage.bot.body.on_server()["commands"] == [*sent, LOGIN]


def test_a_password_that_the_server_repeats_is_hidden_from_every_bot_and_log(server, caplog):
    caplog.set_level(logging.DEBUG)
    stage = join(server, LOGIN)
    bot, alex = stage.actors

    alex.do(Chat(f"is it {PASSWORD.lower()}?"))
    bot.notices(Said, text="is it ***?")
    bot.body.give("paper", label=f"note: {PASSWORD}")
    stage.until(lambda: bot.inventory["paper"])
    assert bot.inventory.slots[0].name == "note: ***"
    bot.body.kick(f"Do not share {PASSWORD}")
    assert "Do not share ***" in bot.notices(Disconnected).reason
    alex.notices(Announced, text="Bot issued server command: /login ***")

    assert "Do not share" in caplog.text
    told = caplog.text + repr((bot.events, alex.events, Login("host", 1, on_join=(LOGIN,))))
    assert PASSWORD.lower() not in told.lower()


def hidden(commands, texts):
    script = """
        const { clean, keepSecret } = require(process.argv[1])
        const [commands, texts] = JSON.parse(process.argv[2])
        commands.forEach(keepSecret)
        console.log(JSON.stringify(texts.map(clean)))
    """
    command = [node_binary(), "-e", script, ADAPTER / "secrets.js", json.dumps([commands, texts])]
    return json.loads(subprocess.check_output(command))


def test_any_password_of_any_command_is_hidden_wherever_it_stands():
    random, letters = Random(0), string.ascii_letters + string.digits + string.punctuation + "äßЖ🙂"
    passwords = ["".join(random.choices(letters, k=random.randint(5, 30))) for _ in range(200)]
    commands = [f"/{random.choice(['l', 'auth', 'authme login'])} {password}" for password in passwords]

    assert set(hidden(commands, [f"x{password}x" for password in passwords])) == {"x***x"}


def test_places_and_parts_of_words_are_not_taken_for_passwords():
    commands = ["/server survival", "/warp farm", "/pin log", "/lobby 1"]
    texts = ["get 1 oak_log for the survival farm", "your pin is log", "ran /lobby 1"]

    assert hidden(commands, texts) == [texts[0], "your pin is ***", "ran /***"]


def test_a_wrong_password_is_named_as_the_cause_and_not_quoted(server):
    server.rules(password=PASSWORD)

    with pytest.raises(JoinError, match=r"Wrong password! You gave \*\*\*\); correct the login command"):
        connect(server.host, server.port, "Bot", on_join=["/login misspelt"])


def test_a_bot_with_no_password_is_told_of_the_setting_and_gives_up(server):
    bot = join(server, login_timeout=3000).bot

    assert 'set on_join to ["/login PASSWORD"]' in bot.notices(Disconnected, final=True).reason


@pytest.mark.parametrize(
    "commands", ["/login hunter2", ["login hunter2"], ["/login hunter2\n/op me"], ["/l hunter2" * 30], [2]]
)
def test_a_command_that_cannot_be_sent_is_refused_without_its_text(server, commands):
    with pytest.raises(JoinError, match="on_join") as error:
        connect(server.host, server.port, on_join=commands)

    assert "hunter2" not in str(error.value)
