import pytest

from sapwood import Core, Model, SapwoodError
from sapwood.behaviours.conscious import Ask, Choose, Do
from sapwood.mind import Failure
from sapwood.testing.scripted import NEVER, ScriptedModel
from sapwood.trees import Reflex, Routine, Status, Steps, Together, reason
from tests.behaviours.conscious.workshop import Bench, Make, Size, interrupt, run, workshop


def ended(node):
    return lambda: node.status in (Status.SUCCESS, Status.FAILURE)


def calls(agent):
    return [entry for entry in agent.journal if entry.kind == "model"]


def evening(default="rest"):
    options = {"nails": Do("make 3 nail"), "rest": Do("make 1 pillow"), "ruin": Do("botch")}
    return Choose("evening", "What suits the evening?", options, default=default)


def test_the_answer_reaches_the_blackboard_and_the_model_sees_the_field_descriptions():
    model = ScriptedModel(ask=[Size(things=2)])
    shift = Steps(
        "shift",
        [
            Ask("size", "How many today?", Size),
            Do(lambda ctx: Make(thing="nail", count=ctx.blackboard["size"].things)),
        ],
    )
    agent = workshop(shift, model=model)
    assert run(agent, until=ended(shift))
    assert agent.body.made == ["nail", "nail"]
    assert "how many to make" in model.requests[0].prompt
    assert [(call.text, call.detail["answer"]) for call in calls(agent)] == [
        ("ask: How many today?", '{"things":2}')
    ]


def test_a_script_can_ask():
    def forge(ctx):
        size = yield from ctx.ask("How many today?", Size)
        yield from ctx.do(Make(thing="nail", count=size.things))

    node = Routine("forge", forge)
    agent = workshop(node, model=ScriptedModel(ask=[3]))
    assert run(agent, until=ended(node))
    assert (agent.body.made, agent.context.blackboard) == (["nail"] * 3, {})


@pytest.mark.parametrize(
    ("model", "why"),
    [
        (None, "no model"),
        (ScriptedModel(ask=[Failure("it is down")]), "it is down"),
        (ScriptedModel(ask=["many"]), "things"),
    ],
)
def test_with_no_usable_answer_it_fails_with_the_cause_or_takes_its_default(model, why):
    bare, lenient = Ask("size", "How many?", Size), Ask("size", "How many?", Size, default=Size(things=1))
    run(workshop(bare, model=model), until=ended(bare))
    run(agent := workshop(lenient, model=model), until=ended(lenient))
    assert why in reason(bare)
    assert (lenient.status, agent.context.blackboard["size"]) == (Status.SUCCESS, Size(things=1))


def test_an_interruption_cancels_the_call_and_it_is_asked_again_afterwards():
    model, node = ScriptedModel(ask=[1, 2]), Ask("size", "How many?", Size)
    agent = workshop(node, model=model)
    run(agent, until=lambda: model.requests)
    interrupt(agent, 30)
    assert (len(model.requests), agent.context.blackboard) == (1, {})
    assert calls(agent)[0].detail["error"] == "interrupted"
    assert run(agent, until=ended(node))
    assert agent.context.blackboard["size"].things == 2


def test_no_call_starts_beside_a_reflex():
    model, node = ScriptedModel(ask=[1]), Ask("size", "How many?", Size)
    agent = workshop(model=model)
    agent.root.add_child(node)
    interrupt(agent, 30)
    assert not model.requests
    assert run(agent, until=ended(node))


def test_a_choice_inside_a_reflex_takes_its_default_at_once():
    model = ScriptedModel(ask=["nails"])
    agent = Core(
        Bench(),
        tree=Together("root", [Reflex("r", lambda ctx: ctx.tick == 1, evening())]),
        skills=[Make],
        model=model,
    )
    run(agent, 3)
    assert (agent.body.made, model.requests) == (["pillow"], [])


def test_the_tick_goes_on_while_the_model_is_silent():
    agent = workshop(Ask("size", "How many?", Size), model=ScriptedModel(ask=[NEVER]))
    run(agent, 20)
    task = agent.submit("make 1 nail")
    assert run(agent, 5, until=lambda: task.state == "done")


def test_the_model_picks_the_branch_and_the_choice_outlasts_an_interruption():
    model, node = ScriptedModel(ask=["nails", "rest"]), evening()
    agent = workshop(node, model=model)
    run(agent, until=lambda: agent.body.made)
    interrupt(agent)
    assert run(agent, until=ended(node))
    assert (agent.body.made, len(model.requests)) == (["nail"] * 3, 1)
    assert all(label in model.requests[0].prompt for label in ("nails", "rest", "ruin"))
    run(agent, 1)
    assert run(agent, until=ended(node))
    assert agent.body.made[3:] == ["pillow"]


@pytest.mark.parametrize("model", [None, ScriptedModel(ask=[Failure("down")]), ScriptedModel(ask=["dance"])])
def test_a_choice_takes_its_default_with_no_model_or_no_usable_answer(model):
    node = evening()
    agent = workshop(node, model=model)
    assert run(agent, until=ended(node))
    assert (node.status, agent.body.made) == (Status.SUCCESS, ["pillow"])


def test_a_choice_fails_as_its_branch_does():
    node = evening(default="ruin")
    run(workshop(node), until=ended(node))
    assert (node.status, reason(node)) == (Status.FAILURE, "it broke")


def test_a_question_counts_against_the_caps():
    node = Ask("size", "How many?", Size)
    with workshop(node, model=Model("any", "http://127.0.0.1:9/v1", calls_per_hour=0)) as agent:
        assert run(agent, 10_000_000, until=ended(node))
        assert "cap of 0 model calls" in reason(node)


def test_a_wrong_default_or_answer_class_is_refused_when_the_tree_is_made():
    with pytest.raises(SapwoodError, match="nails, rest, ruin"):
        evening(default="fish")
    with pytest.raises(SapwoodError, match="not a pydantic model"):
        Ask("size", "How many?", int)
