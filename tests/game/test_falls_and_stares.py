import math

from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game.difficulty import RANKS, regional, scaled, special_chance
from sapwood.game.falling import fallen
from sapwood.game.geometry import aim, eyes
from sapwood.game.staring import ENDERMAN_EYES, WALKING_PITCH, meets_eyes
from sapwood.sim import World

quick = settings(max_examples=40, derandomize=True, deadline=None)
EYE = eyes((0.0, 64.0, 0.0))


@quick
@given(st.floats(2, 64), st.floats(-math.pi, math.pi))
def test_on_level_ground_a_walkers_gaze_never_meets_an_endermans(gap, bearing):
    x, z = gap * math.cos(bearing), gap * math.sin(bearing)
    yaw, pitch = aim(EYE, (x, 64 + ENDERMAN_EYES, z))
    assert meets_eyes(EYE, yaw, pitch, (x, 64, z))
    assert not meets_eyes(EYE, yaw, WALKING_PITCH, (x, 64, z), leeway=2)


@quick
@given(st.floats(0.5, 50), st.integers(0, 10_000_000))
def test_each_difficulty_is_at_least_as_harsh_as_the_last(damage, age):
    for measure in [scaled(damage, name) for name in RANKS], [regional(name, age) for name in RANKS]:
        assert measure == sorted(measure)
    assert special_chance("easy", age) == 0


def test_the_speed_of_a_fall_tells_how_far_it_has_been():
    world = World.flat()
    bot = world.join("Bot", at=(0, 200, 0))
    for _ in range(8):
        world.step(5)
        assert abs(fallen(bot.sense().me.velocity[1] + 1e-9) - (200 - bot.y)) < 0.01
