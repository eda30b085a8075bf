import msgspec
import pytest

from sapwood.behaviours.conscious import Step
from sapwood.mind.tasks import Interrupt, Task
from sapwood.trees import to_text
from tests.behaviours.conscious.orchard import Orchard, Pick


@pytest.fixture
def game():
    return Orchard()


def test_a_chain_of_orders_is_one_task_with_one_report_and_a_trail_of_causes(game):
    game.hear("@bot, get 2 apples then give me 2 apples please", sender="ALEX", ticks=10)
    assert game.states == ["done"] and game.given == {"ALEX": 2}
    assert game.sent == [("OK: get 2 apple, then give you 2 apple.", None), ("Done: gave you 2 apple.", None)]
    assert game.root.tip().name == "idle"
    entries = {entry.id: entry for entry in game.journal}
    step = next(entry for entry in game.journal if entry.kind == "step")
    assert entries[entries[step.cause].cause].kind == "chat"


def test_a_reflex_interrupts_a_step_which_goes_on_from_its_notes(game):
    game.hear("get 5 apples then give me 4 apples", ticks=8)
    assert game.given["Alex"] == 2
    assert "✓ get 5 apple" in to_text(game.root) and "● give me 4 apple" in to_text(game.root)
    game.wasps = True
    game.run(5)
    assert game.given["Alex"] == 2
    game.wasps = False
    game.run(20)
    assert (game.given["Alex"], game.held["apple"], game.states) == (4, 1, ["done"])


@pytest.mark.parametrize("ticks", range(1, 10))
def test_a_task_saved_at_any_moment_is_finished_by_the_next_run_with_nothing_done_twice(game, ticks):
    game.hear("get 5 apples then give me 4 apples", ticks=ticks)
    again = Orchard()
    again.held, again.given = game.held, game.given
    again.conscious.restore(msgspec.json.decode(msgspec.json.encode(game.tasks.open), type=list[Task]))
    again.run(20)
    assert (again.given["Alex"], again.held["apple"], again.states) == (4, 1, ["done"])


def test_a_saved_task_whose_skill_is_gone_is_blocked(game):
    game.conscious.restore([Task("juggle", "Alex", steps=[{"do": "juggle"}])])
    game.run(2)
    assert game.states == ["blocked"] and "no longer have the skill" in game.chat


@pytest.mark.parametrize(
    ("order", "tries", "report"),
    [
        ("give me apple then get apple", 3, "I couldn't give you 1 apple: I have no apple."),
        ("get durian", 0, "I couldn't get 1 durian: none grows here."),
        ("goto 13 13", 0, "I couldn't goto 13 13: I tried, but it had no effect."),
    ],
)
def test_a_step_that_fails_for_good_blocks_its_task_with_the_reason(game, order, tries, report):
    game.hear(order, ticks=60)
    assert game.states == ["blocked"] and game.chat.endswith(report)
    assert game.tries == tries and not +game.held


def test_a_bug_in_a_skill_blocks_only_its_own_task():
    game = Orchard(strict=False)

    @game.conscious.repertoire.add
    class Trip(Step):
        """Fall over."""

        def run(self, ctx, job):
            yield 1 / 0

    game.hear("trip")
    game.hear("get apple", ticks=5)
    assert game.states == ["blocked", "done"] and "ZeroDivisionError" in game.tasks[0].reason


def test_a_task_keeps_its_turn_while_its_plan_is_revised(game):
    game.conscious.rescuers.append(lambda task, reason: not game.conscious.assign(task, []))
    game.hear("goto 1 1 then get durian")
    game.hear("give me apple", ticks=50)
    assert game.states == ["working", "queued"]
    game.conscious.assign(game.tasks[0], [Pick(fruit="apple")])
    game.run(10)
    assert game.states == ["done", "done"]


def test_prose_is_read_as_orders_where_it_parses_and_planned_where_it_does_not(game):
    asked = []
    game.conscious.planner = lambda task: not asked.append((task.request, game.spot))
    task = game.tasks.add(Task("an errand", "Alex"))
    game.conscious.pursue(task, ["Go to 1 1.", "find something tasty", "give me apple"])
    game.run(10)
    assert asked == [("find something tasty", (1, 1))]
    game.conscious.assign(task, [Pick(fruit="apple")])
    game.run(10)
    assert game.states == ["done"] and game.given["Alex"] == 1


def test_orders_queue_unless_they_say_now(game):
    game.hear("get 20 apples")
    game.hear("goto 1 1")
    game.hear("goto 2 2 now!", ticks=3)
    assert game.states == ["working", "queued", "done"] and "Queued: goto 1 1" in game.chat
    game.run(30)
    assert game.states == ["done"] * 3 and game.spot == (1, 1)


def test_a_soft_task_runs_between_two_steps(game):
    game.hear("get 5 apples then give me 5 apples")
    soft = Task("walk", "Alex", interrupt=Interrupt.SOFT)
    game.conscious.pursue(game.tasks.add(soft), ["goto 1 1"])
    while soft.open:
        game.run(1)
    assert game.held["apple"] == 5 and game.tries == 0
    game.run(10)
    assert game.given["Alex"] == 5


def test_an_endless_step_gives_way_to_the_next_request(game):
    game.hear("follow me", ticks=50)
    assert game.states == ["working"]
    game.hear("get apple", ticks=5)
    assert game.states == ["done", "done"] and "Queued" not in game.chat


@pytest.mark.parametrize("text", ["stop", "Bot STOP!!", "stop bot", "stop what you are doing", "cancel that"])
def test_stop_drops_everything_even_during_a_reflex(game, text):
    game.hear("get 20 apples")
    game.hear("follow me")
    game.wasps = True
    game.run(1)
    game.hear(text)
    assert game.states == ["dropped", "dropped"] and game.chat.endswith("Stopped.")
    assert game.tasks[0].reason == "Alex said stop"


@pytest.mark.parametrize("text", ["stop then goto 1 1", "stop, goto 1 1", "stop picking, and goto 1 1"])
def test_an_order_can_follow_a_stop(game, text):
    game.hear("get 20 apples")
    game.hear(text, ticks=3)
    assert game.states == ["dropped", "done"]


def test_pause_holds_the_work_and_resume_goes_on(game):
    game.hear("get 9 apples", ticks=4)
    game.hear("status")
    assert game.chat.endswith("Working on get 9 apple: 3/9.")
    game.hear("pause", ticks=20)
    game.hear("goto 1 1", ticks=5)
    assert game.held["apple"] == 4 and game.states == ["queued", "done"]
    game.hear("resume", ticks=20)
    assert game.states == ["done", "done"]


@pytest.mark.parametrize(("owners", "sender"), [(["Alex"], "Mallory"), (["Alex"], "Alex2"), ([], "Alex")])
def test_only_owners_are_obeyed(owners, sender):
    game = Orchard(owners)
    game.hear("get apple", sender, ticks=5)
    assert not game.tasks and "orders" in game.chat


def test_whatever_is_not_an_owners_order_goes_to_the_model(game):
    lines = []
    game.conscious.fallback = lambda line: not lines.append(line.text)
    for text, sender in [("get lost", "Alex"), ("stop at the gate", "Alex"), ("get apple", "Mallory")]:
        game.hear(text, sender)
    assert len(lines) == 3 and not game.tasks and not game.sent


def test_with_no_model_it_says_so_but_not_for_ever(game):
    for _ in range(20):
        game.hear("could you bake a pie?", ticks=40)
    assert game.chat.count("I have no model") == 5 and "get [COUNT] FRUIT" not in game.chat
    game.hear("get plums", whisper=True)
    assert game.sent[-1] == ("Red plum or green plum?", "Alex")
    game.hear("help give")
    assert game.chat.endswith("give me [COUNT] FRUIT: Hand fruit over.")


def test_a_whispered_order_is_answered_and_reported_by_whisper(game):
    game.hear("get apple", whisper=True, ticks=5)
    assert [to for _, to in game.sent] == ["Alex", "Alex"]


def test_a_step_that_speaks_for_itself_is_not_announced(game):
    game.hear("say Hello!", ticks=5)
    assert game.states == ["done"] and game.chat == "Hello!"


def test_a_skill_that_never_waits_needs_no_yield(game):
    class Shrug(Step):
        """Shrug."""

        def run(self, ctx, job):
            job.result = "shrugged"

    game.conscious.repertoire.add(Shrug)
    game.hear("shrug then follow me", ticks=3)
    game.hear("status", ticks=3)
    assert game.tasks[0].results == ["shrugged"]
    assert "Working on follow you" in game.chat
