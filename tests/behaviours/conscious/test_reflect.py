import pytest

from sapwood.behaviours.conscious.thinking.reflection import REST
from sapwood.mind import Failure
from sapwood.testing.scripted import NEVER, ScriptedModel
from tests.behaviours.conscious.thoughtful import Thoughtful


def concluding(*goals, evidence=(1, 3)):
    return {"insights": [{"evidence": evidence, "text": "Alex is generous.", "goal": goal} for goal in goals]}


def reflective(*goals, plan="", **mind):
    game = Thoughtful(ScriptedModel(plan, reflect=[concluding(*goals)]), **mind)
    game.live_through_a_lot()
    return game


def test_an_insight_points_to_its_evidence_and_its_goal_is_planned_and_completed():
    game = reflective("have some fruit ready", plan="get 2 apples")
    game.run(100)
    (insight,) = game.mind.memory.insights
    assert [memory.text for memory in insight.evidence] == ["Alex gave me 1 plums", "Alex gave me 3 plums"]
    (goal,) = game.mind.goals.all
    assert (goal.insight, goal.state, goal.reason) == ("Alex is generous.", "completed", "every step is done")
    assert game.held["apple"] == 2


@pytest.mark.parametrize(
    "answer", [Failure("down"), concluding("", evidence=[99]), concluding("", evidence=[])]
)
def test_a_failed_reflection_changes_nothing_and_is_tried_again_after_a_rest(answer):
    model = ScriptedModel(reflect=[answer, concluding("")])
    game = Thoughtful(model)
    game.mind.experience("walk", "I saw a heron")
    game.run(30)
    game.journal.tick += 100_000
    game.live_through_a_lot()
    game.run(REST)
    assert (len(model.requests), list(game.mind.memory.insights)) == (1, [])
    game.run(100)
    assert "I saw a heron" in model.requests[1].prompt
    assert len(game.mind.memory.insights) == 1


def test_a_reflection_gives_way_to_a_request_and_is_taken_up_later():
    game = Thoughtful(ScriptedModel("get 1 apple", reflect=[NEVER, concluding("")]))
    game.live_through_a_lot()
    game.run(20)
    game.hear("an apple would be nice", ticks=200)
    assert (game.states, len(game.mind.memory.insights)) == (["done"], 1)


def test_a_goal_waits_for_an_owners_task_and_yields_to_the_next():
    game = reflective("get 100 red plums")
    game.hear("get 50 apples", ticks=45)
    assert game.mind.goals.open and not game.held["red plum"]
    game.run(30)
    plums = game.held["red plum"]
    game.hear("get 80 apples", ticks=25)
    assert game.held["red plum"] == plums > 0
    game.run(150)
    assert game.mind.goals.all[0].state == "completed"


@pytest.mark.parametrize("goal", ["give me 1 apple", "be generous"])
def test_a_goal_cannot_take_a_step_that_is_not_harmless(goal):
    game = reflective(goal, plan="give me 1 apple")
    game.held["apple"] = 1
    game.run(100)
    assert (game.mind.goals.all[0].state, game.held["apple"]) == ("abandoned", 1)


def test_an_owner_lists_and_drops_goals_and_a_stranger_cannot():
    game = reflective("get 9000 apples", "get 9000 red plums", "get 9000 green plums")
    game.run(50)
    game.hear("drop goals", sender="Sam", ticks=30)
    game.hear("What are your goals?", ticks=30)
    assert "Goal 2: get 9000 red plums" in game.chat
    game.hear("drop goal 1", ticks=30)
    assert game.mind.goals.all[0].reason == "Alex dropped it"
    assert game.tasks.primary.text == "get 9000 red plums"
    game.hear("stop", ticks=30)
    assert not game.mind.goals.open and not game.tasks.open


def test_a_later_reflection_revises_one_goal_and_abandons_another():
    changes = [
        {"number": 1, "reason": "A few will do.", "new_goal": "get 2 green plums"},
        {"number": 2, "reason": "Alex has enough.", "new_goal": ""},
    ]
    answers = [concluding("get 9000 apples", "get 9000 red plums"), {"insights": [], "goals": changes}]
    game = Thoughtful(ScriptedModel(reflect=answers))
    for _ in answers:
        game.live_through_a_lot()
        game.run(REST + 20)
    assert [goal.state for goal in game.mind.goals.all] == ["completed", "abandoned"]
    assert (game.held["green plum"], game.mind.goals.all[1].reason) == (2, "Alex has enough.")


def test_a_goal_in_hand_goes_on_after_a_restart(tmp_path):
    game = reflective("get 100 apples", memory=tmp_path / "bot.db")
    game.run(50)
    game.mind.close()
    game = Thoughtful(None, memory=tmp_path / "bot.db")
    game.run(150)
    game.mind.close()
    assert (game.states, game.mind.goals.all[0].state) == (["done"], "completed")
