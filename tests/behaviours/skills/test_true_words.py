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
