"""Finds the answer in what a model wrote."""

import json
import re

_TAGS = "think|thinking|thought|reason|reasoning|reflection|scratchpad|analysis"
_OPENS = rf"<(?:{_TAGS})>|\[think\]|<\|channel\|>analysis"
_CLOSES = rf"</(?:{_TAGS})>|\[/think\]|<\|channel\|>final"
_SPAN = re.compile(rf"(?:{_OPENS}).*?(?:{_CLOSES}|\Z)", re.IGNORECASE | re.DOTALL)
_END = re.compile(_CLOSES, re.IGNORECASE)
_FENCED = re.compile(r"```(?:json)?(.*)```", re.IGNORECASE | re.DOTALL)


def without_reasoning(content: str) -> str:
    """Some servers put the opening tag in the prompt, so a closing tag alone also ends reasoning."""
    return _END.split(_SPAN.sub("", content))[-1]


def final_answer(content: str) -> str:
    """The JSON outside any reasoning, without the prose or code fence around it.

    Reasoning that never ends holds no answer.
    """
    if _is_json(content):
        return content
    answer = without_reasoning(content).strip()
    for whole in filter(_is_json, (answer, *_FENCED.findall(answer))):
        return whole.strip()
    start, end = answer.find("{"), answer.rfind("}")
    return answer[start : end + 1] if 0 <= start < end else answer


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
