"""Teams: one request shared, claims, messages, mishaps and replay."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood import Agent, SapwoodError, Team, default_tree
from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.place import place_for_now
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious.team.mates import LETTER, ROSTER, Mates, Roster
from sapwood.debug import Recorder, replay
from sapwood.mind.inbox import Inbox
from sapwood.sim import World
from sapwood.testing import ScriptedModel
from sapwood.testing.faults import Faulty
from sapwood.trees import Routine

NAMES = "Logger", "Miner", "Smith"
CHEST = 4, 64, -4
KIT = {"oak_planks": 140, "oak_log": 16, "oak_stairs": 64, "oak_door": 1, "torch": 4, "chest": 1}


def team_of(world, *inventories, wrap=lambda body: body, **options):
    bodies = [
        world.join(name, at=(3 * n, 64, 0), inventory=inventory)
        for n, (name, inventory) in enumerate(zip(NAMES, inventories or [{}] * 3, strict=False))
    ]
    return Team(Agent(wrap(body), owners=["Alex"], **options) for body in bodies)


def see_through(world, team, order, seconds=120):
    task = team.submit(order)
    world.run(*team.members, seconds=seconds, until=lambda: not task.open)
    world.run(*team.members, ticks=3)
    return task


def said_by_bots(world):
    return [(sender, text) for sender, text in world.chat if sender in NAMES]


def carried(team, item):
    return [member.context.inventory[item] for member in team]


def plant_a_grove(world):
    for x in -8, -2, 4, 10:
        world.grow_tree("birch", (x, 64, 8))


def test_three_bots_in_one_grove_fell_a_tree_each_and_report_once(world):
    plant_a_grove(world)
    team, dug = team_of(world), {}
    for member in team:
        member.context.on_command.append(
            lambda _, command, name=member.name: (
                type(command).__name__ == "Dig" and dug.setdefault(command.at, set()).add(name)
            )
        )

    task = see_through(world, team, "get 12 birch logs")

    assert task.state == "done" and sum(carried(team, "birch_log")) >= 12
    assert min(carried(team, "birch_log")) >= 3
    assert all(len(diggers) == 1 for diggers in dug.values())
    assert [text[:22] for _, text in said_by_bots(world)] == ["Done: got 12 birch log"]


def test_a_chat_order_is_taken_once_with_one_model_call(world):
    alex, model = world.join("Alex", at=(0, 64, -12), creative=True), ScriptedModel("come")
    team = team_of(world, model=model)
    world.run(team, ticks=5)

    alex.say("I could do with some company over here")
    world.run(team, seconds=15)

    assert len(model.requests) == 1
    assert {sender for sender, _ in said_by_bots(world)} == {"Logger"}
    assert all(member.context.me.position[2] < -8 for member in team)
    assert [[task.state for task in member.tasks] for member in team] == [["done"]] * 3


@pytest.mark.parametrize("name", ["Logger", "Miner"])
def test_an_order_that_names_a_bot_is_for_it_alone(world, name):
    alex, team = world.join("Alex", creative=True), team_of(world)
    world.run(team, ticks=5)

    alex.say(f"{name}, goto 5 64 9")
    world.run(team, seconds=5)

    assert {sender for sender, _ in said_by_bots(world)} == {name}
    assert [member.name for member in team if member.tasks] == [name]


def test_a_named_request_from_a_program_is_for_that_bot_alone(world):
    team = team_of(world)
    task = see_through(world, team, "Smith, goto 5 64 9")
    assert task.state == "done" and [member.name for member in team if member.tasks] == ["Smith"]


def test_whoever_holds_a_thing_gives_it_and_several_make_up_a_count(world):
    alex = world.join("Alex", at=(3, 64, 6))
    team = team_of(world, {}, {"bread": 4, "diamond": 1}, {"bread": 6})

    assert see_through(world, team, "give me 1 diamond then give me 9 bread").state == "done"
    assert (alex.inventory["diamond"], alex.inventory["bread"]) == (1, 9)
    assert see_through(world, team, "give me 5 bread").state == "blocked"
    assert sum(carried(team, "bread")) == 1


def test_materials_are_handed_over_to_the_member_that_crafts(world):
    world.set_block((1, 64, 2), "crafting_table")
    team = team_of(world, {"stick": 2}, {}, {"iron_ingot": 3})

    task = see_through(world, team, "get 1 iron pickaxe", seconds=40)

    assert task.state == "done" and sum(carried(team, "iron_pickaxe")) == 1
    assert not any(member.context.knowledge.debts for member in team)


def test_a_chest_gets_exactly_the_count_from_those_that_hold_it(world):
    chest = world.chest(CHEST, {})
    team = team_of(world, {"cobblestone": 50}, {"cobblestone": 64}, {"cobblestone": 20})

    assert see_through(world, team, "put 120 cobblestone in the chest").state == "done"
    assert (chest["cobblestone"], sum(carried(team, "cobblestone"))) == (120, 14)
    assert all(member.context.land.chests.contents(CHEST) == {"cobblestone": 120} for member in team)


def test_a_full_chest_blocks_the_task_and_nobody_gathers_more(world):
    world.chest(CHEST, {"stick": 26 * 64})
    team = team_of(world, *[{"dirt": 40}] * 3)

    task = see_through(world, team, "deposit 120 dirt")

    assert task.reason == "the chest at 4 64 -4 is full; 64 of the 120 are done"
    assert sum(carried(team, "dirt")) == 56


def test_hunters_go_for_different_animals_and_kill_no_more_than_was_asked(world):
    team = team_of(world, *[{"iron_sword": 1}] * 3)
    cows = [world.summon("cow", (3 * n, 64, 12)) for n in range(7)]

    assert see_through(world, team, "hunt 6 cows").state == "done"
    assert sum(cow.health > 0 for cow in cows) == 1 and min(carried(team, "beef")) > 0


def test_a_team_that_is_restarted_goes_on_from_its_memory_files(world, tmp_path):
    world.fill((-6, 64, 6), (9, 64, 8), "sand")
    chest, bodies = world.chest(CHEST, {}), [world.join(name) for name in NAMES]

    def wake():
        return Team(Agent(body, owners=["Alex"], memory=tmp_path / body.name) for body in bodies)

    with wake() as team:
        team.submit("fill the chest with 9 sand")
        world.run(team, seconds=60, until=lambda: chest["sand"])
    assert 0 < chest["sand"] < 9
    with wake() as team:
        world.run(team, seconds=30, until=lambda: said_by_bots(world))

    assert chest["sand"] == 9 and len(said_by_bots(world)) == 1


def test_a_kept_stock_is_the_whole_teams_job(world):
    chest = world.chest(CHEST, {})
    team = team_of(world, {}, {"cobblestone": 20}, {"cobblestone": 20})

    see_through(world, team, "keep 32 cobblestone in the chest")
    world.run(team, seconds=40, until=lambda: chest["cobblestone"] == 32 and not team.busy)

    assert chest["cobblestone"] == 32 and not team.busy


def test_a_house_is_laid_by_all_though_one_holds_the_materials(world):
    team = team_of(world, {}, KIT | {"crafting_table": 1, "dirt": 16}, {})
    laid = dict.fromkeys(NAMES, 0)
    for member in team:
        member.context.on_command.append(
            lambda _, command, name=member.name: laid.update(
                {name: laid[name] + (type(command).__name__ == "Place")}
            )
        )

    task = see_through(world, team, "build house", seconds=200)

    assert task.state == "done", task.reason
    assert min(laid.values()) >= 20, laid
    assert all(member.mind.places.find("home") for member in team)


def test_members_search_for_wood_in_different_ways_and_go_to_the_first_find(world):
    world.grow_tree("oak", (-65, 64, 110))
    team = team_of(world)
    team.submit("build house")
    lead, scout, _ = (member.context for member in team)

    assert world.run(team, seconds=30, until=lambda: lead.land.explored.finds)
    assert lead.me.position[0] > 20 > -20 > scout.me.position[0]
    assert world.run(team, seconds=30, until=lambda: lead.me.position[0] < 20)


@pytest.mark.slow
def test_a_member_takes_on_no_more_of_a_house_than_its_own_logs_will_make(world):
    share = {"dirt": 16, "torch": 2, "iron_shovel": 1}
    team = team_of(world, *[share | {"birch_log": count} for count in (12, 30, 36)])

    task = see_through(world, team, "build a birch house", seconds=60)  # There is no tree to be found.

    assert task.state == "done", task.reason


@pytest.mark.slow
def test_nobody_is_shut_in_a_cellar_that_a_mate_roofs_over(world, tmp_path):
    slab = [["cobblestone"] * 9] * 9
    room = [slab[0], *[["cobblestone", *["air"] * 7, "cobblestone"]] * 7, slab[0]]
    (tmp_path / "vault.json").write_text(json.dumps({"offset": -4, "blocks": [slab, room, room, slab]}))
    share = {"cobblestone": 80, "dirt": 32, "iron_shovel": 1}
    team = team_of(world, *[share] * 3, conduct=Conduct(blueprints=tmp_path))

    task = see_through(world, team, "build vault at 0 64 4", seconds=240)

    assert task.state == "done", task.reason
    assert all(member.context.me.position[1] >= 64 for member in team)


def test_members_under_a_desert_climb_out_on_some_of_what_they_dug(world):
    world.fill((-36, 56, -36), (36, 59, 36), "sandstone")
    world.fill((-36, 60, -36), (36, 63, 36), "sand")
    chest, team = world.chest(CHEST, {}), team_of(world, *[{"diamond_pickaxe": 1}] * 2)

    assert see_through(world, team, "fill the chest with 20 cobblestone", seconds=50).state == "done"
    assert chest["cobblestone"] == 20
    assert max(carried(team, "sand")) <= 8  # Stairs up through it would have brought down much more.


def test_the_farthest_starts_back_while_the_nearest_still_digs(world):
    world.fill((-6, 64, 2), (1, 64, 5), "sand")
    world.fill((56, 64, 2), (63, 64, 5), "sand")
    chest, team = world.chest(CHEST, {}), team_of(world, {}, {})
    world.players["Miner"].position = 60.5, 64, 0.5
    task, (near, far) = team.submit("fill the chest with 36 sand"), (member.context for member in team)

    world.run(team, seconds=30, until=lambda: world.players["Miner"].position[0] < 45)
    assert 0 < far.inventory["sand"] < 18 and near.inventory["sand"] + far.inventory["sand"] < 36
    world.run(team, seconds=30, until=lambda: not task.open)

    assert task.state == "done" and chest["sand"] == 36


def test_an_earthwork_is_dug_by_all(world):
    world.fill((0, 64, 5), (7, 65, 8), "dirt")
    team = team_of(world, *[{"iron_shovel": 1}] * 3)

    task = see_through(world, team, "clear 0 64 5 to 7 65 8")

    assert task.state == "done", task.reason
    assert {world.block((x, y, z)) for x in range(8) for y in (64, 65) for z in range(5, 9)} == {"air"}
    assert min(carried(team, "dirt")) >= 8


@pytest.mark.parametrize("mishap", ["killed", "closed", "not ticked", "disconnected"])
def test_losing_the_member_that_took_the_order_loses_none_of_the_work(world, mishap):
    world.fill((-6, 64, 6), (9, 64, 8), "sand")
    chest, team = world.chest(CHEST, {}), team_of(world, wrap=Faulty)
    task, (first, *rest) = team.submit("get 12 sand then deposit 12 sand"), team.members
    world.run(team, seconds=30, until=lambda: first.context.inventory["sand"] >= 2)

    if mishap == "killed":
        world.players[first.name].health = 0
    elif mishap == "closed":
        first.close()
    elif mishap == "disconnected":
        first.body.disconnect(ticks=None)
    world.run(*(rest if mishap == "not ticked" else [team]), seconds=90, until=lambda: not task.open)
    world.run(team, seconds=3)  # One that was only not ticked comes back to a task that is over.

    assert task.state == "done" and chest["sand"] == 12
    assert sum("Done: " in text for _, text in said_by_bots(world)) == 1
    assert not team.busy


def test_taking_down_a_mates_scaffold_leaves_no_hole_to_fill(world):
    world.set_block((2, 64, 3), "stone")
    scaffold = 2, 64, 2

    def put_up_and_take_down(ctx):
        if ctx.team.name == "Logger":
            yield from place_for_now(ctx, "dirt", scaffold)
        else:
            yield from ctx.wait(20)
            assert world.block(scaffold) == "dirt"
            yield from break_block(ctx, scaffold)
        yield from ctx.wait(1000)

    team = team_of(world, {"dirt": 1}, {}, tree=lambda: Routine("work", put_up_and_take_down))
    world.run(team, seconds=3)

    assert world.block(scaffold) == "air"
    assert not any(member.context.land.traces.owed(scaffold, 8) for member in team)


def test_stop_ends_it_for_all_and_a_named_stop_for_one(world):
    plant_a_grove(world)
    alex, team = world.join("Alex", creative=True), team_of(world)
    task, seen = team.submit("get 20 birch logs"), []
    with team.watching(task, lambda task: seen.append(task.state)):
        world.run(team, seconds=1)
        alex.say("Logger, stop")
        world.run(team, seconds=1)
        assert task.open and [bool(member.mind.tasks.open) for member in team] == [False, True, True]
        alex.say("stop")
        world.run(team, seconds=1)

    assert task.state == seen[-1] == "dropped" and "working" in seen and not team.busy


def test_a_cancelled_task_ends_in_every_member(world):
    plant_a_grove(world)
    team = team_of(world)
    task, following = team.submit("get 20 birch logs"), team.submit("goto 0 64 -9")
    world.run(team, seconds=1)

    team.cancel(task)
    world.run(team, seconds=10, until=lambda: not following.open)

    assert (task.state, following.state) == ("dropped", "done")


def test_what_nobody_can_get_is_reported_blocked_once(world):
    task = see_through(world, team_of(world), "get 3 bedrock")
    assert task.state == "blocked" and len(said_by_bots(world)) == 1


def test_members_come_to_the_help_of_one_that_is_attacked(world):
    world.time = "midnight"
    team = team_of(world, {}, {"iron_sword": 1})
    world.players["Miner"].position = 20.5, 64, 0.5
    world.run(team, ticks=2)
    team.submit("Logger, stance fight")
    team.submit("Miner, stay")

    zombie = world.summon("zombie", (-2, 64, 0))
    world.run(team, seconds=3, until=lambda: team.members[1].reflex == "defend")
    assert team.members[1].reflex == "defend"
    assert world.run(team, seconds=15, until=lambda: zombie.health <= 0)


def test_a_protected_region_and_a_named_place_hold_for_all(world):
    team = team_of(world)
    see_through(world, team, "protect 0 60 5 to 9 70 9 then remember 1 64 1 as mill")
    for member in team:
        assert not member.context.claims.may_alter((3, 64, 7)) and member.mind.places.find("mill")


def test_each_members_recording_replays_alone(world, tmp_path):
    plant_a_grove(world)
    world.chest(CHEST, {})
    team = team_of(world, {"stick": 2}, {"birch_planks": 7}, {})
    for member in team:
        Recorder(member, tmp_path / member.name)

    task = see_through(world, team, "get 1 wooden axe then get 3 birch logs then deposit 3 birch logs")
    team.close()

    assert task.state == "done"
    assert [replay(tmp_path / name) for name in NAMES] == [None] * 3


def test_a_tree_of_your_own_gets_claims_and_messages(world):
    posts, heard = [(0, 64, 9), (9, 64, 9), (-9, 64, 9)], []

    def take_a_post(ctx):
        ctx.team.on("on guard", tuple[int, int, int], lambda sender, post: heard.append((sender, post)))
        yield
        post = next(post for post in posts if ctx.team.claim(post))
        ctx.team.send("on guard", post)
        ctx.team.pin("post", post)
        yield from ctx.wait(100)

    team = team_of(world, tree=lambda: default_tree([Routine("guard", take_a_post)]))
    world.run(team, ticks=5)

    assert sorted(heard) == sorted(2 * list(zip(NAMES, posts, strict=True)))
    assert team.members[2].context.team.pinned("post", tuple) == dict(zip(NAMES, posts, strict=True))
    team.members[0].close()
    world.run(team, ticks=2)
    assert team.members[1].context.team.claim(posts[0])


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(0, 2), st.sampled_from(["claim", "release", "send", "read"]), st.integers(0, 2))
    )
)
def test_however_claims_cross_nothing_ends_up_held_twice(moves):
    inboxes = [Inbox() for _ in NAMES]
    mates = [Mates(name, inbox) for name, inbox in zip(NAMES, inboxes, strict=True)]
    for member, own in zip(mates, inboxes, strict=True):
        own.post(ROSTER, Roster(NAMES, NAMES))
        own.drain(0)
        member.post = lambda letter, own=own: [box.post(LETTER, letter) for box in inboxes if box is not own]
    held = [set() for _ in NAMES]
    settling = [(who, move, 0) for move in ["send", "read"] * 3 for who in range(3)]

    for who, move, what in moves + settling:
        if move == "claim" and mates[who].claim(what):
            held[who].add(what)
        elif move == "release":
            mates[who].release(what)
            held[who].discard(what)
        elif move == "send":
            mates[who].tick()
        elif move == "read":
            inboxes[who].drain(0)

    for what in range(3):
        assert sum(what in held[who] and mates[who].holds(what) for who in range(3)) <= 1


def test_a_team_that_cannot_be_is_refused(world):
    agent = Agent(world.join("Bot"))
    for members, words in [
        ([], "from 1 to 32"),
        ([agent, agent], "Two members are called Bot"),
        ([agent.body], "made of agents"),
        ([agent, Agent(World.generate(1).join("Other"))], "different worlds"),
    ]:
        with pytest.raises(SapwoodError, match=words):
            Team(members)
    Team([agent])
    with pytest.raises(SapwoodError, match="in a team already"):
        Team([agent])
