"""What each kind of command and context does."""

import pytest

from sapwood.mind import Persona
from sapwood.sim import World
from sapwood.spark import ContextUpdate, Emit, Notify, Option
from sapwood.testing.scripted import ScriptedModel
from tests.spark.stage import BOT, eventually, staged

TOUR = Option(label="Tour", steps=["go to 20 64 0", "go to 20 64 20"])


@pytest.fixture
def stage():
    with staged(World.flat()) as stage:
        yield stage


def steps_done(stage):
    entries = [entry.text for entry in stage.agent.journal if entry.kind == "step"]
    return [text.split(maxsplit=2)[2].removeprefix("to ") for text in entries if text.startswith("done:")]


@pytest.mark.parametrize(("interrupt", "turn"), [("force", 0), ("soft", 1), (False, 2)])
def test_the_interrupt_decides_when_a_command_has_its_turn(stage, interrupt, turn):
    tour = stage.command(TOUR)
    other = stage.command("go to -5 64 0", interrupt=interrupt)
    assert stage.finish(tour).state == stage.finish(other).state == "done"
    assert steps_done(stage).index("-5 64 0") == turn and len(steps_done(stage)) == 3


def test_priority_orders_the_queue(stage):
    stage.command("go to 9 64 0")
    last = stage.command("go to 0 64 9", priority="low")
    stage.command("go to -9 64 0", priority="high")
    stage.finish(last)
    assert steps_done(stage) == ["9 64 0", "-9 64 0", "0 64 9"]


def test_pause_resume_and_stop(stage):
    tour = stage.command(TOUR)
    assert stage.finish(stage.command(intent="pause")).state == "done"
    stage.world.run(stage.agent, seconds=10)
    assert stage.bot.position[0] < 3
    stage.command(intent="resume")
    stage.run(lambda: stage.bot.position[0] > 10)
    stage.command("Stop!")
    assert stage.finish(tour).state == "dropped"


@pytest.mark.parametrize(("interrupt", "done"), [(False, ["-5 64 0"]), ("soft", ["20 64 0", "-5 64 0"])])
def test_a_reroute_replaces_the_command_in_hand(stage, interrupt, done):
    tour = stage.command(TOUR)
    detour = stage.command("go to -5 64 0", intent="reroute", interrupt=interrupt)
    assert (stage.finish(tour).state, stage.finish(detour).state) == ("dropped", "done")
    assert steps_done(stage) == done


def test_a_reroute_that_cannot_be_read_leaves_the_old_route(stage):
    tour = stage.command(TOUR)
    assert "no model" in stage.finish(stage.command("think of something", intent="reroute")).note
    assert stage.finish(tour).state == "done"


def test_a_command_ends_blocked_dropped_or_expired_with_the_reason(stage):
    blocked = stage.finish(stage.command(Option(steps=["get bedrock"], fallback=["get barrier"])))
    assert blocked.state == "blocked" and "barrier" in blocked.note
    assert stage.finish(stage.command()).state == "dropped"
    assert stage.finish(stage.command(TOUR, ttl_ms=1000)).state == "expired"


def test_a_repeated_command_id_runs_once(stage):
    for _ in range(3):
        stage.character.command(BOT, "go to 5 64 0", command_id="same")
    stage.run(lambda: stage.task("same"))
    stage.finish("same")
    stage.character.command(BOT, "go to 5 64 0", command_id="same")
    stage.tell("that is all")
    assert len(stage.agent.tasks) == 1 and stage.states("same") == ["queued", "working", "done"]


SAFE = Option(label="safe", steps=["go to 3 64 0"], risk="low")
BOLD = Option(label="bold", steps=["go to -3 64 0"], risk="high")


@pytest.mark.parametrize(
    ("bravery", "asked", "health", "options", "chosen"),
    [
        (0.5, None, 20, [BOLD, SAFE], "safe"),
        (0.9, None, 20, [SAFE, BOLD], "bold"),
        (0.5, {"bravery": "high"}, 20, [SAFE, BOLD], "bold"),
        (0.9, {"cautiousness": "very-high"}, 20, [BOLD, SAFE], "safe"),
        (0.9, {"bravery": "very-high"}, 7, [BOLD, SAFE], "safe"),
        (0.5, None, 20, [Option(label="vague", steps=["be clever"], risk="low"), BOLD], "bold"),
        (0.1, None, 20, [Option(label="vague", steps=["be clever"], risk="low"), BOLD], "vague"),
        (0.5, None, 7, [SAFE, SAFE.model_copy(update={"label": "rest", "triggers": ["Low health"]})], "rest"),
    ],
)
def test_options_are_chosen_by_risk_persona_and_the_world(bravery, asked, health, options, chosen):
    with staged(World.flat(), persona=Persona(bravery=bravery)) as stage:
        stage.bot.health = health
        assert stage.task(stage.command(*options, persona=asked)).text == chosen


def test_a_proposal_may_be_declined_and_an_action_may_not(stage):
    stage.bot.health = 9
    assert "too risky" in stage.finish(stage.command(BOLD, intent="proposal")).note
    assert stage.finish(stage.command(BOLD)).state == "done"


def test_context_honours_its_strategy_and_audience_and_is_bounded(stage):
    hints = stage.link.liaison.hints.lines
    stage.tell("one", hints=["two"])
    stage.character.bus.send(ContextUpdate(text="not for me", destinations={"include": ["other-bot"]}))
    noted = stage.command(intent="context", contexts=[ContextUpdate(text="three")])
    assert hints() == ["three", "one", "two"] and stage.finish(noted).state == "done"
    stage.tell("four", strategy="replace-self")
    assert hints() == ["four"]
    stage.tell("x" * 9000, ideas=[f"idea {number}" for number in range(500)])
    assert len(hints()) == 32 and max(map(len, hints())) <= 300 and not stage.agent.tasks


def test_alarms_are_merged_and_paced_while_the_reflexes_act_unasked():
    world = World.flat()
    world.time = "night"
    with staged(world, {"diamond_sword": 1}) as stage:
        zombies = [world.summon("zombie", (5 + index, 64, index)) for index in range(3)]
        stage.run(lambda: all(zombie.health <= 0 for zombie in zombies), seconds=55)
        stage.finish(stage.command(intent="context"))
        assert 1 <= len([notify for notify in stage.character.heard(Notify) if notify.kind == "alarm"]) <= 3


def test_status_is_sent_when_it_changes_and_not_otherwise(stage):
    stage.world.run(stage.agent, seconds=60)
    stage.bot.inventory["stick"] += 2
    stage.world.run(stage.agent, seconds=6)
    eventually(lambda: any("2 stick" in update.text for update in stage.character.heard(ContextUpdate)))
    updates = [update for update in stage.character.heard(ContextUpdate) if update.lane == "minecraft:status"]
    assert len(updates) <= 4 and {update.strategy for update in updates} == {"replace-self"}


def test_closing_the_agent_answers_what_is_still_open(stage):
    commands = [stage.command(TOUR), stage.command(TOUR), stage.character.command(BOT, TOUR)]
    eventually(lambda: stage.agent.mind.inbox._waiting)
    stage.agent.close()
    eventually(lambda: all(map(stage.character.outcome, commands)))
    assert [emit.state for emit in stage.character.heard(Emit) if emit.final] == ["dropped"] * 3


def test_the_planner_is_told_what_a_step_is_for():
    model = ScriptedModel("go to 4 64 0")
    with staged(World.flat(), model=model) as stage:
        option = Option(label="Scout the ridge", steps=["be clever"], rationale="Creepers were heard there")
        assert stage.finish(stage.command(option)).state == "done"
    assert "Scout the ridge: Creepers were heard there" in str(model.requests[0])


def test_with_no_model_a_label_stands_in_for_steps_that_cannot_be_read(stage):
    option = Option(label="Go to 6 64 0", steps=["Ponder the way", "Amble with grace", "say here"])
    outcome = stage.finish(stage.command(option))
    assert outcome.state == "done" and "could not read: Ponder the way; Amble with grace" in outcome.note
    assert steps_done(stage) == ["6 64 0", "here"]


def test_a_label_is_not_done_twice_and_does_not_excuse_a_step_that_asks_for_more(stage):
    option = Option(label="Go to 6 64 0", steps=["go to 6 64 0", "Ponder the way"])
    assert stage.finish(stage.command(option)).state == "blocked" and steps_done(stage) == ["6 64 0"]


def test_a_commands_contexts_keep_to_their_own_destinations(stage):
    audiences = {
        "for all": None,
        "excluded": {"exclude": ["minecraft-*"]},
        "others excluded": {"exclude": ["factorio-bot"]},
        "for another": ["factorio-bot"],
    }
    contexts = [ContextUpdate(text=text, destinations=to) for text, to in audiences.items()]
    stage.command(intent="context", contexts=contexts)
    assert stage.link.liaison.hints.lines() == ["others excluded", "for all"]


def test_the_orders_are_listed_where_the_characters_model_reads(stage):
    status = eventually(lambda: stage.latest("minecraft:status"))
    stage.finish(stage.command("say hello"))
    assert "get [COUNT] ITEM" in status.text and "get [COUNT] ITEM" in stage.notified("ping").note


def test_the_panel_has_a_context_from_the_start_and_the_last_one_says_that_the_bot_has_gone(stage):
    assert "idle" in eventually(lambda: stage.latest("minecraft:panel")).text
    stage.command(TOUR)
    stage.world.run(stage.agent, seconds=6)
    stage.agent.close()
    eventually(lambda: "has shut down, and" in stage.latest("minecraft:status").text)
    *_, panel, status = stage.character.heard(ContextUpdate)
    assert (panel.text, status.strategy) == (status.text, "replace-self")
    assert '"Tour" ended dropped' in stage.character.heard(Notify)[-1].headline


def test_a_soft_command_keeps_its_turn_while_a_forced_one_comes_and_goes(stage):
    long = stage.command(Option(steps=["go to 9 64 0", "go to 9 64 9", "go to 0 64 9"]), interrupt="soft")
    stage.command("go to 5 64 5", interrupt="soft")
    stage.command(Option(steps=["go to -3 64 0", "go to -3 64 3"]), interrupt="force")
    stage.finish(long)
    assert steps_done(stage) == ["-3 64 0", "-3 64 3", "9 64 0", "5 64 5", "9 64 9", "0 64 9"]
