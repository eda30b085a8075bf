"""Chat."""

from sapwood.bridge.commands import Chat, Failure
from sapwood.bridge.events import Echoed, Said
from sapwood.bridge.refusals import Refusal, check_line
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.players.script import Script, wait

CHAT_KEPT = 10_000
SPAM_COST, SPAM_ALLOWED = 20, 140
"""Each line adds to a count that falls by one a tick. A server kicks at 200, so a body waits well short."""


def chat(player: Avatar, command: Chat) -> Script:
    text, clock = command.text, player.level.clock
    check_line(text)
    yield from wait(player.spam_until - clock.tick - SPAM_ALLOWED)
    speak(player, text, command.to)
    player.view.events.append(Echoed(text))
    player.spam_until = max(player.spam_until, clock.tick) + SPAM_COST


def speak(player: Avatar, text: str, to: str | None) -> None:
    level = player.level
    if to is None:
        level.announce(Said(player.name, text), but=player)
    else:
        listener = next(
            (each for each in level.server.players if each.name.casefold() == to.casefold()), None
        )
        if listener is None:
            raise Refusal(Failure.NO_TARGET, f"nobody called {to} is here")
        whisper = Said(player.name, text, whisper=True)
        level.log.append((level.clock.tick, whisper))
        listener.view.events.append(whisper)
    level.chat.append((player.name, text))
    del level.chat[:-CHAT_KEPT]
