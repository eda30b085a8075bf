import pytest

from sapwood.bridge.commands import Look, Toss
from sapwood.game.geometry import centre
from tests.behaviours.talk.scene import CARRIED, Talk


def looking_at(talk, point):
    talk.alex.start(Look(point))
    talk.run(0.5)


def test_stay_holds_up_an_errand_until_the_owner_says_to_go_on():
    talk = Talk()
    errand = talk.order("goto 30 64 0")
    talk.run(1)
    talk.order("wait here")
    talk.run(1)
    post = talk.bot.position
    talk.run(5)
    assert talk.distance_to(post) < 0.5 and errand.open
    talk.alex.say("ok carry on")
    assert talk.finish(errand).state == "done"


def test_stay_ends_following():
    talk = Talk()
    following = talk.order("follow me")
    talk.run(2)
    talk.order("stay")
    talk.run(1)
    assert not following.open


@pytest.mark.parametrize(
    ("line", "end"),
    [("go north 8 blocks", (0, -8)), ("go 6 forward", (6, 0)), ("take 4 steps left", (0, -4))],
)
def test_directions_are_the_compass_or_the_speakers_own(line, end):
    talk = Talk()
    looking_at(talk, (40, 65, -2.5))
    talk.does(line)
    assert talk.distance_to((end[0] + 0.5, 64, end[1] + 0.5)) < 1.6


def test_it_steps_out_of_the_way_even_in_a_passage():
    talk = Talk(alex=(-2, 64, 0))
    for z in -1, 1:
        talk.world.fill((-5, 64, z), (4, 66, z), "stone_bricks")
    talk.does("get out of the way")
    assert talk.distance_to((0.5, 64, 0.5)) >= 3


def test_everything_is_handed_over_worn_armour_included():
    talk = Talk()
    talk.run(2)
    talk.does("give me everything")
    assert {item: talk.alex.inventory[item] for item in CARRIED} == CARRIED


def test_everything_is_dropped():
    talk = Talk({"dirt": 5, "bread": 2, "coal": 3, "iron_sword": 1}, alex=(-12, 64, 0))
    talk.does("drop everything")
    assert not talk.agent.context.inventory.counts


def test_it_picks_up_what_its_owner_threw_and_leaves_another_players_things():
    talk = Talk({}, alex=(-8, 64, -8))
    for player, item, at in (talk.alex, "coal", (-14, 64, -8)), (talk.sam, "diamond", (-12, 64, 6)):
        player.give(item, 3)
        player.start(Toss(item, 3, at))
    talk.run(1)
    talk.does("pick that up")
    assert (talk.bot.inventory["coal"], talk.bot.inventory["diamond"]) == (3, 0)
    assert "nothing that I may pick up" in talk.cannot("pick up the drops")


def test_that_tree_is_the_one_looked_at_and_not_the_nearest():
    talk = Talk({"iron_axe": 1})
    for at in (3, 64, 3), (-3, 64, -14):
        talk.world.grow_tree("oak", at=at)
    looking_at(talk, centre((-3, 68, -14)))
    talk.does("cut down that tree")
    assert talk.world.block((3, 65, 3)) == "oak_log"
    assert "oak_log" not in {talk.world.block((-3, y, -14)) for y in range(64, 72)}


def test_a_post_that_someone_built_is_no_tree():
    talk = Talk()
    talk.world.fill((-3, 64, -8), (-3, 67, -8), "oak_log")
    looking_at(talk, centre((-3, 65, -8)))
    assert "no part of a wild tree" in talk.cannot("chop that tree")


def test_that_cow_and_this_chest_are_those_looked_at():
    talk = Talk()
    near, far = (talk.world.summon("cow", at=at) for at in ((2, 64, 2), (-3, 64, -12)))
    looking_at(talk, (-2.5, 65, -11.5))
    talk.does("kill that cow")
    assert far.health <= 0 < near.health
    for at in (-4, 64, -3), (-3, 64, -7):
        talk.world.chest(at, {})
    looking_at(talk, centre((-3, 64, -7)))
    talk.does("put the dirt in that chest")
    assert dict(talk.world.chest((-3, 64, -7))) == {"dirt": 20}


def test_what_its_owner_died_with_is_picked_up_and_handed_back():
    talk = Talk({})
    robin = talk.world.join("Robin", at=(8, 64, 8), inventory={"diamond": 4})
    talk.agent.owners.append("Robin")
    talk.run(1)
    robin.hurt(100, "fall")
    talk.run(3)
    robin.say("pick up my stuff")
    assert talk.run(40, lambda: robin.inventory["diamond"] == 4)


def test_armour_that_it_was_told_to_take_off_stays_off_until_it_is_told_to_wear_it():
    talk = Talk()
    assert talk.finish(talk.order("take off your helmet")).state == "done"
    talk.run(40)
    assert talk.agent.context.inventory.equipment.head is None
    assert talk.finish(talk.order("put on your helmet")).state == "done"
    assert talk.agent.context.inventory.equipment.head.item == "iron_helmet"


def test_the_feathers_are_those_on_the_ground_if_there_are_any():
    talk = Talk()
    assert talk.afresh("grab the feathers").steps == "get 4 feather"
    talk.world.drop("feather", 2, at=(6, 64, 6))
    talk.run(0.5)
    assert talk.afresh("grab the feathers").steps == "pick up the feather"


@pytest.mark.parametrize(
    ("line", "point", "steps"),
    [
        ("put the dirt in this one", (3.5, 64.5, -2.5), "put all dirt in chest at 3 64 -3"),
        (
            "take 2 coal from the chest that I'm facing",
            (3.5, 64.5, -2.5),
            "withdraw 2 coal from chest at 3 64 -3",
        ),
        ("smash that thing", (0.5, 63.9, -6.5), "break this block"),
        ("kill the one i am looking at", (-3.5, 64.7, -9.5), "attack 1 pig"),
    ],
)
def test_this_one_is_whatever_the_speaker_looks_at(line, point, steps):
    talk = Talk()
    talk.world.summon("pig", at=(-4, 64, -10))
    looking_at(talk, point)
    assert talk.afresh(line).steps == steps
