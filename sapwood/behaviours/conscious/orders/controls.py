"""The orders that act on the tasks instead of becoming one, and so work whatever holds the body."""

from collections.abc import Callable, Sequence

from sapwood.behaviours.conscious.orders.clauses import (
    Clause,
    Words,
    breaks,
    plain,
    without_asides,
    without_courtesies,
)
from sapwood.behaviours.conscious.orders.english import COPULAS, DETERMINERS, PRONOUNS
from sapwood.behaviours.conscious.orders.patterns import Phrases
from sapwood.behaviours.conscious.orders.rules import is_a_remark
from sapwood.behaviours.conscious.orders.slips import surely_meant

_THE_WORK = (
    "[with] [the|your|that|this|all|my] [current|last] [it|that|everything|work|working|task|tasks|order]"
)
_CONTROLS = {
    "stop": Phrases(
        f"stop|halt|cancel|abort|quit {_THE_WORK}",
        "cancel|quit what|whatever you are doing",
        "never mind [that|it]",
        "forget|scratch|scrap [about] it|that",
        "[that is] enough",
        "that will do",
        "cut|knock it out|off",
        "give up",
        "no stop",
        "wait no",
    ),
    "pause": Phrases(
        f"pause|wait {_THE_WORK}",
        "hold|hang on|up [a|one] [sec|second|moment|minute]",
        "wait|one|1|just [a|one] sec|second|moment|minute",
        "give me a|one sec|second|moment|minute",
        "wait up",
        "wait for me",
        "take a break",
    ),
    "resume": Phrases(
        f"resume|continue|unpause|proceed {_THE_WORK}",
        f"carry|go on {_THE_WORK}",
        "go ahead",
        "keep going|working",
        "keep it up",
        "do not stop",
        "[get|go] back to work|it",
        "as you were",
    ),
    "status": Phrases(
        "status|progress [report|update]",
        "what [are] you doing",
        "what are you up to",
        "what are you working on",
        "what is your|the status|progress|task",
        "what is up",
        "how is it going",
        "[are] you done|finished|busy [yet]",
        "[are] you [still] there",
        "where are you going",
        "done yet",
        "how much longer",
        "how far along are you",
        "how long [will|does] [it|that|this] [take|left]",
        "what is left [to do]",
        "what is next|taking [so] [long]",
        "[are] you stuck",
        "hurry [up]",
    ),
    "help": Phrases("help|commands", "what can you do", "what [are] [your] commands", "list|show commands"),
}
_SPELLINGS = ("stop", "cancel", "pause", "wait", "resume", "continue", "status")
_NOT_YET = {
    "at",
    "by",
    "when",
    "after",
    "if",
    "once",
    "before",
    "in",
    "unless",
    *COPULAS,
}  # "stop at the river"
_NEVER_MIND = ["never", "mind"]
_LONGEST = 10  # words


def control_word(clause: Clause) -> str | None:
    """Which of stop, pause, resume, status and help a clause is, if any."""
    word = _control(clause.words)
    if word == "pause" and "here" in clause.plain:  # That is about the body, which a skill may see to.
        return None
    is_idiom = clause.plain[:3] == ["drop", "everything", "and"]
    return word or ("stop" if is_idiom or _stops(clause.words) else None)


def take_controls(
    clauses: Sequence[Clause], is_a_skill: Callable[[Clause], bool] = lambda clause: False
) -> tuple[list[str], list[Clause]]:
    """The controls that a line opens with, and the clauses that are left."""
    controls: list[str] = []
    left = list(clauses)
    while left and (word := control_word(left[0])) and not is_a_skill(left[0]):
        if word not in controls[-1:]:
            controls.append(word)
        left[:1] = _after_stop(left[0]) if word == "stop" else []
    while len(left) > 1 and left[-1].plain == ["stop"]:  # a task ends by itself
        left.pop()
    return controls, left


def _control(words: Words) -> str | None:
    if len(words) > _LONGEST:
        return None
    first, *rest = plain(words)
    said = [surely_meant(first, _SPELLINGS) or first, *rest]
    if set(rest) == {first}:  # "wait wait wait"
        del said[1:]
    found = (word for word, phrases in _CONTROLS.items() if said in phrases)
    return next(found, None) or next(filter(None, map(_control, without_asides(words))), None)


def _stops(words: Words) -> bool:
    """Whether its first part is a stop, as in "stop digging" and "never mind, come here"."""
    words = words[: next(iter(breaks(words)), (len(words),))[0]]
    first, *rest = plain(words)
    if [first, *rest[:2]] == ["that", "is", "enough"]:
        return True
    if [first, *rest[:1]] == _NEVER_MIND or (
        first in ("quit", "cancel") and rest and rest[0].endswith("ing")
    ):
        return True
    if (surely_meant(first, ["stop"]) or first) == "stop":
        return _NOT_YET.isdisjoint(rest[:1] + rest[1:2] * rest[:1].count("it")) and not {"if", "when"} & {
            *rest
        }
    return _control(words) == "stop" or (len(words) <= _LONGEST and any(map(_stops, without_asides(words))))


def _after_stop(clause: Clause) -> list[Clause]:
    """The order in "stop, come here" or "stop digging and come here"."""
    starts = [start for _, start in breaks(clause.words)]
    if clause.plain[:2] == _NEVER_MIND and DETERMINERS.union(PRONOUNS).isdisjoint(clause.plain[2:3]):
        starts.insert(0, 2)
    rest = next((without_courtesies(clause.words[start:]).words for start in starts), ())
    is_idle = is_a_remark(rest) and "here" not in plain(rest)
    return [] if is_idle else [Clause(rest, clause.tail)]
