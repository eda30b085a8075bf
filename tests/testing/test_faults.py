import pytest

from sapwood.bridge.commands import Dig, Failure, Jump, Move
from sapwood.bridge.events import BlockChanged, Disconnected, Reconnected
from sapwood.testing import Faulty

DIRT = (1, 64, 0)


@pytest.fixture
def body(world):
    world.set_block(DIRT, "dirt")
    return Faulty(world.join("Bot", at=(0, 64, 0)))


def play(world, body, ticks):
    """The senses of each tick."""
    return [(world.step(), body.sense())[1] for _ in range(ticks)]


def results(run):
    return [(senses.tick, result) for senses in run for result in senses.results]


def test_with_no_fault_a_command_works_and_has_one_result(world, body):
    handle = body.start(Dig(DIRT))
    [(_, result)] = results(play(world, body, 40))
    assert (result.handle, result.ok, world.block(DIRT)) == (handle, True, "air")


def test_a_late_command_acts_late(world, body):
    body.late(Dig, ticks=40)
    body.start(Dig(DIRT))
    play(world, body, 40)
    assert world.block(DIRT) == "dirt"
    assert results(play(world, body, 40))[0][1].ok
    assert world.block(DIRT) == "air"


def test_a_late_command_that_is_cancelled_never_acts(world, body):
    body.late(Dig, ticks=10)
    body.cancel(body.start(Dig(DIRT)))
    assert [result.failure for _, result in results(play(world, body, 60))] == [Failure.CANCELLED]
    assert world.block(DIRT) == "dirt"


def test_a_late_result_comes_even_after_its_command_is_cancelled(world, body):
    body.late_result(Dig, ticks=50)
    handle = body.start(Dig(DIRT))
    assert results(play(world, body, 30)) == []
    body.cancel(handle)
    [(tick, result)] = results(play(world, body, 60))
    assert result.ok
    assert tick > 50


def test_a_lost_command_has_no_result_and_the_next_one_works(world, body):
    fault = body.lose(Dig)
    body.start(Dig(DIRT))
    assert results(play(world, body, 40)) == []
    second = body.start(Dig(DIRT))
    assert [result.handle for _, result in results(play(world, body, 40))] == [second] == [2]
    assert fault.struck == [Dig(DIRT)]


def test_a_faked_command_succeeds_and_changes_nothing(world, body):
    body.fake(lambda command: isinstance(command, Dig) and command.at == DIRT, times=None)
    for _ in range(3):
        body.start(Dig(DIRT))
        assert results(play(world, body, 30))[0][1].ok
    assert world.block(DIRT) == "dirt"


def test_a_block_put_back_vanishes_and_returns_with_no_drop(world, body):
    body.put_back(DIRT)
    body.start(Dig(DIRT))
    run = play(world, body, 30)
    gone, back = (event for senses in run for event in senses.events if isinstance(event, BlockChanged))
    assert (gone.after, back.after) == (0, gone.before)
    assert results(run)[0][1].ok
    assert (world.block(DIRT), world.drops) == ("dirt", [])


def test_a_disconnect_fails_commands_and_freezes_the_senses_until_it_ends(world, body):
    body.start(Move(tuple((-x, 64, 0) for x in range(1, 20))))
    before = play(world, body, 10)[-1]
    body.disconnect(ticks=20)
    body.start(Jump())
    run = play(world, body, 25)

    assert [result.failure for _, result in results(run)] == [Failure.OFFLINE] * 2
    assert [senses.online for senses in run] == [False] * 20 + [True] * 5
    assert run[0].events == (Disconnected("connection lost"),)
    assert Reconnected() in run[20].events
    assert run[19].me == before.me
    assert run[-1].me.position[0] > -4
