"""What happened to an agent and why: the timeline that tests, the terminal and the dashboard show."""

from collections import deque
from collections.abc import Callable, Iterator

from msgspec import Struct


class Entry(Struct, frozen=True, gc=False):
    """One happening. `cause` is the id of the entry that led to it."""

    id: int
    tick: int
    kind: str
    text: str
    cause: int | None = None
    detail: dict[str, str | int | float] | None = None


class Journal:
    """The latest entries, oldest first. Written on the tick only.

    The built-in kinds are percept, chat, say, reflex, mode, task, step, action, model, mind and airi.
    """

    def __init__(self, size: int = 2000) -> None:
        self.tick = 0
        self.listeners: list[Callable[[Entry], None]] = []
        self._entries: deque[Entry] = deque(maxlen=size)
        self.written = 0
        """How many entries there have ever been."""

    def note(self, kind: str, text: str, cause: int | None = None, **detail: str | int | float) -> int:
        """Add an entry and return its id, for what follows from it to name as its cause."""
        self.written += 1
        entry = Entry(self.written, self.tick, kind, text, cause, detail or None)
        self._entries.append(entry)
        for listener in self.listeners:
            listener(entry)
        return entry.id

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
