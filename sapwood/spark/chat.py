"""The commands that a character makes in a user's chat.

AIRI empties their destinations, so its server gives them to nobody. But it also broadcasts the character's
whole answer, and that holds each call of the command tool and the tool's result.
"""

import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from cachetools import TTLCache

from sapwood.spark.events import Command
from sapwood.spark.frames import LARGEST_FRAME, TOO_LARGE, BadFrame, checked, text_at

TOOL = "builtIn_emitSparkCommand"

_RECEIPT = re.compile(r"sent \((\S{1,200}?)\)")  # the tool's result gives the command's id
_UNNAMED = "chat-"  # how the id begins where it does not
_TURN_SECONDS = 120  # from a call of the tool to the end of the answer, at the most


class ToolCall(NamedTuple):
    command_id: str
    arguments: str

    def command(self) -> Command:
        """The tool's arguments are a command's fields, but for the ids and two lists of pairs."""
        if len(self.arguments) > LARGEST_FRAME:
            raise BadFrame(TOO_LARGE)
        try:
            fields = msgspec.json.decode(self.arguments, type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            raise BadFrame(f"the arguments of {TOOL} are not a JSON object") from None
        guidance = fields.get("guidance")
        if traits := _objects(guidance, "persona"):
            persona = {text_at(trait, "traits"): trait.get("strength") for trait in traits}
            fields["guidance"] = {**fields["guidance"], "persona": persona}
        elif isinstance(guidance, dict) and guidance.get("persona") == []:
            del guidance["persona"]
        for context in _objects(fields, "contexts"):
            context.pop("metadata", None)
        return checked(Command, {**fields, "commandId": self.command_id})


def tool_calls(answer: dict[str, Any]) -> Iterator[ToolCall]:
    """Those in the data of a chat message. One that the tool refused sent nothing, and is left out."""
    message = answer.get("message")
    if not isinstance(message, dict):
        return
    slices = _objects(message, "slices")
    results = {text_at(each, "id"): each for each in (*slices, *_objects(message, "tool_results"))}
    for call in (each.get("toolCall") for each in slices if each.get("type") == "tool-call"):
        if not isinstance(call, dict) or call.get("toolName") != TOOL:
            continue
        call_id, arguments = text_at(call, "toolCallId"), call.get("args")
        result = results.get(call_id, {})
        if result.get("isError"):
            continue
        if not isinstance(arguments, str):
            arguments = msgspec.json.encode(arguments).decode()
        if receipt := _RECEIPT.search(text_at(result, "result")):
            yield ToolCall(receipt[1], arguments)
        else:  # Some providers number their calls afresh in each answer.
            turn = message.get("id"), message.get("createdAt")
            digest = sha256(msgspec.json.encode([turn, call_id, arguments])).hexdigest()
            yield ToolCall(_UNNAMED + digest[:32], arguments)


class Echoes:
    """Once AIRI delivers these commands, each comes by both ways. With no id to go by, its words tell."""

    def __init__(self) -> None:
        self._unpaired: TTLCache[tuple[int, bool], list[str]] = TTLCache(256, _TURN_SECONDS)

    def is_echo(self, command: Command) -> bool:
        options = command.guidance.options if command.guidance else ()
        words = hash((command.intent, *((option.label, *option.steps) for option in options)))
        unnamed = command.command_id.startswith(_UNNAMED)
        if twins := self._unpaired.get((words, not unnamed)):
            twins.pop()
            return True
        self._unpaired[words, unnamed] = [*self._unpaired.get((words, unnamed), ())[-15:], command.command_id]
        return False


def _objects(value: Any, key: str) -> list[dict[str, Any]]:
    """The objects in the list at a key of loose JSON."""
    found = value.get(key) if isinstance(value, dict) else None
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []
