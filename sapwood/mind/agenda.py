"""The work in hand, as it is kept between runs."""

import zlib
from typing import Any, TypeVar

import msgspec

from sapwood.mind.checkpoints import SkillCall
from sapwood.mind.memory import Memory
from sapwood.mind.tasks import Task, Tasks

T = TypeVar("T")

_CHECK = "check"


class Agenda:
    """A skill trusts its notes, so each record has a checksum. One that is damaged costs only itself."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tasks = memory.shelf("tasks", list[Any])
        self._skills = memory.shelf("unfinished skills", dict[str, Any])

    def tasks(self) -> list[Task]:
        """The open tasks of the last run."""
        read = (self._read(record, Task, _title(record)) for record in self._tasks.get("open", []))
        return [task for task in read if task is not None]

    def skills(self) -> dict[str, SkillCall]:
        """The skills that the tree's own nodes had begun."""
        saved = self._skills.get("all", {}).items()
        read = {path: self._read(record, SkillCall, f"the checkpoint of {path}") for path, record in saved}
        return {path: call for path, call in read.items() if call is not None}

    def shelve(self, tasks: Tasks) -> None:
        self._tasks["open"] = [_sealed(task) for task in tasks.open if task.physical]
        self._skills["all"] = {path: _sealed(call) for path, call in tasks.unfinished.items()}

    def _read(self, record: Any, kind: type[T], title: str) -> T | None:
        try:
            found = msgspec.convert(record, kind)
        except msgspec.ValidationError:
            found = None
        if found is None or not _is_sound(record, found):
            self._memory.lose(title)
            return None
        return found


def _sealed(work: Task | SkillCall) -> dict[str, Any]:
    record = msgspec.to_builtins(work)
    return {**record, _CHECK: _checksum(record)}


def _is_sound(record: dict[str, Any], work: object) -> bool:
    if _CHECK in record:
        return bool(record[_CHECK] == _checksum({key: record[key] for key in record if key != _CHECK}))
    return not isinstance(work, Task) or 0 <= work.position <= len(work.steps)  # Format 1 has no checksums.


def _checksum(record: dict[str, Any]) -> int:
    return zlib.crc32(msgspec.json.encode(record))


def _title(record: Any) -> str:
    """Without its words, which may have been whispered."""
    requester = record.get("requester") if isinstance(record, dict) else None
    return f"a task of {requester}'s" if isinstance(requester, str) else "a task"
