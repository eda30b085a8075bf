import json

import pytest

from sapwood.behaviours.conscious.thinking.planning import MOST_REVISIONS
from sapwood.mind import Failure, Task
from sapwood.testing.scripted import NEVER, ScriptedModel
from tests.behaviours.conscious.orchard import Pick
from tests.behaviours.conscious.thoughtful import Thoughtful
from tests.llm.endpoint import HANG, Endpoint, Reply


def picking(count, fruit="apple"):
    return json.dumps({"steps": [{"do": "pick", "fruit": fruit, "count": count}], "say": "Gladly!"})


def test_a_request_and_its_acknowledgement_take_one_call():
    model = ScriptedModel({"steps": "get 2 apples then give me 2 apples", "say": "Gladly!"})
    game = Thoughtful(model)
    game.hear("might I have a couple of apples?", whisper=True, ticks=100)
    assert (game.given["Alex"], game.states, len(model.requests)) == (2, ["done"], 1)
    assert game.sent[0] == ("Gladly! Plan: get 2 apple, then give you 2 apple.", "Alex")
    (call,) = [entry for entry in game.journal if entry.kind == "model"]
    step = next(entry for entry in game.journal if entry.kind == "step")
    assert (step.cause, call.detail["ticks"]) == (call.id, 10)
    assert "couple of apples" in call.detail["prompt"]


def test_it_answers_from_its_senses_while_it_works():
    game = Thoughtful(ScriptedModel({"steps": "report inventory", "say": "Ninety-nine apples!"}, latency=5))
    game.hear("get 500 apples", ticks=20)
    game.hear("how many so far?", ticks=20)
    assert game.states == ["working", "done"]
    assert game.sent[-1][0] == "I hold 26 apples."
    assert game.held["apple"] == 39


@pytest.mark.parametrize(
    ("answer", "heard"),
    [
        ({"steps": "get 300 apples", "say": "Done! Here you go."}, "Plan: get 300 apple."),
        ({"steps": [], "say": "I've already built your tower."}, "I know no steps for that."),
        ({"steps": [], "say": "On it!"}, "I know no steps for that."),
        ({"steps": [], "say": "I have 64 apples."}, "I hold 0 apples."),
    ],
)
def test_a_claim_that_is_not_so_is_not_repeated(answer, heard):
    game = Thoughtful(ScriptedModel(answer))
    game.hear("well?", ticks=30)
    assert game.chat.endswith(heard)
    assert answer["say"] not in game.chat


def test_it_may_tell_of_what_it_has_really_done():
    game = Thoughtful(ScriptedModel({"steps": [], "say": "I gathered apples."}))
    game.hear("get 2 apples", ticks=10)
    game.hear("what did you do today?", ticks=30)
    assert game.chat.endswith("I gathered apples.")


def test_what_cannot_be_done_is_blocked_with_the_reason():
    game = Thoughtful(ScriptedModel({"steps": "decline", "say": "I have no wings."}))
    game.hear("fly to the moon", ticks=30)
    assert (game.tasks[0].state, game.tasks[0].reason) == ("blocked", "I have no wings.")


def test_never_mind_drops_the_earlier_task_and_not_the_new_one():
    game = Thoughtful(ScriptedModel("stop then goto 3 4"))
    game.hear("get 500 apples")
    game.hear("never mind, over here", ticks=30)
    assert (game.states, game.spot) == (["dropped", "done"], (3, 4))


def test_no_planning_call_starts_while_a_reflex_holds_the_body():
    model = ScriptedModel([Pick(fruit="apple")])
    game = Thoughtful(model)
    game.wasps = True
    game.hear("an apple, if you would", ticks=300)
    assert not model.requests
    assert game.chat.count("I'm busy (wasps)") == 1
    game.wasps = False
    game.run(30)
    assert game.states == ["done"]


def test_an_answer_already_on_its_way_is_kept_and_checked_against_the_world():
    game = Thoughtful(ScriptedModel("get 3 apples"))
    game.hear("three apples, if you would", ticks=5)
    game.wasps = True
    game.run(30)
    game.held["apple"], game.wasps = 3, False
    game.run(5)
    assert (game.states, game.held["apple"]) == (["done"], 3)


def test_a_failed_step_is_replanned_with_its_reason_and_nothing_is_done_twice():
    model = ScriptedModel("give me 1 apple then get 1 durian", "give me 1 apple then get 1 red plum")
    game = Thoughtful(model)
    game.held["apple"] = 5
    game.hear("share an apple and find something exotic", ticks=100)
    assert "Failed: get 1 durian: none grows here" in model.requests[1].prompt
    assert (game.states, game.given["Alex"], game.held["red plum"]) == (["done"], 1, 1)


@pytest.mark.parametrize(
    ("later", "calls"),
    [
        (["get 1 durian"], 2),
        ([""], 2),
        ([Failure("the model is down")], 2),
        ([f"get {n} durians" for n in range(2, 9)], 1 + MOST_REVISIONS),
    ],
)
def test_revisions_are_bounded_and_end_with_the_steps_own_reason(later, calls):
    model = ScriptedModel("get 1 durian", *later)
    game = Thoughtful(model)
    game.hear("find something exotic", ticks=500)
    assert (game.states, game.tasks[0].reason, len(model.requests)) == (["blocked"], "none grows here", calls)


def test_a_direct_order_that_fails_costs_no_call():
    model = ScriptedModel()
    game = Thoughtful(model)
    game.hear("get 1 durian", ticks=100)
    assert (game.states, model.requests) == (["blocked"], [])


def test_prose_that_comes_as_a_task_is_planned_part_by_part_and_advice_is_passed_over():
    game = Thoughtful(ScriptedModel("", "get 1 red plum", ""))
    task = game.tasks.add(Task("stock up", "Director"))
    game.conscious.pursue(task, ["get 1 apple", "keep calm", "something purple", "stay alert"])
    game.run(100)
    assert (task.state, game.held["apple"], game.held["red plum"]) == ("done", 1, 1)


def test_stop_cancels_the_call_and_the_next_request_is_planned():
    game = Thoughtful(ScriptedModel(NEVER, "get 1 apple"))
    game.hear("ponder for ever", ticks=50)
    game.hear("stop")
    game.hear("an apple then", ticks=30)
    assert game.states == ["dropped", "done"]


def test_only_the_plan_after_the_reasoning_runs():
    with Endpoint(f"<think>{picking(1, 'red plum')}</think>{picking(2)}") as endpoint:
        game = Thoughtful(endpoint.model())
        game.hear("some fruit would be nice")
        game.settle()
    assert +game.held == {"apple": 2}


def test_the_schema_on_the_wire_is_plain_and_strict():
    with Endpoint(picking(1)) as endpoint:
        game = Thoughtful(endpoint.model())
        game.hear("some fruit would be nice")
        game.settle()
    schema = endpoint.requests[0].schema
    assert schema["required"] == ["steps", "say"]
    assert not [word for word in ("$ref", "oneOf", "default", "discriminator") if word in json.dumps(schema)]


def test_an_unknown_name_is_repaired():
    with Endpoint(picking(1, "plum"), picking(1, "red plum")) as endpoint:
        game = Thoughtful(endpoint.model())
        game.hear("some fruit would be nice")
        game.settle()
    assert "Red plum or green plum?" in endpoint.requests[1].prompt
    assert game.held["red plum"] == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I would love to pick you some fruit!", "not valid JSON"),
        (picking(1)[:-9], "not valid JSON"),
        ({"steps": [{"do": "teleport"}], "say": ""}, "no step called 'teleport'"),
        (Reply(status=429, headers={"Retry-After": "0"}), "429"),
        (Reply(status=401), "API key"),
        (Reply(status=404), "404"),
        (HANG, "no answer"),
    ],
)
def test_a_bad_reply_ends_in_an_honest_failure_while_direct_orders_go_on(reply, cause):
    with Endpoint(reply) as endpoint:
        game = Thoughtful(endpoint.model(deadline=0.5 if reply is HANG else 60))
        game.hear("some fruit would be nice")
        game.hear("get 1 apple", ticks=5)
        assert game.states[1] == "done"
        game.settle()
    assert game.states[0] == "blocked"
    assert cause in game.tasks[0].reason and cause in game.chat
    assert len(endpoint.requests) <= 4


def test_a_hanging_endpoint_delays_no_tick_and_stop_hangs_up():
    with Endpoint(HANG) as endpoint:
        game = Thoughtful(endpoint.model())
        game.hear("some fruit would be nice", ticks=3)
        assert endpoint.asked.wait(60)
        game.hear("get 1000 apples", ticks=1010)
        assert (game.states, game.mind.jobs.calling) == (["working", "done"], True)
        game.hear("stop")
        assert endpoint.hung_up.wait(60)
        game.mind.close()
