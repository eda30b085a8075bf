import pytest

from sapwood import Agent
from sapwood.bridge.commands import Look
from sapwood.sim import World, enchanted
from tests.behaviours.talk.scene import Talk


def test_it_says_what_the_speaker_looks_at_and_where_a_block_is():
    talk = Talk()
    talk.world.set_block((6, 64, 0), "iron_ore")
    talk.alex.start(Look((6.5, 64.5, 0.5)))
    talk.run(0.5)
    assert talk.hear("what block is this").said == "You are looking at iron ore at 6 64 0."
    assert talk.hear("is there any iron nearby").said == "The nearest is 6 east of me."


def test_it_says_how_worn_a_tool_is():
    talk = Talk({enchanted("iron_pickaxe", wear=240): 1, "iron_sword": 1})
    assert talk.hear("is your pick about to break").said == "Uses left: iron pickaxe 10/250."


def test_it_names_the_dangers_that_it_sees():
    talk = Talk()
    talk.world.time = "night"
    talk.world.summon("zombie", at=(12, 64, 0))
    talk.run(0.25)
    assert talk.hear("is it safe").said.startswith("I see 1 zombie; the nearest is 1")


def test_it_says_why_it_gave_up_but_only_to_whoever_may_know():
    talk = Talk()
    reason = talk.cannot("give me 3 diamonds")
    assert reason in talk.hear("what went wrong").said
    talk.alex.say("give me 3 emeralds", to="Bot")
    talk.run(5)
    assert "emerald" not in talk.hear("what went wrong").said


def test_it_says_where_it_saw_its_owner_die():
    world = World.flat()
    agent, sam = Agent(world.join("Bot"), owners=["Sam"]), world.join("Sam", at=(9, 64, 2))
    world.run(agent, seconds=1)
    sam.health = 0
    world.run(agent, seconds=2)
    sam.say("where did i die")
    assert world.run(agent, seconds=3, until=lambda: ("Bot", "I saw you die at 9 64 2.") in world.chat)


@pytest.mark.parametrize("line", ["which way is north", "do a flip", "turn around", "put it back"])
def test_it_offers_no_usage_of_an_order_that_only_shares_a_common_word(line):
    assert "like this" not in Talk().hear(line).said


@pytest.mark.parametrize("again", ["do it again", "same again please", "more"])
def test_again_is_so_many_more_of_the_last_order(again):
    talk = Talk()
    talk.does("get 16 sticks")
    talk.does(again)
    talk.does(again)
    assert talk.bot.inventory["stick"] == 48


@pytest.mark.parametrize(
    ("line", "low", "high"),
    [
        ("dig a 3x3 hole", (-13, 63, -4), (-11, 63, -2)),
        ("dig a 1x3 pit 2 blocks deep", (-13, 62, -3), (-11, 63, -3)),
    ],
)
def test_a_hole_is_dug_where_the_speaker_looks_with_its_length_the_way_they_face(line, low, high):
    talk = Talk({"iron_shovel": 1})
    talk.alex.start(Look((-11.5, 64, -2.5)))
    talk.run(0.5)
    talk.does(line)
    cells = [(x, y, z) for x in range(-16, -7) for y in range(60, 64) for z in range(-7, 2)]
    dug = [cell for cell in cells if talk.world.block(cell) == "air"]
    assert (min(dug), max(dug)) == (low, high)


def test_a_hole_is_not_dug_under_whoever_asks_for_it():
    talk = Talk({"iron_shovel": 1}, alex=(-8, 64, 9))
    talk.alex.start(Look((-40, 70, 9.5)))
    talk.run(0.5)
    talk.does("dig a 3x3 hole")
    assert [x for x in range(-16, 0) if talk.world.block((x, 63, 9)) == "air"] == [-12, -11, -10]
