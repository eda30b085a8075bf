import json
import tempfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood import SapwoodError
from sapwood.behaviours.conscious import Do, Step, Unclear
from sapwood.trees import Failed, Status, Steps, reason, to_text
from tests.behaviours.conscious.workshop import Assemble, Bench, Botch, Make, interrupt, run, workshop


def assembly(parts, style=0):
    return Assemble(parts=json.dumps([part.dump() for part in parts]), style=style)


def meant(skill):
    if isinstance(skill, Make):
        return [skill.thing] * skill.count
    parts = [
        Make(**data) if data.pop("do") == "make" else Assemble(**data) for data in json.loads(skill.parts)
    ]
    return [thing for part in parts for thing in meant(part)]


nested_skills = st.recursive(
    st.builds(Make, thing=st.sampled_from(["nail", "hinge"]), count=st.integers(1, 3)),
    lambda parts: st.builds(
        assembly, st.lists(parts, min_size=1, max_size=3), st.integers(0, Assemble.STYLES - 1)
    ),
    max_leaves=8,
)
mishaps = st.lists(
    st.tuples(st.integers(1, 4), st.sampled_from(["reflex", "pause", "restart", "order"])), max_size=10
)


@settings(max_examples=150)
@given(st.lists(nested_skills, min_size=1, max_size=3), mishaps, st.booleans())
def test_nested_skills_each_do_their_work_exactly_once_whatever_interrupts_them(skills, mishaps, as_a_task):
    bench = Bench()

    def start():
        return workshop(*[Do(skills, "work")] * (not as_a_task), bench=bench, memory=f"{folder}/smith.db")

    def is_over():
        return not agent.busy if as_a_task else agent.reflexes["work"].status is Status.SUCCESS

    with tempfile.TemporaryDirectory() as folder:
        agent = start()
        if as_a_task:
            agent.submit(skills, quiet=True)
        for ticks, mishap in mishaps:
            if run(agent, ticks, is_over):
                break
            if mishap == "reflex":
                interrupt(agent)
            elif mishap == "pause":
                agent.order("pause")
                run(agent, 3)
                agent.order("resume")
            elif mishap == "order":
                agent.order("make 1 key now")
            else:
                agent.close()
                agent = start()
        else:
            assert run(agent, until=is_over)
        agent.close()
    assert [thing for thing in bench.made if thing != "key"] == [t for skill in skills for t in meant(skill)]


@pytest.mark.parametrize(
    "what",
    [
        [Make(thing="nail", count=2), Make(thing="hinge")],
        "make 2 nail then make hinge",
        lambda ctx: "make 2 nail then make hinge",
        lambda ctx: [Make(thing="nail", count=2), Make(thing="hinge")],
    ],
)
def test_it_runs_skills_an_order_or_what_a_function_makes(what):
    node = Do(what)
    agent = workshop(node)
    assert run(agent, until=lambda: node.status is Status.SUCCESS)
    assert agent.body.made == ["nail", "nail", "hinge"]


def test_a_plan_compiles_to_the_same_node():
    agent = workshop()
    agent.submit("make 2 nail then make hinge")
    run(agent, 1)
    assert [type(node) for node in agent.reflexes["conscious"].children[0].children] == [Do, Do]


def test_a_function_is_not_asked_again_after_an_interruption_or_a_restart(tmp_path):
    bench, counts = Bench(), iter([6, 1, 1])

    def start():
        node = Do(lambda ctx: Make(thing="nail", count=next(counts)), "nails")
        return workshop(node, bench=bench, memory=tmp_path / "smith.db")

    agent = start()
    run(agent, 2)
    interrupt(agent)
    run(agent, 2)
    agent.close()
    with start() as agent:
        assert run(agent, until=lambda: agent.reflexes["nails"].status is Status.SUCCESS)
    assert bench.made == ["nail"] * 6


def test_two_nodes_with_the_same_skill_each_do_it():
    twice = Steps("twice", [Do("make 3 nail"), Do("make 3 nail")])
    agent = workshop(twice)
    run(agent, 5)
    interrupt(agent)
    assert run(agent, until=lambda: twice.status is Status.SUCCESS)
    assert agent.body.made == ["nail"] * 6


@pytest.mark.parametrize(("for_good", "tries"), [(True, 1), (False, 3)])
def test_a_skill_gets_its_attempts_and_then_fails_with_its_reason(for_good, tries):
    node = Do(Botch(for_good=for_good))
    agent = workshop(node)
    assert run(agent, until=lambda: node.status is Status.FAILURE)
    assert (agent.body.made, reason(node)) == (["a mess"] * tries, "it broke")


def test_what_is_impossible_for_a_called_skill_is_not_tried_again_by_its_caller():
    agent = workshop()
    task = agent.submit([assembly([Make(thing="nail"), Botch()])])
    assert run(agent, until=lambda: not task.open)
    assert (task.state, task.reason, agent.body.made) == ("blocked", "it broke", ["nail", "a mess"])


def test_a_caller_that_tries_again_repeats_only_the_call_that_failed():
    agent = workshop()
    task = agent.submit([assembly([Make(thing="nail"), Botch(for_good=False)])])
    assert run(agent, until=lambda: not task.open)
    assert agent.body.made == ["nail"] + ["a mess"] * 9


def test_a_failure_that_the_caller_has_dealt_with_is_not_repeated_after_an_interruption():
    class MakeDo(Step):
        """Try one way, and then another."""

        def run(self, ctx, job):
            with suppress(Failed):
                yield from ctx.do(Botch())
            yield from ctx.do(Make(thing="nail", count=4))

    agent = workshop()
    task = agent.submit(MakeDo())
    run(agent, 4)
    interrupt(agent)
    assert run(agent, until=lambda: not task.open)
    assert agent.body.made == ["a mess"] + ["nail"] * 4


def test_an_endless_skill_that_calls_others_keeps_no_growing_record():
    class Forever(Step):
        """Make nails."""

        endless = True

        def run(self, ctx, job):
            while True:
                yield from ctx.do(Make(thing="nail"))

    agent = workshop()
    task = agent.submit(Forever())
    run(agent, 200)
    assert len(agent.body.made) == 199
    assert len(task.calls) == 1


def test_called_skills_show_as_child_nodes_and_in_the_status():
    agent = workshop()
    task = agent.submit([assembly([Make(thing="nail"), Make(thing="hinge", count=9)])])
    run(agent, 6)
    assert agent.root.tip().name == "make 9 hinge"
    assert "make 1 nail" in to_text(agent.root)
    assert "4/9" in to_text(agent.root)
    assert task.progress.note == "make 9 hinge, 4/9"


def test_progress_never_goes_back():
    class Waver(Step):
        """Lose count."""

        def run(self, ctx, job):
            for done, total in (2, 10), (1, 10), (3, 100), (0, 0), (6, 10):
                job.progress(done, total)
                yield

    agent, seen = workshop(), []
    task = agent.submit(Waver())
    run(agent, 5, until=lambda: seen.append(task.progress.done))
    assert seen == [2, 2, 2, 2, 6]


def test_a_bad_argument_from_a_function_fails_the_node_with_the_cause():
    node = Do(lambda ctx: Make(thing="nail", count=0))
    agent = workshop(node)
    run(agent, 1)
    assert node.status is Status.FAILURE
    assert "count" in reason(node)


def test_what_is_no_skill_or_order_is_refused_with_the_fix():
    with pytest.raises(SapwoodError, match=r"make one, as in Make\(\.\.\.\)"):
        Do(Make)
    with pytest.raises(Unclear, match="no order that begins"):
        run(workshop(Do("juggle a nail")), 1)


def test_a_forgotten_yield_from_is_an_error():
    class Careless(Step):
        """Forget."""

        def run(self, ctx, job):
            ctx.do(Make(thing="nail"))
            yield

    with pytest.raises(TypeError, match="yield from"):
        run(workshop(Do(Careless())), 1)


def test_submit_returns_the_task_which_ends_with_the_outcome():
    agent = workshop()
    made, vague = agent.submit("make 2 nail"), agent.submit("something nice")
    assert agent.busy
    assert agent.tasks == [made, vague]
    assert run(agent, until=lambda: not agent.busy)
    assert (made.state, vague.state) == ("done", "blocked")
    assert "no model" in vague.reason
    long, stop = agent.submit("make 99 nail"), agent.submit("stop")
    run(agent, 2)
    assert (long.state, stop.state) == ("dropped", "done")


@pytest.mark.parametrize("what", ["", "x" * 1001, [], [Make], ["make 1 nail"]])
def test_submit_refuses_what_is_no_request(what):
    with pytest.raises(SapwoodError):
        workshop().submit(what)


def test_a_skill_that_was_only_submitted_cannot_be_ordered_in_chat():
    class Secret(Step):
        """Do it."""

        def run(self, ctx, job):
            ctx.start("secret")

    agent = workshop()
    agent.submit(Secret())
    run(agent, 3)
    agent.order("secret")
    run(agent, 3)
    assert agent.body.made == ["secret"]


def test_a_failure_that_the_postcondition_overrules_is_in_the_journal():
    class Slapdash(Step):
        def run(self, ctx, job):
            job.notes["begun"] = True
            raise Failed("the glue ran out")

        def done(self, ctx, job):
            return "begun" in job.notes

    agent = workshop(Do(Slapdash(), "work"))
    run(agent, 1)

    assert agent.reflexes["work"].status is Status.SUCCESS
    assert any("the glue ran out" in entry.text for entry in agent.journal)
