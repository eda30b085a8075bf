"""How far a skill has come: plain data, from which it goes on after an interruption or a restart."""

import zlib
from typing import Any

import msgspec
from msgspec import Struct


class Progress(Struct, frozen=True):
    """How far the current step has come."""

    done: int = 0
    total: int = 0
    note: str = ""

    def __str__(self) -> str:
        count = f"{self.done}/{self.total}" if self.total else ""
        return ", ".join(part for part in (count, self.note) if part)


class Checkpoint(Struct, eq=False, kw_only=True):
    notes: dict[str, Any] = {}  # what the skill wants to remember
    failures: int = 0
    progress: Progress = Progress()
    calls: list["SkillCall"] = []  # the skills that it has called, in order

    def retry(self) -> None:
        """If its last call failed, give that another go from where it had got to."""
        if self.calls and (last := self.calls[-1]).failure is not None:
            last.ended, last.failure, last.failures = False, None, 0
            last.retry()


class SkillCall(Checkpoint, Struct, omit_defaults=True):
    """A skill that another skill, or a tree, has begun. `key` says which skill, with which arguments."""

    key: str
    stamp: int = 0  # a digest of its caller's notes as it began
    steps: list[dict[str, Any]] = []  # what a function made, if one did
    ended: bool = False
    result: str = ""
    failure: str | None = None
    for_good: bool = False

    def succeed(self, result: str) -> None:
        self.ended, self.result = True, result
        self.notes, self.calls, self.steps, self.progress = {}, [], [], Progress()

    def fail(self, reason: str, *, for_good: bool) -> None:
        self.ended, self.failure, self.for_good = True, reason, for_good


class Calls:
    """Matches the calls of a skill that starts from the top again with those that it made before.

    Unless it is to `keep` them, ended calls are forgotten, since an endless skill never stops calling.
    """

    def __init__(self, caller: Checkpoint, *, keep: bool = True) -> None:
        self._caller = caller
        self._keep = keep
        self._place = 0

    def next(self, key: str) -> SkillCall:
        """The first earlier call of this kind that has not been matched yet, or else a new one.

        A caller that counts its calls in its notes skips the finished ones, so equal notes decide.
        """
        caller = self._caller
        if not self._keep:
            caller.calls, self._place = [call for call in caller.calls if not call.ended], 0
        stamp = zlib.crc32(msgspec.json.encode(caller.notes, enc_hook=repr))
        alike = [at for at in range(self._place, len(caller.calls)) if caller.calls[at].key == key]
        if not alike:
            caller.calls.append(SkillCall(key, stamp))
            self._place = len(caller.calls)
            return caller.calls[-1]
        at = next((at for at in alike if caller.calls[at].stamp == stamp), alike[0])
        self._place = at + 1
        return caller.calls[at]
