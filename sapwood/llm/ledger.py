"""The file that carries the last hour's spending over a restart, and between programs."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

VERSION = 1
BUSY_SECONDS = 3.0  # to wait for another program that is writing it

log = logging.getLogger(__name__)


class Charge(Struct):
    """One call. Its tokens are added as they are spent."""

    id: str
    at: float
    for_stranger: bool
    tokens: int = 0


class _Header(Struct):
    version: int


class _Book(_Header):
    accounts: dict[str, list[Charge]]


def default_file() -> Path:
    from platformdirs import user_data_path

    return user_data_path("sapwood") / "spending.json"


class Ledger:
    """One account in the file. If the file is of no use, it says so once and the caps go on in memory."""

    def __init__(self, file: Path, account: str) -> None:
        self._file = file.expanduser().absolute()
        self._account = account
        self._warned = False

    @contextmanager
    def opened(self, since: float) -> Iterator[list[Charge]]:
        """The account's charges, locked against other programs. What the list then holds is saved."""
        from filelock import FileLock

        with ExitStack() as held:
            try:
                held.enter_context(FileLock(f"{self._file}.lock", timeout=BUSY_SECONDS))
                book = self._read()
            except OSError as error:
                self._warn(f"cannot be opened ({error.strerror or 'it is locked'})")
                book = None
            if book is None:
                yield []
                return
            before = msgspec.json.encode(book)
            yield book.accounts.setdefault(self._account, [])
            kept = {name: [each for each in old if each.at > since] for name, old in book.accounts.items()}
            after = msgspec.json.encode(_Book(VERSION, {name: new for name, new in kept.items() if new}))
            if after != before:
                self._write(after)

    def _read(self) -> _Book | None:
        try:
            data = self._file.read_bytes().removeprefix(b"\xef\xbb\xbf")
            if msgspec.json.decode(data, type=_Header).version > VERSION:
                self._warn("has a newer format, so upgrade Sapwood")
                return None
            return msgspec.json.decode(data, type=_Book)
        except FileNotFoundError:
            pass
        except (ValueError, msgspec.DecodeError, RecursionError):
            self._file.replace(f"{self._file}.damaged")
            log.warning("The spending file %s was damaged, so it was set aside.", self._file)
        return _Book(VERSION, {})

    def _write(self, data: bytes) -> None:
        """By way of another file, so that a crash leaves the old or the new one whole."""
        draft = Path(f"{self._file}.part")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file)
            draft.replace(self._file)
        except OSError as error:
            self._warn(f"cannot be written ({error.strerror})")

    def _warn(self, problem: str) -> None:
        if not self._warned:
            log.warning("The spending file %s %s. The caps hold only until a restart.", self._file, problem)
        self._warned = True
