from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.mind.journal import Journal
from sapwood.mind.tasks import MOST_OPEN, MOST_REMEMBERED, Interrupt, State, Task, Tasks, Urgency


@pytest.fixture
def tasks():
    return Tasks(Journal())


def add(tasks, text, steps=1, **options):
    return tasks.add(Task(text, "Alex", steps=[{"do": text}] * steps, **options))


def work_through(tasks):
    """Finish one step after another, and return whose they were."""
    order = ""
    while task := tasks.primary:
        order += task.text
        tasks.finish_step(task)
    return order


def test_priority_orders_the_queue_but_does_not_interrupt(tasks):
    add(tasks, "a", 2, priority=Urgency.LOW)
    add(tasks, "b")
    add(tasks, "c", priority=Urgency.CRITICAL)
    add(tasks, "d")
    assert work_through(tasks) == "aacbd"


def test_force_takes_over_at_once_and_the_interrupted_task_resumes_before_the_queue(tasks):
    first = add(tasks, "a", 2)
    add(tasks, "b")
    add(tasks, "f", 2, interrupt=Interrupt.FORCE, priority=Urgency.LOW)
    assert (first.state, first.reason) == ("queued", "waiting for: f")
    assert work_through(tasks) == "ffaab"


def test_soft_tasks_wait_for_the_end_of_the_step_and_do_not_split_each_other(tasks):
    add(tasks, "a", 3)
    add(tasks, "s", 2, interrupt=Interrupt.SOFT)
    add(tasks, "t", 2, interrupt=Interrupt.SOFT)
    assert work_through(tasks) == "assttaa"


def test_a_lesser_soft_task_does_not_split_a_forced_one(tasks):
    add(tasks, "f", 2, interrupt=Interrupt.FORCE, priority=Urgency.CRITICAL)
    add(tasks, "s", interrupt=Interrupt.SOFT)
    assert work_through(tasks) == "ffs"


def test_a_task_interrupts_only_once_it_has_a_plan(tasks):
    first = add(tasks, "a")
    forced = add(tasks, "f", 0, interrupt=Interrupt.FORCE)
    assert tasks.primary is first
    tasks.plan(forced, [{"do": "f"}])
    assert tasks.primary is forced


def test_a_goal_runs_only_while_nobody_has_asked_for_anything(tasks):
    goal = add(tasks, "g", priority=Urgency.GOAL)
    asked = add(tasks, "a", priority=Urgency.LOW)
    assert tasks.primary is asked
    tasks.pause()
    add(tasks, "h", priority=Urgency.GOAL)
    assert tasks.primary is None and goal.reason == "paused"
    tasks.resume()
    assert work_through(tasks) == "agh"


def test_mental_tasks_work_beside_the_primary(tasks):
    digging = add(tasks, "dig")
    answering = add(tasks, "answer", 0, physical=False)
    assert (tasks.primary, answering in tasks.open, answering.state) == (digging, True, "working")


def test_a_task_expires_when_its_time_is_up(tasks):
    hurried, patient = add(tasks, "a", ttl=10), add(tasks, "b")
    for tasks.journal.tick, state in [(9, "working"), (10, "expired")]:
        tasks.expire()
        assert hurried.state == state
    assert tasks.primary is patient


def test_open_tasks_and_history_are_bounded(tasks):
    for _ in range(MOST_OPEN + MOST_REMEMBERED + 50):
        last = add(tasks, "a")
    assert (last.state, len(tasks.open), len(tasks)) == ("dropped", MOST_OPEN, MOST_OPEN + MOST_REMEMBERED)
    assert tasks[0] is tasks.primary and tasks[-1] is last


ADDITIONS = st.tuples(st.integers(0, 3), st.sampled_from(Urgency), st.sampled_from(Interrupt))
EVENTS = st.sampled_from(["step", "step", "plan", "block", "pause", "resume", "stop"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(ADDITIONS | EVENTS, max_size=30))
def test_whatever_happens_one_task_works_and_each_ends_once_with_a_reason(events):
    tasks, endings = Tasks(Journal()), Counter()
    tasks.listeners.append(lambda task: task.open or endings.update([task.id]))
    for event in [*events, "resume", "plan"]:
        match event:
            case (steps, priority, interrupt):
                add(tasks, "t", steps, priority=priority, interrupt=interrupt)
            case "step" if tasks.primary and tasks.primary.planned:
                tasks.finish_step(tasks.primary)
            case "block" if tasks.primary:
                tasks.end(tasks.primary, State.BLOCKED, "no way")
            case "plan":
                for task in [task for task in tasks.open if not task.planned]:
                    tasks.plan(task, [{}])
            case "pause" | "resume":
                getattr(tasks, event)()
            case "stop":
                tasks.drop_all("stop")
        assert [task for task in tasks if task.state == "working"] == [tasks.primary] * bool(tasks.primary)
    work_through(tasks)
    assert all(endings[task.id] == 1 and task.reason for task in tasks)
