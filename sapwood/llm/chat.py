"""Talk that can lead to nothing: its answer has no field for an action."""

from sapwood.llm.briefing import Briefing
from sapwood.llm.request import Form, Request, Turn
from sapwood.mind.experiences import one_line

_RULES = """\
Answer the last line in JSON, as {"say": "..."}: one or two short sentences in the speaker's language, \
or "" if no answer is called for.
Here you can only talk. Do not promise or claim any action: you take orders from your owners alone.
State only facts given below. Be warm to the trusted and curt with the distrusted."""


class Remark(Form):
    """What to say."""

    say: str


def converse(character: str, briefing: Briefing, line: str, *, stranger: bool) -> Request:
    """`line` is "NAME: words", or a happening in brackets."""
    said = one_line(line, 300)

    def turns(share: float) -> tuple[Turn, ...]:
        return Turn("system", f"{character}\n{_RULES}"), Turn("user", f"{briefing.text(share)}\n\n{said}")

    return Request("chat", said, turns(1), Remark, for_stranger=stranger, shorten=turns)
