"""What the agent says: split, merged and paced so that a server never kicks it for chat."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sapwood.mind.journal import Journal

LONGEST_PIECE = 230  # a server takes 256 UTF-16 units, and a whisper spends up to 22 on "/msg NAME "
LONGEST_TEXT = 2000
MOST_WAITING = 40

# A vanilla server adds 20 to a player's count for each line, takes 1 off each tick, and kicks above 200.
# The margins cover a server that lags, and lines that arrive in a bunch.
LINE_COST = 24
ALLOWANCE = 144


@dataclass
class _Piece:
    to: str | None
    parts: list[str]
    confirmed: bool = False

    @property
    def text(self) -> str:
        *earlier, last = self.parts
        return " ".join([*(part if part[-1] in ".!?:,;" else f"{part} |" for part in earlier), last])


class Voice:
    """The outgoing chat queue. It calls `send(text, to)` at most once a tick; `to` is None for open chat."""

    def __init__(self, send: Callable[[str, str | None], object], journal: Journal) -> None:
        self._send = send
        self._journal = journal
        self._waiting: deque[_Piece] = deque()
        self._sent: deque[_Piece] = deque(maxlen=MOST_WAITING)
        self._paid_off = 0  # the tick at which the server's count is back to zero

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def is_waiting(self, text: str) -> bool:
        """Whether the end of a text has yet to be sent."""
        return _ending(text, self._waiting) is not None

    def is_unconfirmed(self, text: str) -> bool:
        """Whether the end of a text was sent, and the game has not shown it back."""
        piece = _ending(text, self._sent)
        return piece is not None and not piece.confirmed

    def confirm(self, line: str) -> None:
        """Note that the game has shown a line back."""
        for piece in self._sent:
            piece.confirmed |= piece.text == line

    def say(self, text: str, to: str | None = None, cause: int | None = None) -> None:
        """Queue a text, as a whisper if `to` is given. Past a backlog of 40 lines, the oldest are dropped."""
        pieces = list(_pieces(text))
        if not pieces:
            return
        self._journal.note("say", " ".join(pieces), cause, **({"to": to} if to else {}))
        if len(pieces) > 1:
            self._waiting.extend(_Piece(to, [piece]) for piece in pieces)
        elif not self._merge(pieces[0], to):
            self._waiting.append(_Piece(to, pieces))
        while len(self._waiting) > MOST_WAITING:
            self._waiting.popleft()

    def tick(self) -> None:
        """Send the next line, if the server would take it."""
        if self._waiting:
            now = self._journal.tick
            paid_off = max(self._paid_off, now) + LINE_COST
            if paid_off - now <= ALLOWANCE:
                self._paid_off = paid_off
                piece = self._waiting.popleft()
                self._sent.append(piece)
                self._send(piece.text, piece.to)

    def _merge(self, text: str, to: str | None) -> bool:
        last = next((piece for piece in reversed(self._waiting) if piece.to == to), None)
        if last is None:
            return False
        if last.parts[-1] == text:
            return True
        if _width(last.text) + _width(text) + len(" | ") > LONGEST_PIECE:
            return False
        last.parts.append(text)
        return True


def is_sayable(text: str) -> bool:
    return any(_pieces(text))


def _ending(text: str, pieces: deque[_Piece]) -> _Piece | None:
    """The latest piece that carries the end of a text."""
    last = ["", *_pieces(text)][-1]
    return next((piece for piece in reversed(pieces) if last in piece.parts), None)


def _pieces(text: str) -> Iterator[str]:
    """Lines that a server takes as chat. It kicks for "§" and control characters, and runs a leading "/"."""
    legal = (letter if letter.isprintable() and letter != "§" else " " for letter in text[:LONGEST_TEXT])
    rest = " ".join("".join(legal).split())
    while rest := rest.lstrip("/ "):
        end = LONGEST_PIECE
        while (excess := _width(rest[:end]) - LONGEST_PIECE) > 0:
            end -= (excess + 1) // 2
        if end < len(rest):
            sentence = max(rest.rfind(mark, end // 2, end) for mark in (". ", "! ", "? "))
            end = sentence + 1 or max(rest.rfind(" ", 0, end + 1), 0) or end
        yield rest[:end]
        rest = rest[end:]


def _width(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
