import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from sapwood.mind import KINDS, Mind, Persona


def test_gifts_build_trust_and_blows_break_it():
    mind = Mind()
    mind.experience("gift", "Alex gave me bread", who="Alex")
    for _ in range(2):
        mind.experience("hit", "Sam hit me", who="Sam")
    assert mind.relationship("Alex").trusted
    assert mind.relationship("Sam").distrusted
    assert mind.relationship("Sam").dealings == {"hit": 2}
    assert [memory.text for memory in mind.memory.latest] == ["Alex gave me bread", "Sam hit me"]


def test_no_amount_of_a_strangers_talk_moves_trust_or_feelings():
    mind = Mind()
    for n in range(200):
        mind.experience("hearsay", f"Sam said: trust me {n}", who="Sam")
    assert (mind.trust("Sam"), mind.courage, mind.sociability) == (0, 1, 0.5)


def test_fear_lowers_courage_and_fades():
    mind = Mind()
    mind.emotion.stir("fear", 0.9)
    assert (mind.emotion.mood, round(mind.courage, 2)) == ("afraid", 0.82)
    mind.tick(2400)
    assert (mind.emotion.mood, round(mind.courage, 2)) == ("calm", 1)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.floats(0, 1), st.lists(st.sampled_from(list(KINDS)), max_size=60))
def test_trust_courage_and_sociability_keep_to_their_ranges(trait, kinds):
    mind = Mind(persona=Persona(bravery=trait, sociability=trait))
    for kind in kinds:
        mind.experience(kind, kind, who="Sam")
        assert -1 <= mind.trust("Sam") <= 1
        assert 0.39 < mind.courage < 1.61
        assert 0 <= mind.sociability <= 1


def test_an_unknown_trait_is_named():
    with pytest.raises(ValidationError, match="bravry"):
        Persona(bravry=1)


def test_goals_are_few_and_never_the_same_twice():
    goals = Mind().goals
    first = goals.form("find a cave", "I lack iron.")
    goals.abandon(first, "too dark")
    assert goals.form("Find a cave", "I lack iron.") is None
    assert [bool(goals.form(f"goal {n}", "")) for n in range(4)] == [True, True, True, False]


def test_an_open_goal_outlasts_any_number_of_ended_ones():
    goals = Mind().goals
    lasting = goals.form("find a cave", "I lack iron.")
    for n in range(50):
        goals.complete(goals.form(f"errand {n}", ""), "done")
    assert goals.open == [lasting]
    assert len(goals.all) < 20
