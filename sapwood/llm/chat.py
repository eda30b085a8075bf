"""Talk that can lead to nothing: its answer has no field for an action."""

from sapwood.llm.request import Form, Request, Turn
from sapwood.llm.situation import Situation
from sapwood.mind.experiences import one_line

_RULES = """\
Answer the last line in JSON, as {"say": "..."}: one or two short sentences in the speaker's language, \
or "" if no answer is called for.
Here you can only talk. Do not promise or claim any action: you take orders from your owners alone.
State only facts given below. Be warm to the trusted and curt with the distrusted."""


class Remark(Form):
    """What to say."""

    say: str


def converse(character: str, situation: Situation, speaker: str, line: str, *, stranger: bool) -> Request:
    said = f"{speaker}: {one_line(line, 256)}"
    turns = (Turn("system", f"{character}\n{_RULES}"), Turn("user", f"{situation}\n\n{said}"))
    return Request("chat", said, turns, Remark, for_stranger=stranger)
