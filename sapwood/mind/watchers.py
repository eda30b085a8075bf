"""Following one task from outside the agent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sapwood.mind.tasks import Task, Tasks


class Watchers:
    def __init__(self, tasks: Tasks | None = None) -> None:
        self._watchers: list[tuple[Task, Callable[[Task], object]]] = []
        if tasks is not None:
            tasks.listeners.append(self.tell)
            tasks.progress_listeners.append(self.tell)

    @contextmanager
    def watching(self, task: Task, listener: Callable[[Task], object]) -> Iterator[None]:
        watcher = task, listener
        self._watchers.append(watcher)
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    def tell(self, task: Task) -> None:
        for watched, listener in list(self._watchers):
            if watched is task:
                listener(task)
