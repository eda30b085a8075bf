"""Commands that the character makes in a user's chat, which come inside its answer."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from sapwood.debug import replay
from sapwood.sim import World
from sapwood.spark import Liaison, Option, frames
from sapwood.spark.addressing import means
from sapwood.spark.chat import TOOL, tool_calls
from tests.spark.stage import BOT, TOKEN, eventually, staged

WEB = "proj-airi:stage-web"
WALK = Option(label="Walk", steps=["go to 5 64 0"])


@pytest.fixture
def stage():
    with staged(World.flat()) as stage:
        yield stage


def answer(*options, to=(BOT,), result="spark:command sent (V1-x_9) to everyone", turn="one", **changes):
    """The data of a chat message in which the model called the tool once."""
    unset = dict.fromkeys(["rationale", "possibleOutcome", "fallback", "triggers"])
    guidance = {
        "type": "instruction",
        "persona": [{"traits": "bravery", "strength": "very-high"}],
        "options": [{"label": o.label, "steps": o.steps, "risk": o.risk, **unset} for o in options or [WALK]],
    }
    tip = {"text": "Mind the gap", "strategy": "append-self", "metadata": [{"key": "a", "value": 1}]}
    arguments = {
        "destinations": to,
        "interrupt": None,
        "intent": None,
        "guidance": guidance,
        "contexts": [tip],
    }
    call = {"toolCallId": "call_0", "toolName": TOOL, "args": json.dumps(arguments), **changes}
    results = [{"id": "call_0", "result": result, "isError": result == "failed"}] if result else []
    slices = [{"type": "text", "text": "On it!"}, {"type": "tool-call", "toolCall": call}]
    return {"message": {"id": turn, "role": "assistant", "slices": slices, "tool_results": results}}


def chat(stage, *answers, sender=WEB):
    """Broadcast answers, and play until the bot has read them."""
    with connect(stage.bus.url, proxy=None, max_queue=None) as socket:
        socket.send(frames.write(frames.AUTHENTICATE, {"token": TOKEN}, sender))
        for data in answers:
            socket.send(frames.write(frames.CHAT_MESSAGE, data, sender))
        mark = frames.new_id()
        socket.send(frames.write("context:update", {"text": mark}, sender))
        eventually(lambda: stage.world.run(stage.agent, ticks=1) or mark in stage.link.liaison.hints.lines())


def test_a_command_from_chat_is_carried_out_under_its_own_id_and_replays(tmp_path):
    safe = Option(label="safe", steps=["go to 5 64 0"], risk="low")
    bold = Option(label="bold", steps=["go to -5 64 0"], risk="high")
    with staged(World.flat(), record=tmp_path / "run.rec") as stage:
        chat(stage, answer(safe, bold))
        assert stage.finish("V1-x_9").state == "done" and stage.bot.position[0] < -3
        assert "Mind the gap" in stage.link.liaison.hints.lines()
    assert replay(tmp_path / "run.rec", attach=Liaison) is None


def test_it_is_found_in_a_long_conversation(stage):
    chat(stage, answer() | {"gen-ai:chat": {"composedMessage": [{"content": "x" * 2_000_000}]}})
    assert stage.task("V1-x_9")


@pytest.mark.parametrize("result", ["spark:command sent (V1-x_9) to minecraft-bot", "worded anew", None])
@pytest.mark.parametrize("event_first", [True, False])
def test_one_that_also_comes_as_an_event_runs_once(stage, result, event_first):
    if event_first:
        stage.command(WALK, command_id="V1-x_9")
    chat(stage, answer(result=result), answer(result=result))
    stage.character.command(BOT, WALK, command_id="V1-x_9")
    stage.tell("that is all")
    assert len(stage.agent.tasks) == 1


def test_asking_for_the_same_again_is_a_new_command(stage):
    chat(stage, answer(), answer(result="spark:command sent (next) to everyone", turn="two"))
    assert len(stage.agent.tasks) == 2


def test_so_it_is_where_the_results_give_no_id(stage):
    chat(stage, answer(result=None), answer(result=None, turn="two"))
    assert len(stage.agent.tasks) == 2


def test_only_the_characters_own_successful_calls_for_this_bot_count(stage, caplog):
    chat(stage, answer(), sender="discord")
    chat(
        stage,
        answer(result="failed"),
        answer(toolName="web_search"),
        answer(to=["factorio-bot"]),
        answer(args="{oops"),
    )
    assert not stage.agent.tasks and "not a JSON object" in caplog.text and stage.link.connected


@pytest.mark.parametrize(
    ("written", "is_meant"),
    [
        *(
            (name, True)
            for name in ("minecraft", "Minecraft_Agent", "minecraftBot", "game-agent", "Ash", "*")
        ),
        *((name, False) for name in ("minecraft-bot-2", "minecraft-miner", "factorio", "discord-bot", "")),
    ],
)
def test_a_guessed_destination_will_do_unless_it_is_someone_elses(written, is_meant):
    assert means([written], [BOT, "Ash"], ["minecraft-miner", WEB]) is is_meant


KEYS = st.sampled_from(["guidance", "persona", "traits", "strength", "contexts", "options", "destinations"])
LOOSE = st.recursive(
    st.none() | st.integers(0, 9) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(LOOSE)
def test_whatever_a_model_writes_is_a_command_or_a_bad_frame(arguments):
    [call] = tool_calls(answer(args=json.dumps(arguments)))
    try:
        assert call.command().command_id == "V1-x_9"
    except frames.BadFrame as bad:
        assert str(bad)
