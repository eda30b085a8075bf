import pytest

from sapwood import Agent
from sapwood.sim import World
from tests.behaviours.talk.scene import Talk

NAMES = ("Logger", "Miner", "Smith")


@pytest.mark.parametrize(
    ("line", "obeying"),
    [
        ("Logger, goto 5 64 5", ["Logger"]),
        ("hey miner come here", ["Miner"]),
        ("come here smith", ["Smith"]),
        ("@Logger and Smith: come", ["Logger", "Smith"]),
        ("Robin, come here", []),
        ("everyone follow Alex", list(NAMES)),
    ],
)
def test_only_those_who_are_called_act_or_speak(line, obeying):
    world = World.flat()
    alex = world.join("Alex", creative=True)
    agents = [Agent(world.join(name), owners=["Alex"]) for name in NAMES]
    world.run(*agents, seconds=0.5)
    alex.say(line)
    world.run(*agents, seconds=4)
    assert [agent.name for agent in agents if agent.tasks] == obeying
    assert {sender for sender, _ in world.chat} == {"Alex", *obeying}


@pytest.mark.parametrize(
    "order", ["goto 9 64 0", "give me 3 diamonds", "inventory", "make a pickaxe", "status"]
)
def test_one_bots_answers_are_no_orders_to_another(order):
    world = World.flat()
    ann, bob = Agent(world.join("Ann"), owners=["Bob"]), Agent(world.join("Bob"), owners=["Ann"])
    ann.context.say(f"Bob, {order}")
    world.run(ann, bob, seconds=6)
    senders = [sender for sender, _ in world.chat]
    assert not ann.tasks and senders.count("Ann") == 1 and "Bob" in senders


def test_questions_are_answered_at_once_and_the_work_goes_on():
    talk = Talk()
    talk.does("look in chest at 3 64 -3")
    errand = talk.order("goto 90 64 0")
    for line in "how much bread do you have", "where are you now", "any coal in the chest?":
        talk.alex.say(line)
        talk.run(0.5)
        assert talk.agent.mind.tasks.primary is errand
    bread, position, coal = talk.journal("say")[-3:]
    assert bread == "I have 5 bread." and position.startswith("I am at") and "at 3 64 -3, 9 coal" in coal


def test_no_answer_gives_away_a_whispered_errand_or_place():
    talk = Talk()
    for whisper in "remember 777 64 0 as vault", "goto vault":
        talk.alex.say(whisper, to="Bot")
    talk.run(3)
    for line in "where are you", "where is the vault":
        talk.alex.say(line)
    talk.run(1)
    aloud = " ".join(e.text for e in talk.agent.journal if e.kind == "say" and "to" not in (e.detail or {}))
    assert "private errand" in aloud and "777" not in aloud and "I am at" not in aloud
