import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from sapwood import Agent
from sapwood.cli.demo import glade
from sapwood.debug import Dashboard, Recorder, Recording, replay
from sapwood.pace import Pace
from sapwood.sim import World
from sapwood.testing import ScriptedModel
from sapwood.trees import Condition, Priority, Routine, Steps, Wait
from tests.debug.browsing import PHONE, WORST_CONTRAST, chromium, held, playing, visitor
from tests.llm.endpoint import HANG, Endpoint
from tests.spark.stage import staged

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="document.title=1"><b id="injected">hi</b>'
RED_BESIDE_THE_BOT = (
    "(map) => map.getContext('2d').getImageData(map.width / 2 + 30, map.height / 2 + 30, 1, 1).data[0]"
)
CLEARING = "clear 3 64 3 to 14 66 14"
ODDMENTS = [
    f"{colour}_{what}"
    for colour in ("red", "blue", "lime", "cyan", "pink", "gray")
    for what in ("wool", "dye", "carpet")
]


@pytest.fixture(scope="module")
def browser():
    with chromium() as made:
        yield made


@pytest.fixture
def visit(browser):
    with visitor(browser) as made:
        yield made


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """A model call, a meal, a fight, a death and a failure, buried under a long job. It is still playing."""
    world, path = World.flat(), tmp_path_factory.mktemp("day") / "day.rec"
    kit = {"iron_sword": 1, "diamond_shovel": 1, "bread": 1} | dict.fromkeys(ODDMENTS, 1)
    bot, alex = world.join("Bot", (0, 64, 0), kit), world.join("Alex", (-3, 64, -2), creative=True)
    world.fill((3, 64, 3), (14, 66, 14), "dirt")
    agent = Agent(bot, owners=["Alex"], model=ScriptedModel({"steps": [], "say": MARKUP}))
    recorder, pace = Recorder(agent, path), Pace()
    dashboard, reflexes = Dashboard(agent, pace=pace), {}
    agent.after_tick.append(lambda: reflexes.update({agent.context.tick: agent.reflex}))

    def then(seconds):
        world.run(agent, seconds=seconds)

    for number in range(40):
        agent.mind.places.mark(f"spot {number}", (number, 64, 0))
    alex.say(f"{MARKUP} \ud83d")
    then(3)
    world.summon("zombie", at=(-6, 64, 0))
    then(12)
    bot.food = 9
    then(4)
    bot.health = 2
    x, y, z = bot.position
    bot.position = x, y + 12, z
    then(3)
    agent.order("stop")
    then(3)
    for item, count in kit.items():
        bot.give(item, count)
    agent.order("get 1 bedrock")
    then(3)
    alex.say(CLEARING)
    then(1)
    assert world.run(agent, seconds=900, until=lambda: not agent.busy)
    recorder.close()
    recording = Recording(path)
    assert sum(entry.kind == "action" for entry in recording.entries) > 500

    def when(text):
        return next(entry.tick for entry in recording.entries if entry.text == text)

    pace.pause()
    agent.after_tick.append(pace.wait)
    with agent, Dashboard(recording) as replayed, playing(world, agent, pace=pace):
        yield SimpleNamespace(
            live=dashboard.url,
            replay=replayed.url,
            end=f"{replayed.url}&tick={recording.last}",
            recording=recording,
            reflexes=reflexes,
            when=when,
        )


@pytest.fixture(params=["live", "end"])
def evening(request, day, visit):
    """The page as the day ends, live and in replay."""
    return visit(getattr(day, request.param))


def bot_in_a_glade(**options):
    world = glade()
    return world, Agent(world.players["Bot"], owners=["Alex"], **options)


def ambush(world, agent, tick):
    agent.after_sensing.append(lambda: agent.context.tick == tick and world.summon("zombie", at=(0, 64, -6)))


def started(agent, reflex):
    return next(entry.tick for entry in list(agent.journal) if entry.text == f"{reflex} took the body")


class TestHistory:
    def test_each_filter_finds_what_a_long_job_has_buried(self, evening):
        evening.press("chat", "#filters")
        expect(evening.line(f"Alex: {CLEARING}")).to_be_visible()
        evening.reload()
        expect(evening.line(f"Alex: {CLEARING}")).to_be_visible()
        expect(evening.line("Alex: get 1 bedrock")).to_be_visible()
        assert evening["#timeline .tag.say"].count() >= 3
        evening.press("model", "#filters")
        expect(evening.line("tokens").first).to_be_visible()
        evening.press("percepts", "#filters")
        expect(evening.line("died")).to_be_visible()
        evening.press("all", "#filters")
        evening.get_by_label("Search the timeline").fill("ZOMBIE")
        expect(evening.line("attack zombie").first).to_be_visible()

    def test_runs_of_actions_are_folded_and_older_lines_come_in_pages(self, evening):
        lines = evening["#timeline .line"]
        expect(evening.line(f"Alex: {CLEARING}")).to_be_visible()
        assert evening.line("dig dirt at").count() < 10
        evening["#timeline .run"].filter(has_text="dig").first.click()
        expect(evening.line("dig dirt at").first).to_be_visible()
        evening.press("actions", "#filters")
        expect(lines).to_have_count(100)
        evening.press("Show older lines")
        expect(lines).to_have_count(200)

    def test_every_place_is_listed(self, evening):
        expect(evening["#mind"]).to_contain_text("spot 39")


class TestWhy:
    def test_a_reflex_gives_its_reason_and_a_death_its_cause(self, evening):
        evening.press("reflexes", "#filters")
        evening.line("eat took the body").click()
        expect(evening["#why li"]).to_have_text([re.compile("eat took the bodyfood is 9 of 20")])
        evening.press("trouble", "#filters")
        evening.line("fight took the body").click()
        expect(evening["#why li"].first).to_contain_text(re.compile("perceptzombie"))
        evening.line("died").click()
        expect(evening["#why li"]).to_have_text(
            [re.compile("hurt by fall"), re.compile("killed by fall at .* 64")]
        )

    def test_markup_and_half_a_surrogate_pair_are_shown_as_text(self, evening):
        evening.press("chat", "#filters")
        expect(evening.line(f"Alex: {MARKUP} ?")).to_be_visible()
        evening.press("model", "#filters")
        evening.line("<img").click()
        expect(evening["#why pre"].last).to_contain_text("<img src=x")
        evening.press("Enlarge the prompt")
        expect(evening["dialog"]).to_contain_text("<img src=x")
        assert evening["dialog pre"].bounding_box()["height"] > 500
        assert evening["img, #injected"].count() == 0
        assert evening.title() == "Sapwood"

    def test_a_repaired_call_and_a_cancelled_one_show_each_request(self, visit):
        with Endpoint("not a plan", {"steps": [], "say": "Fixed."}, "nor this", HANG) as endpoint:
            world, agent = bot_in_a_glade(model=endpoint.model())
            agent.order("what would a poet do here?")
            world.run(agent, ticks=2)
            assert world.run(agent, seconds=100, until=lambda: not agent.busy)
            agent.order("and a painter?")
            assert world.run(agent, seconds=100, until=lambda: len(endpoint.requests) == 4)
            agent.order("stop")
            world.run(agent, ticks=5)
            with held(world, agent) as url:
                tab = visit(f"{url}&filter=model")
                for subject, answers in (
                    ("poet", ("not a plan", "Fixed.")),
                    ("painter", ("nor this", "no answer")),
                ):
                    tab.line(subject).filter(has_text="2 requests").click()
                    for number, answer in enumerate(answers, 1):
                        expect(tab["#why details"].filter(has_text=f"request {number}")).to_contain_text(
                            answer
                        )


class TestTheClock:
    def test_it_stops_in_a_fight_steps_and_runs_on_whatever_the_tasks_do(self, visit):
        world, agent = bot_in_a_glade()
        agent.order("get 1 wooden pickaxe")
        world.summon("zombie", at=(0, 64, -5)).health = 500
        with held(world, agent, speed=1) as url:
            tab = visit(url)
            tab.press("Run clock")
            expect(tab["#badges"]).to_contain_text("reflex: fight")
            tab.press("Stop clock")
            expect(tab["#halt"]).to_have_text("The clock is stopped.")
            tick = tab.tick
            tab.frames(3)
            assert agent.context.tick == tab.tick == tick
            expect(tab.node("conscious")).to_contain_text("inhibited by fight")

            tab.press("Pause tasks")
            for _ in range(3):
                tab.press("Step")
            tab.press("Resume tasks")
            tab.expect_tick(tick + 3)
            tab.frames(2)
            assert agent.context.tick == tick + 3
            expect(tab["#halt"]).to_have_text("The clock is stopped.")
            tab.press("Run clock")
            expect(tab["#halt"]).to_be_empty()
            expect(tab.button("Pause tasks")).to_be_visible()

    def test_every_tab_shows_the_true_speed(self, visit):
        with held(*bot_in_a_glade(), speed=1.5) as url:
            first, second = visit(url), visit(url)
            expect(first.get_by_label("Speed")).to_have_value("1.5")
            first.get_by_label("Speed").select_option("4")
            expect(second.get_by_label("Speed")).to_have_value("4")


class TestReplay:
    def test_dragging_the_scrubber_across_a_fight_only_goes_forward(self, day, visit):
        tab = visit(day.replay)
        scrubber, ticks = tab.get_by_label("Tick"), []
        box = scrubber.bounding_box()
        tab.mouse.move(box["x"] + 2, box["y"] + 8)
        tab.mouse.down()
        for across in range(8, 100, 6):
            tab.mouse.move(box["x"] + across, box["y"] + 8)
            tab.expect_tick(scrubber.input_value())
            ticks.append(tab.tick)
            assert scrubber.bounding_box() == box
        assert ticks == sorted(set(ticks))
        assert {"fight", None} <= {day.reflexes[tick] for tick in ticks}

    def test_badges_and_tasks_are_those_of_the_very_tick(self, day, visit):
        tab, fight, order = visit(day.replay), day.when("fight took the body"), day.when(f"Alex: {CLEARING}")
        expect(tab["#orders"]).to_be_hidden()
        for tick, panel, text in (fight, "#badges", "reflex: fight"), (order, "main", "14 66 14"):
            tab.scrub(tick)
            assert text in tab[panel].inner_text()
            tab.press("Back")
            tab.expect_tick(tick - 1)
            assert text not in tab[panel].inner_text()

    def test_a_line_or_a_mark_goes_to_its_tick_which_the_address_keeps(self, day, visit):
        tab = visit(day.end)
        tab.line(f"Alex: {CLEARING}").click()
        tab.expect_tick(day.when(f"Alex: {CLEARING}"))
        assert tab[".pin.failure"].count() >= 1
        tab[".pin.fight"].click()
        tab.expect_tick(day.when("fight took the body"))
        tab[".pin.death"].click()
        expect(tab["#why"]).to_contain_text("killed by fall")
        tab.expect_tick(day.when("died"))
        assert visit(tab.url).tick == day.when("died")

    def test_a_cut_recording_says_so(self, day, visit, tmp_path):
        whole = day.recording.path.read_bytes()
        (tmp_path / "cut.rec").write_bytes(whole[: len(whole) // 2])
        with Dashboard(cut := Recording(tmp_path / "cut.rec")) as dashboard:
            expect(visit(dashboard.url).get_by_role("alert")).to_contain_text(
                f"nothing after tick {cut.last}"
            )


class TestUse:
    def test_a_click_on_a_busy_timeline_lands_where_it_was_aimed_and_enter_keeps_the_focus(self, visit):
        world, agent = bot_in_a_glade()
        agent.after_sensing.append(lambda: agent.journal.note("mind", f"thought {agent.context.tick}."))
        with held(world, agent, speed=1) as url:
            tab = visit(url)
            tab.press("Run clock")
            expect(tab["#timeline .line"].nth(8)).to_be_attached()
            box = tab[
                "#timeline"
            ].bounding_box()  # hover() would scroll to a moving line, which holds the list
            tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + 50)
            expect(tab["#newer"]).to_be_visible()
            aimed = tab["#timeline .line:hover .text"].inner_text()
            tab.frames(2)
            tab.mouse.down()
            tab.mouse.up()
            expect(tab["#why"]).to_contain_text(aimed)
            tab.mouse.move(0, 0)
            expect(tab["#newer"]).to_be_hidden()

            for target in tab.line(aimed), tab.button("Fold mental"), tab.button("chat", "#filters"):
                element = target.element_handle()
                element.press("Enter")
                tab.frames(2)
                assert element.evaluate("(each) => each === document.activeElement")

    def test_on_a_small_laptop_all_of_the_body_is_in_sight_and_all_text_is_legible(self, evening):
        expect(evening[".chip"].nth(len(ODDMENTS))).to_be_visible()
        for part in evening["#map"], evening["#legend"], evening[".chip"].last:
            expect(part).to_be_in_viewport(ratio=0.99)
        expect(evening["#legend"]).to_contain_text("hostile")
        evening.line(f"Alex: {CLEARING}").click()
        evening.press("body", "#tree")
        for scheme in "light", "dark":
            evening.emulate_media(color_scheme=scheme)
            ratio, text = evening.evaluate(WORST_CONTRAST)
            assert ratio >= 4.5, text

    def test_on_a_phone_progress_is_beside_the_map_and_a_swipe_folds_nothing(self, day, visit):
        tab = visit(f"{day.replay}&tick={day.when(f'Alex: {CLEARING}') + 400}", PHONE)
        for part in tab["#map"], tab["#doing .meter"]:
            expect(part).to_be_in_viewport(ratio=0.99)
        assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

        fold = tab.button("Fold body")
        fold.scroll_into_view_if_needed()
        box, touch = fold.bounding_box(), tab.context.new_cdp_session(tab.page)
        for kind, down in ("touchStart", 0), ("touchMove", 40), ("touchMove", 80), ("touchEnd", None):
            points = [] if down is None else [{"x": box["x"] + 8, "y": box["y"] + 8 + down}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.button("Fold mental").tap()
        expect(tab.button("Unfold mental")).to_be_attached()
        expect(fold).to_be_attached()

    def test_a_finished_task_stays_finished_after_a_reflex(self, visit):
        world, agent = bot_in_a_glade()
        agent.order("goto 2 64 0 then goto 0 64 0")
        world.run(agent, seconds=5)
        world.players["Alex"].say("hello")
        world.run(agent, seconds=1)
        assert started(agent, "greet")
        with held(world, agent) as url:
            tab = visit(url)
            tab.get_by_label("every node").check()
            expect(tab["#tree .node.success"].filter(has_text=re.compile(r"go ?to"))).to_have_count(3)
            assert tab["#tree .failure"].count() == 0

    def test_a_false_condition_is_no_red_cross(self, visit):
        rain = Steps("stay dry", [Condition("raining", lambda ctx: False), Wait("shelter", 9)])
        with held(*bot_in_a_glade(tree=Priority("body", [rain, Wait("stroll", 999)]))) as url:
            tab = visit(url)
            expect(tab.node("raining")).to_be_visible()
            assert "✗" not in tab["#tree"].inner_text()

    def test_with_the_link_down_an_order_is_kept_and_the_badge_says_so(self, visit):
        world, agent = bot_in_a_glade()
        agent.order("get 1 wooden pickaxe")
        world.run(agent, seconds=1)
        with held(world, agent) as url:
            tab = visit(url)
            expect(tab["#badges"]).to_contain_text("working")
            tab.context.set_offline(True)
            tab.get_by_label("Order").fill("come")
            tab.press("Send")
            expect(tab.get_by_role("alert")).to_contain_text("That was not done")
            expect(tab["#badges"]).to_have_text("no link to Sapwood")
            expect(tab.get_by_label("Order")).to_have_value("come")
            tab.context.set_offline(False)
            tab.press("Send")
            expect(tab.get_by_role("alert")).to_be_hidden()
            expect(tab["#badges"]).to_contain_text("working")


class TestTheDebugger:
    def test_a_breakpoint_stops_the_clock_on_the_tick_that_a_node_starts_and_then_ends(self, visit):
        world, agent = bot_in_a_glade()
        ambush(world, agent, 27)
        with held(world, agent, speed=16) as url:
            tab = visit(url)
            tab.press("fight", "#tree")
            tab.press("starts")
            tab.break_on("kill the foes", "succeeds")
            tab.press("Run clock")
            expect(tab["#halt"]).to_contain_text("fight started")
            assert tab.tick == agent.context.tick == started(agent, "fight")
            expect(tab[".node.hit"]).to_contain_text("fight")
            tab.press("Run clock")
            expect(tab["#halt"]).to_contain_text("kill the foes succeeded")
            ended = next(entry.tick for entry in agent.journal if entry.text == "fight done")
            assert tab.tick == agent.context.tick == ended

    def test_a_breakpoint_stops_a_replay_on_its_tick_and_is_found_either_way(self, day, visit):
        with Dashboard(day.recording) as dashboard:
            tab = visit(dashboard.url)
            tab.break_on("fight", "starts")
            tab.break_on("eat", "starts")
            tab.get_by_label("Speed").select_option("16")
            tab.press("Play")
            expect(tab["#halt"]).to_contain_text("fight started")
            assert tab.tick == day.when("fight took the body")
            expect(tab.button("Play")).to_be_visible()
            tab.press("next hit")
            tab.expect_tick(day.when("eat took the body"))
            tab.press("previous hit")
            tab.expect_tick(day.when("fight took the body"))

    def test_a_forced_reflex_lets_a_zombie_come_until_it_is_freed_and_the_run_replays(self, visit, tmp_path):
        world, agent = bot_in_a_glade()
        Recorder(agent, tmp_path / "forced.rec")
        ambush(world, agent, 10)
        with held(world, agent, speed=2) as url:
            tab = visit(url)
            tab.press("fight", "#tree")
            tab.press("fail")
            tab.press("Step")
            expect(tab["#badges"]).to_contain_text("1 forced")
            tab.press("Run clock")
            expect(tab.line("zombie 6 blocks away")).to_be_visible()
            tab.frames(1)
            assert not [entry for entry in list(agent.journal) if entry.text == "fight took the body"]
            tab.press("Free")
            expect(tab["#badges"]).to_contain_text("reflex: fight")
        assert replay(tmp_path / "forced.rec") is None

    def test_the_blackboard_and_the_profile_are_watched_live_and_in_replay(self, visit, tmp_path):
        def count(ctx):
            for _ in range(30):
                ctx.blackboard["sum"] = ctx.tick, sum(range(20_000)) > 0
                yield

        world, agent = bot_in_a_glade(tree=Steps("round", [Routine("count", count), Wait("rest", 999)]))
        Recorder(agent, tmp_path / "run.rec")
        with held(world, agent, speed=16) as url:
            tab = visit(url)
            tab.break_on("rest", "starts")
            tab.press("blackboard")
            tab.press("Step")
            expect(tab["#blackboard-tab .changed"]).to_have_text("sum(1, True)")
            tab.press("profile")
            tab.press("Run clock")
            expect(tab["#halt"]).to_contain_text("rest started")
            row = tab["#profile-tab tr"].filter(has_text="count")
            time, _, own = (float(cell[:-1]) for cell in row.locator("td").all_inner_texts())
            assert (time, own > 80) == (96.7, True)
            expect(tab.node("count")).to_contain_text("96.7% time")

        with Dashboard(recording := Recording(tmp_path / "run.rec")) as dashboard:
            tab = visit(f"{dashboard.url}&tick=7")
            tab.press("blackboard")
            expect(tab["#blackboard-tab"]).to_contain_text("sum(7, True)")
            tab.press("profile")
            expect(tab.node("count")).to_contain_text(f"{30 / (recording.last + 1):.1%} time")

    def test_members_are_switched_and_share_one_clock(self, visit):
        world, first = bot_in_a_glade()
        second = Agent(world.join("Birch", (4, 64, -4), {"apple": 7}), owners=["Alex"])
        with held(world, first, second) as url:
            tab = visit(url)
            tab.press("Birch", "#members")
            expect(tab["#inventory"]).to_have_text("7 apple")
            tab.break_on("conscious", "starts")
            tab.order("goto 9 64 -4")
            tab.press("Bot", "#members")
            expect(tab["#inventory"]).to_contain_text("stone sword")
            tab.press("Run clock")
            expect(tab["#halt"]).to_contain_text("Birch's conscious started")
            assert (len(first.tasks), len(second.tasks), first.context.tick) == (0, 1, second.context.tick)
            expect(tab["main"]).not_to_contain_text("9 64 -4")
            tab.press("Birch", "#members")
            expect(tab.line("Alex: goto 9 64 -4")).to_be_visible()


class TestOtherWorlds:
    def test_on_a_server_a_breakpoint_freezes_the_picture_and_the_bot_plays_on(self, visit, server):
        with Agent(server.join("Bot", at=(0, 64, 0), inventory={"apple": 3}), owners=["Alex"]) as agent:
            url = Dashboard(agent).url
            with playing(server, agent):
                tab = visit(url)
                expect(tab["#inventory"]).to_have_text("3 apple")
                expect(tab.button("Step")).to_be_hidden()
                tab.break_on("conscious", "starts")
                tab.order("goto 6 64 0")
                expect(tab["#halt"]).to_contain_text("the bot plays on")
                while agent.busy:
                    tab.frames(1)
                assert tab.tick == next(entry.tick for entry in list(agent.journal) if entry.kind == "step")
                expect(tab["#position"]).to_contain_text("0 64 0")
                tab.press("Go live")
                expect(tab["#position"]).to_contain_text("6 64 0")
                server.restart(down=3)
                expect(tab["#badges"]).to_contain_text("offline")

    def test_the_map_follows_the_bot_into_another_dimension(self, visit, tmp_path):
        world, agent = bot_in_a_glade()
        world.nether.fill((-8, 63, -8), (8, 63, 8), "gold_block")
        world.nether.fill((-8, 64, -8), (8, 99, 8), "air")
        agent.after_tick.append(
            lambda: agent.context.tick == 1 and agent.body.enter("the_nether", (0, 64, 0))
        )
        Recorder(agent, tmp_path / "run.rec")

        def follow(tab):
            for dimension, golden in ("overworld", False), ("the nether", True):
                expect(tab["#position"]).to_contain_text(dimension)
                assert (tab["#map"].evaluate(RED_BESIDE_THE_BOT) > 200) == golden
                for _ in range(4):
                    tab.press("Step")

        with held(world, agent) as url:
            follow(visit(url))
        with Dashboard(Recording(tmp_path / "run.rec")) as dashboard:
            follow(visit(dashboard.url))

    def test_a_command_from_airi_is_traced_to_its_steps(self, visit):
        with staged(World.flat()) as stage:
            command = stage.command("goto 4 64 0")
            stage.finish(command)
            with held(stage.world, stage.agent) as url:
                tab = visit(f"{url}&filter=airi")
                expect(tab.line("connected")).to_be_visible()
                tab.press("actions", "#filters")
                tab.line("move to 4 64 0").click()
                expect(tab["#why li"].first.locator(".tag")).to_have_text("airi")
