"""What "this" and "ahead" mean."""

import pytest

from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Step
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands


class Peek(Step):
    """Say what is pointed at."""

    def run(self, ctx, job):
        seen = viewpoint(ctx, job)
        job.result = f"{seen.feet} {seen.facing} {seen.block}"


@pytest.fixture
def errands():
    return Errands(World.flat(), alex=(-3, 64, -3), skills=[Peek])


@pytest.mark.parametrize(
    ("block", "facing"),
    [((-3, 64, -9), "north"), ((4, 66, -2), "east"), ((-2, 64, 4), "south"), ((-9, 64, -3), "west")],
)
def test_a_player_points_at_the_first_block_that_they_look_at(errands, block, facing):
    errands.world.set_block(block, "stone")
    errands.alex.look_at(tuple(part + 0.5 for part in block))
    assert errands.does("peek").reason == f"(-3, 64, -3) {facing} {block}"


def test_an_order_that_waits_its_turn_means_what_they_looked_at_as_they_spoke(errands):
    errands.order("goto 20 64 0")
    errands.alex.look_at((-0.5, 63.99, -2.5))
    task = errands.order("peek")
    errands.alex.position = (9.5, 64, 9.5)
    assert errands.finish(task).reason == "(-3, 64, -3) east (-1, 63, -3)"


def test_after_a_goto_here_is_where_the_bot_has_got_to(errands):
    assert "(5, 64, 5) north None" in errands.does("goto 5 64 5 then peek").reason
