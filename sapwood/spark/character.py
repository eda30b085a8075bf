"""The character's side of the link, to direct bots from your own code."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, Self, TypeVar

from sapwood.mind.tasks import State
from sapwood.spark.bus import DEFAULT_URL, FOREVER, Bus, Timing
from sapwood.spark.events import Command, ContextUpdate, Emit, Event, Guidance, Level, Notify, Option, new_id
from sapwood.spark.frames import TOO_LARGE
from sapwood.spark.recent import Recent

T = TypeVar("T")
E = TypeVar("E", bound=Event)

MOST_KEPT = 10_000


class Heard(NamedTuple):
    bot: str
    event: Event


class Character:
    """Commands any number of bots by name, and keeps what they say.

    `listeners` are called with `(bot, event)` on the bus's thread. Bots raise alarms to modules named like
    AIRI's own, `proj-airi:stage-*`, and to whoever has commanded them.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        token: str | None = None,
        name: str = "proj-airi:stage-sapwood",
        timing: Timing | None = None,
    ) -> None:
        self.listeners: list[Callable[[str, Event], object]] = []
        self._heard: deque[Heard] = deque(maxlen=MOST_KEPT)
        self._seen = Recent(MOST_KEPT)
        self._changed = threading.Condition()
        self.bus = Bus(url, name, token, self._hear, self._wake, timing)
        self.bus.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.bus.close()

    @property
    def bots(self) -> list[str]:
        """The names of the other modules on the bus."""
        return self.bus.peers if self.bus.ready else []

    def command(
        self, bot: str, *options: Option | str, persona: dict[str, Level] | None = None, **fields: Any
    ) -> str:
        """Send a command and return its id. A string is an option of one step; `fields` are `Command`'s.

        `bot` may be a glob, such as "miner-*".
        """
        offered = [Option(label=o, steps=[o]) if isinstance(o, str) else o for o in options]
        guidance = Guidance(
            type="proposal" if len(offered) > 1 else "instruction", options=offered, persona=persona
        )
        fields.setdefault("command_id", new_id())
        command = Command(guidance=guidance if offered else None, destinations=[bot], **fields)
        if not self.bus.send(command, FOREVER, [bot]):
            self._hear(
                Emit(event_id=command.command_id, state=State.DROPPED, note=TOO_LARGE, destinations=[]), bot
            )
        return command.command_id

    def tell(self, bot: str, text: str, **fields: Any) -> bool:
        """Give a bot background knowledge, which interrupts nothing. False if it is too large to send.

        `fields` are `ContextUpdate`'s.
        """
        return self.bus.send(ContextUpdate(text=text, destinations=[bot], **fields), FOREVER, [bot])

    def acknowledge(self, bot: str, notify: Notify, note: str | None = None) -> None:
        self.bus.send(Emit(event_id=notify.event_id, state=State.WORKING, note=note, destinations=[bot]))

    def heard(self, kind: type[E], bot: str | None = None) -> list[E]:
        """The latest events of one kind, oldest first."""
        with self._changed:
            return [event for who, event in self._heard if isinstance(event, kind) and bot in (None, who)]

    def progress(self, command_id: str, bot: str | None = None) -> list[Emit]:
        return [emit for emit in self.heard(Emit, bot) if emit.event_id == command_id]

    def outcome(self, command_id: str, bot: str | None = None) -> Emit | None:
        """A command's final state, once there is one."""
        return next((emit for emit in self.progress(command_id, bot) if emit.final), None)

    def wait(self, until: Callable[[], T], timeout: float = 30) -> T:
        """Block until `until()` is true or the time is up, and return it. Raises if the token was refused."""
        with self._changed:
            self._changed.wait_for(lambda: self.bus.error or until(), timeout)
            if self.bus.error:
                raise self.bus.error
            return until()

    def _hear(self, event: Event, sender: str) -> None:
        if self._seen.add(f"{sender} {event.id}"):  # one whose arrival was in doubt is sent again
            with self._changed:
                self._heard.append(Heard(sender, event))
                self._changed.notify_all()
            for listener in self.listeners:
                listener(sender, event)

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()
