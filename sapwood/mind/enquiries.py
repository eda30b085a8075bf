"""Asking the memory from outside the agent."""

from concurrent.futures import Future

from sapwood.mind.experiences import Recollection
from sapwood.mind.inbox import Inbox
from sapwood.mind.memory import Memory


class Enquiries:
    """A cue goes through the inbox, so that any thread may ask and a recording has it."""

    def __init__(self, memory: Memory, inbox: Inbox) -> None:
        self._memory, self._inbox = memory, inbox
        self._waiting: list[tuple[str, Future[Recollection]]] = []
        inbox.on("recall", str, self._look_up)

    def recall(self, cue: str) -> Future[Recollection]:
        answer: Future[Recollection] = Future()
        self._waiting.append((cue, answer))
        self._inbox.post("recall", cue, bounded=False)
        return answer

    def _look_up(self, cue: str) -> None:
        def answer(found: Recollection) -> None:
            for asked in [each for each in self._waiting if each[0] == cue]:
                self._waiting.remove(asked)
                asked[1].set_result(found)

        self._memory.recall(cue, answer, hearsay=True)
