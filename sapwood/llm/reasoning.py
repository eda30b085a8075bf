"""Finds the answer in what a model wrote."""

import json
import re

_TAGS = "think|thinking|thought|reason|reasoning|reflection|scratchpad|analysis"
_OPENS = rf"<(?:{_TAGS})>|\[think\]|<\|channel\|>analysis"
_CLOSES = rf"</(?:{_TAGS})>|\[/think\]|<\|channel\|>final"
_SPAN = re.compile(rf"(?:{_OPENS}).*?(?:{_CLOSES}|\Z)", re.IGNORECASE | re.DOTALL)
_END = re.compile(_CLOSES, re.IGNORECASE)


def final_answer(content: str) -> str:
    """The JSON object outside any reasoning, without the prose or code fence around it.

    Some servers put the opening tag in the prompt, so a closing tag alone also ends reasoning. Reasoning
    that never ends holds no answer.
    """
    try:
        json.loads(content)
    except (ValueError, RecursionError):
        answer = _END.split(_SPAN.sub("", content))[-1]
        start, end = answer.find("{"), answer.rfind("}")
        return answer[start : end + 1] if 0 <= start < end else answer.strip()
    return content
