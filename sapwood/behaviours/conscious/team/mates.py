"""What a member knows of its team. All of it comes through the inbox, so each member replays alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from sapwood.errors import SapwoodError
from sapwood.mind.inbox import Inbox
from sapwood.trees import Script, script

T = TypeVar("T")

Claim: TypeAlias = str | int | tuple[int, ...]
"""What can be claimed: a name of your own, an entity's id or a cell."""

ROSTER, LETTER = "team roster", "team letter"
"""The inbox's topics."""


class Roster(Struct, frozen=True):
    members: tuple[str, ...] = ()
    present: tuple[str, ...] = ()
    """Those that are in the game, and are being ticked."""


class Letter(Struct, omit_defaults=True):
    """All that a member has to tell after one tick. `afresh`, its pins replace the earlier ones."""

    sender: str
    messages: list[tuple[str, str | None, Any]] = []  # topic, addressee and payload
    pins: dict[str, Any] = {}
    claims: list[Claim] | None = None
    afresh: bool = False


class Mates:
    """An agent's `ctx.team`. An agent that is in no team gets every claim, and its messages go nowhere."""

    def __init__(self, name: str, inbox: Inbox) -> None:
        self.name = name
        self.members: tuple[str, ...] = ()
        """Everyone's name, this agent's too. Empty if it is in no team."""
        self.present: tuple[str, ...] = ()
        """The members that are in the game. The first of them takes the team's orders."""
        self.taken: dict[Claim, str] = {}
        """What the others have claimed, and which of them."""
        self.on_roster: list[Callable[[Roster], None]] = []
        """Each is given the former roster, whenever there is a new one."""
        self.before_sending: list[Callable[[], None]] = []
        self.post: Callable[[Letter], object] = lambda letter: None
        """The `Team` sets this. In a replay, letters go nowhere."""
        self._letter = Letter(name)
        self._pins: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._claims: dict[Claim, None] = {}
        self._claims_sent: list[Claim] = []
        self._handlers: defaultdict[str, list[tuple[Any, Callable[[str, Any], object]]]] = defaultdict(list)
        inbox.on(ROSTER, Roster, self._enrol)
        inbox.on(LETTER, Letter, self._read)

    def send(self, topic: str, payload: object = None, to: str | None = None) -> None:
        """Tell all who are present, or one of them, by their next tick. The payload is plain data."""
        if to is not None and self.members and to not in self.members:
            raise SapwoodError(f"{to!r} is not in the team; its members are {', '.join(self.members)}.")
        if self.members:
            self._letter.messages.append((topic, to, _plain(payload)))

    def on(self, topic: str, kind: type[T], handler: Callable[[str, T], object]) -> None:
        """Call `handler(sender, payload)` before the tree is ticked, with the payload as a `kind`."""
        self._handlers[topic].append((kind, handler))

    def pin(self, key: str, value: object) -> None:
        """Show the others a value until it is changed, or taken down with None."""
        mine, value = self._pins[self.name], _plain(value)
        if mine.get(key) != value:
            self._letter.pins[key] = mine[key] = value
            if value is None:
                del mine[key]

    def pinned(self, key: str, kind: type[T], *, gone_too: bool = False) -> dict[str, T]:
        """What each member that is present has pinned under a key, this one too, in the team's order."""
        names, pins = (self.members if gone_too else self.present) or (self.name,), self._pins
        return {name: msgspec.convert(pins[name][key], kind) for name in names if key in pins[name]}

    def unpin(self, is_stale: Callable[[str], bool]) -> None:
        for key in list(filter(is_stale, self._pins[self.name])):
            self.pin(key, None)

    def claim(self, what: Claim) -> bool:
        """Take something until `release`, unless another has it. Says whether this agent has it now."""
        if what in self.taken:
            return False
        self._claims[what] = None
        return True

    def holds(self, what: Claim) -> bool:
        return what in self._claims

    def release(self, what: Claim) -> None:
        self._claims.pop(what, None)

    @contextmanager
    def claiming(self) -> Iterator[Callable[[Claim], bool]]:
        """Gives a `claim` that holds one thing at a time. An interruption releases it, as leaving does."""
        held: list[Claim] = []

        def claim(what: Claim) -> bool:
            while held:
                self.release(held.pop())
            if what not in self._claims:
                held.append(what)
            return self.claim(what)

        try:
            yield claim
        finally:
            for what in held:
                self.release(what)

    @script
    def in_turn(self, what: Claim, work: Script[T]) -> Script[T]:
        """Wait until something is free, and hold it while a script runs."""
        with self.claiming() as claim:
            while not claim(what):
                yield None
            return (yield from work)

    def tick(self) -> None:
        """Send this tick's letter, if there is anything to tell."""
        for hook in self.before_sending:
            hook()
        letter, claims = self._letter, list(self._claims)
        if claims != self._claims_sent or letter.afresh:
            letter.claims = self._claims_sent = claims
        if letter.messages or letter.pins or letter.claims is not None:
            self._letter = Letter(self.name)
            self.post(letter)

    def _enrol(self, roster: Roster) -> None:
        former = Roster(self.members, self.present)
        self.members, self.present = roster.members, roster.present
        self.taken = {what: who for what, who in self.taken.items() if who in roster.present}
        self._letter.afresh, self._letter.pins = True, dict(self._pins[self.name])
        for listener in self.on_roster:
            listener(former)

    def _read(self, letter: Letter) -> None:
        sender = letter.sender
        if letter.afresh:
            self._pins[sender].clear()
        pins = self._pins[sender]
        for key, value in letter.pins.items():
            pins[key] = value
            if value is None:
                del pins[key]
        if letter.claims is not None:
            self._note_claims(sender, letter.claims)
        for topic, to, payload in letter.messages:
            for kind, handler in self._handlers.get(topic, ()) if to in (None, self.name) else ():
                try:
                    converted = msgspec.convert(payload, kind)
                except msgspec.ValidationError as error:
                    raise SapwoodError(f"{sender}'s message on {topic!r} does not fit: {error}.") from None
                handler(sender, converted)

    def _note_claims(self, sender: str, claims: list[Claim]) -> None:
        """Claims cross if members tick on different threads. The earlier in the team then keeps its own."""
        is_senior = self.members.index(sender) < self.members.index(self.name)
        self.taken = {what: who for what, who in self.taken.items() if who != sender}
        for what in claims:
            if is_senior or what not in self._claims:
                self.release(what)
                self.taken[what] = sender


def _plain(value: object) -> Any:
    """A copy, as it will arrive."""
    try:
        return msgspec.json.decode(msgspec.json.encode(value))
    except TypeError as error:
        raise SapwoodError(f"A team is told plain data, such as a dict or a dataclass: {error}.") from None
