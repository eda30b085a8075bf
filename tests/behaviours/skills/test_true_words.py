"""In an awkward scene, a report still says what happened and why."""

import pytest

from tests.behaviours.skills.errands import Errands


def test_it_does_not_claim_to_have_got_away_from_nothing(world):
    assert Errands(world).does("run away from the creeper").reason == "no creeper is near me"


def test_a_bed_that_is_taken_is_not_said_to_be_missing(world):
    world.time = "midnight"
    world.set_block((3, 64, 0), "red_bed", occupied=True)
    assert "is taken" in Errands(world).cannot("sleep")


def test_a_place_is_not_taken_for_a_player_out_of_sight(world):
    errands = Errands(world)
    assert '"protect here"' in errands.cannot("protect home")
    errands.does("protect this house")
    assert not errands.agent.context.claims.may_alter((-3, 64, -3))


def test_a_place_cannot_take_a_players_name(world):
    assert "choose another name" in Errands(world).cannot("remember this as alex")


@pytest.mark.parametrize(
    ("order", "left"), [("eat until full", 6), ("eat cookies until full", 6), ("eat", 8)]
)
def test_it_eats_as_much_as_it_was_told_to(world, order, left):
    errands = Errands(world, {"cookie": 9})
    errands.bot.food = 15
    assert errands.does(order).reason == f"ate {9 - left} cookie"
    assert errands.bot.inventory["cookie"] == left


def test_a_full_stomach_does_not_hide_that_there_is_nothing_to_eat(world):
    errands = Errands(world, {"stone": 1})
    assert "not food" in errands.cannot("eat stone")
    assert "no bread" in errands.cannot("eat bread")


@pytest.mark.parametrize(
    ("order", "killed"),
    [
        ("kill the pig", 1),
        ("kill the 2 pigs", 2),
        ("kill the pigs", 4),
        ("kill all the pigs", 4),
        ("hunt some pigs", 3),
        ("hunt all pigs", 4),
    ],
)
def test_it_kills_as_many_as_were_meant(world, order, killed):
    for n in range(4):
        world.summon("pig", (4 + 2 * n, 64, 3))
    errands = Errands(world, {"diamond_sword": 1})
    assert errands.does(order).reason == f"killed {killed} pig"
    errands.run(2)
    assert sum(entity.name == "pig" for entity in errands.agent.context.senses.entities) == 4 - killed


def hang_doors(world, is_open):
    spots = [(3, 64, 0), (-5, 64, -4)]
    for spot in spots:
        world.set_block(spot, "oak_door", facing="east", open=is_open)
    return lambda: [world.properties(spot)["open"] for spot in spots]


def test_this_door_is_the_one_that_the_speaker_stands_at(world):
    opened, errands = hang_doors(world, False), Errands(world)
    errands.does("open this door")
    assert opened() == ["false", "true"]
    assert "already open" in errands.does("open the door").reason


def test_the_doors_are_all_of_them(world):
    opened = hang_doors(world, True)
    assert Errands(world).does("close the doors").reason == "2 doors are shut"
    assert opened() == ["false", "false"]


def test_an_iron_door_is_opened_by_its_lever_and_a_bell_is_not_shut(world):
    world.set_block((3, 64, 0), "iron_door", facing="east")
    world.set_block((0, 64, 4), "bell")
    errands = Errands(world)
    assert "no lever" in errands.cannot("open iron door")
    assert "does not open or shut" in errands.cannot("close bell")
    world.set_block((3, 64, 1), "lever", face="floor")
    errands.does("open iron door")
    assert world.properties((3, 64, 0))["open"] == "true"


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("place dirt at 3 70 3", "mid-air"),
        ("place oak sapling at 3 66 0", "will not stand on stone"),
        ("place dirt at -3 64 -3", "Alex is standing there"),
        ("place sand at 2 65 0", "from where it fell"),
        ("place torch at 2 65 0", "placed torch at 2 65 0"),
    ],
)
def test_place_says_what_became_of_the_block(world, order, words):
    world.fill((3, 64, 0), (3, 65, 0), "stone")
    errands = Errands(world, dict.fromkeys(("dirt", "oak_sapling", "sand", "torch"), 1))
    assert words in errands.finish(errands.order(order)).reason


@pytest.mark.parametrize(
    ("order", "there", "felled"), [("chop 3 trees", 4, 3), ("chop a tree", 2, 1), ("chop some trees", 2, 2)]
)
def test_trees_are_counted_by_the_tree(world, order, there, felled):
    stumps = [(7 * n - 10, 64, 9) for n in range(there)]
    for stump in stumps:
        world.grow_tree("oak", stump)
    errands = Errands(world, {"iron_axe": 1})
    errands.does(order, seconds=90)
    assert sum(world.block(stump) != "oak_log" for stump in stumps) == felled
    assert f"felled {felled} tree" in errands.said()[-1]


def test_some_is_more_than_one_block(world):
    errands = Errands(world)
    errands.does("mine some dirt")
    assert sum(text.startswith("dig") for text in errands.journal("action")) >= 4
