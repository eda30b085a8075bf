from sapwood.bridge.commands import Chat
from sapwood.bridge.events import Echoed
from tests.sim.play import scene


def test_a_line_that_gets_through_is_shown_back_to_its_speaker_alone():
    world, bot = scene()
    alex = world.join("Alex")

    for line in Chat("aloud"), Chat("psst", to="Alex"), Chat("lost", to="Nobody"):
        bot.start(line)
        world.step(2)

    assert [event.text for event in bot.sense().events if isinstance(event, Echoed)] == ["aloud", "psst"]
    assert not any(isinstance(event, Echoed) for event in alex.sense().events)
