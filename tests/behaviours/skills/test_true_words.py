"""In an awkward scene, a report still says what happened and why."""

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
