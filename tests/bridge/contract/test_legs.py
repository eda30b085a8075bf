import math

import pytest

from sapwood.bridge.commands import BreakFall, Equip, Failure, Jump, Look, Move, Sneak, Use
from sapwood.bridge.events import Crouched
from sapwood.game.geometry import aim, eyes, feet_cell, standing_in
from sapwood.game.staring import WALKING_PITCH


def east(first, last, y=64):
    return tuple((x, y, 0) for x in range(first, last + 1))


def test_a_move_turns_corners_and_stops_in_the_middle_of_its_last_cell(stage, bot, alex):
    bot.do(Move((*east(1, 2), (2, 64, 1), (3, 64, 2))))

    assert math.dist(bot.me.position, standing_in((3, 64, 2))) < 0.25
    stage.until(lambda: math.dist(alex.senses.player("Bot").position, bot.me.position) < 0.1)


def test_a_sprint_is_faster_than_any_walk(stage, bot):
    handle = bot.body.start(Move(east(1, 6), sprint=True))

    stage.until(lambda: bot.me.velocity[0] > 0.14)  # A walker keeps 0.118 after friction.
    assert bot.finish(handle) is None


def test_a_move_jumps_up_steps_and_drops_off_them(stage, bot):
    stage.put((1, 64, 0), "stone")
    stage.fill((2, 64, 0), (2, 65, 0), "stone")

    bot.do(Move(((1, 65, 0), (2, 66, 0), (3, 64, 0))))

    assert feet_cell(bot.me.position) == (3, 64, 0)
    assert bot.me.health == 20


def test_a_move_swims_across_a_pool_and_climbs_out(stage, bot):
    stage.fill((1, 61, -1), (2, 63, 1), "water")

    handle = bot.body.start(Move((*east(1, 2, y=63), (3, 64, 0))))

    stage.until(lambda: bot.me.in_water)
    assert bot.finish(handle) is None
    assert feet_cell(bot.me.position) == (3, 64, 0)


def test_a_move_climbs_a_ladder_and_comes_down_it(stage, bot):
    stage.fill((0, 64, 1), (0, 66, 1), "stone")
    stage.fill((0, 64, 0), (0, 66, 0), "ladder")

    bot.do(Move(((0, 65, 0), (0, 66, 0), (0, 67, 1))))
    assert feet_cell(bot.me.position) == (0, 67, 1)
    bot.do(Move(((0, 66, 0), (0, 65, 0), (0, 64, 0))))
    assert feet_cell(bot.me.position) == (0, 64, 0)


def test_a_move_into_a_wall_is_blocked_and_breaks_nothing(stage, bot):
    stage.fill((1, 64, 0), (1, 65, 0), "dirt")

    assert bot.attempt(Move(east(1, 2))) is Failure.BLOCKED
    assert stage.world.block((1, 64, 0)) == "dirt"


def test_waypoints_more_than_a_step_apart_are_refused(stage, bot):
    assert bot.attempt(Move(((1, 64, 0), (4, 64, 0)))) is Failure.BLOCKED
    assert bot.attempt(Move(((1, 64, 0), (2, 66, 0)))) is Failure.BLOCKED
    assert bot.me.position == standing_in((0, 64, 0))


def test_a_cancelled_move_stops_and_the_next_one_arrives(stage, bot):
    first = bot.body.start(Move(east(1, 8)))
    stage.until(lambda: bot.me.position[0] > 1)
    bot.body.cancel(first)

    assert bot.finish(first) is Failure.CANCELLED
    stage.until(lambda: abs(bot.me.velocity[0]) < 0.01)
    x = feet_cell(bot.me.position)[0]
    assert x < 7

    second = bot.body.start(Move(((x, 64, 1),)))
    bot.body.cancel(first)
    assert bot.finish(second) is None


def test_a_new_move_takes_the_legs_and_leaves_the_head_alone(stage, bot):
    first, look = bot.body.start(Move(east(1, 8))), bot.body.start(Look((5, 70, 5)))
    second = bot.body.start(Move(((0, 64, 1),)))

    assert [bot.finish(handle) for handle in (first, look, second)] == [Failure.CANCELLED, None, None]
    assert (look, second) == (first + 1, first + 2)
    assert feet_cell(bot.me.position) == (0, 64, 1)


def test_a_jump_ends_at_the_top_of_its_rise(stage, bot):
    bot.do(Jump())

    assert not bot.me.on_ground
    stage.until(lambda: bot.me.on_ground)
    assert bot.me.position == standing_in((0, 64, 0))


def test_a_crouch_lasts_and_others_see_it_once(stage, bot, alex):
    bot.do(Sneak())
    stage.until(lambda: alex.senses.player("Bot").sneaking)
    assert bot.me.sneaking
    bot.do(Sneak(on=False))
    alex.notices(Crouched, down=False)

    crouches = [event for event in alex.events if isinstance(event, Crouched)]
    assert crouches == [Crouched(bot.me.id, down=True), Crouched(bot.me.id, down=False)]


def test_a_look_turns_the_head_for_others_too(stage, bot, alex):
    bot.do(Look((8, 70, 4)))

    wanted = aim(eyes(bot.me.position), (8, 70, 4))
    assert (bot.me.yaw, bot.me.pitch) == pytest.approx(wanted, abs=0.01)
    stage.until(lambda: alex.senses.player("Bot").yaw == pytest.approx(wanted[0], abs=0.05))


def test_a_walker_looks_at_the_ground_and_not_into_a_far_endermans_eyes(stage, bot, alex):
    bot.do(Look((9.0, 65.62, 0.5)), Move(east(1, 3)))

    stage.until(lambda: alex.senses.player("Bot").pitch == pytest.approx(WALKING_PITCH, abs=0.03))


def test_a_fall_is_broken_with_water(stage, bot):
    assert bot.attempt(BreakFall()) is Failure.MISSING_ITEM
    stage.give(water_bucket=1)
    bot.do(Equip("water_bucket"))
    assert bot.attempt(BreakFall()) is Failure.REFUSED
    stage.put((1, 70, 0), "stone")
    stage.teleport(bot, (1, 71, 0))
    stage.put((1, 70, 0), "air")
    stage.until(lambda: not bot.me.on_ground)

    bot.do(BreakFall())
    stage.wait(2)
    bot.do(Use((1, 64, 0)))

    assert (bot.me.health, feet_cell(bot.me.position), bot.inventory["water_bucket"]) == (20, (1, 64, 0), 1)
