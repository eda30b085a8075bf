"""The orders that act on the tasks instead of becoming one, and so work whatever holds the body."""

from collections.abc import Sequence

from sapwood.behaviours.conscious.orders.reading import Clause

_CONTROLS = {
    **dict.fromkeys(("stop", "halt", "cancel", "abort"), "stop"),
    **dict.fromkeys(("pause", "wait"), "pause"),
    **dict.fromkeys(("resume", "continue", "unpause"), "resume"),
    "status": "status",
    "help": "help",
}
_FILLERS = {"it", "that", "all", "everything", "work", "working", "task", "report"}
_NOT_YET = {"at", "by", "when", "after", "if", "once", "before"}  # "stop at the river"


def control_word(clause: Clause) -> str | None:
    """Which of stop, pause, resume, status and help a clause is, if any."""
    first, *rest = clause.plain
    if first == "stop":
        return None if _NOT_YET.intersection(rest[:1]) else "stop"
    return _CONTROLS.get(first) if _FILLERS.issuperset(rest) else None


def take_controls(clauses: Sequence[Clause]) -> tuple[list[str], list[Clause]]:
    """The controls that a line opens with, and the clauses that are left."""
    controls: list[str] = []
    left = list(clauses)
    while left and (word := control_word(left[0])):
        if word not in controls[-1:]:
            controls.append(word)
        left[:1] = _after_stop(left[0]) if word == "stop" else []
    while len(left) > 1 and left[-1].plain == ["stop"]:  # a task ends by itself
        left.pop()
    return controls, left


def _after_stop(clause: Clause) -> list[Clause]:
    """The order in "stop, come here" or "stop digging and come here"."""
    words = clause.words
    for index, word in enumerate(words[:-1]):
        joins = word.plain == "and" or word.typed.endswith((",", ".", "!", ";"))
        if joins and words[index + 1].plain != "and":
            return [Clause(words[index + 1 :], clause.tail)]
    return []
