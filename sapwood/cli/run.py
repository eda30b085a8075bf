"""`sapwood run`: play on a server, or in a simulated world in real time."""

from typing import TYPE_CHECKING

from sapwood.cli.play_options import with_play_options

if TYPE_CHECKING:
    from sapwood.cli.settings import Settings


@with_play_options
def run(settings: "Settings") -> None:
    """Join a Minecraft server and play. Ctrl-C leaves it."""
    from sapwood.cli.keyboard import Keyboard
    from sapwood.cli.playing import playing
    from sapwood.cli.terminal import showing

    with playing(settings) as (agent, play, world, _):
        if world is None:
            with showing(agent):
                play(lambda: False)
            return
        keyboard, player = Keyboard(), world.players[agent.owners[0]]
        watched = settings.dashboard is not None or settings.airi

        def finished() -> bool:
            """Pass on a typed line. Piped orders end the run once they are carried out."""
            if not keyboard.lines.empty():
                if line := keyboard.lines.get():
                    player.say(line)
                return False
            answered = world.chat and world.chat[-1][0] != player.name
            return bool(keyboard.ended and answered and not (agent.team or agent).busy and not watched)

        with keyboard.reading(agent, player.name):
            play(finished)
