"""The options in a request besides its messages, and how they change when a host refuses one."""

import re
from typing import Any

from sapwood.llm.hosts import OLLAMA, OPENAI, Host

STEADY = 0.2  # Local servers default to 0.8 or more, at which small models lose the thread.
FIRST_CAP = 2000
HOSTED_CAP = 8000
THINKING_CAPS = 16_000, 32_000
_CAPS = "max_tokens", "max_completion_tokens"
_FORMATS = "response_format", "tools"

Options = dict[str, Any]


class Dialect:
    """It starts with what nearly every host takes, and keeps what it learns, so each refusal is met once."""

    def __init__(self, host: Host, max_tokens: int | None, temperature: float | None) -> None:
        self._given = max_tokens, temperature
        self._host = host
        self.forget()

    def forget(self) -> None:
        max_tokens, temperature = self._given
        self._cap_name = "max_completion_tokens" if self._host is OPENAI else "max_tokens"
        self._cap: int | None = max_tokens or (HOSTED_CAP if self._host.is_hosted else FIRST_CAP)
        self._temperature = STEADY if temperature is None and self._host.is_local else temperature
        # Ollama makes a model think unless told not to, which its default context has no room for.
        self._effort = "none" if self._host is OLLAMA else None
        self._unshaped: set[str] = set()

    def takes_shape(self, form: str) -> bool:
        """Whether the host may be told this form's shape outside the prompt."""
        return form not in self._unshaped

    def options(self, room: int) -> Options:
        """`room` is what the prompt leaves of the context. vLLM refuses a cap that is larger."""
        cap = min(FIRST_CAP, room) if self._cap == FIRST_CAP and not self._given[0] else self._cap
        options = {self._cap_name: cap, "temperature": self._temperature, "reasoning_effort": self._effort}
        return {name: value for name, value in options.items() if value is not None}

    def concede(self, sent: Options, form: str, complaint: str) -> bool:
        """Give up the option that a refusal names, or else the shape. False if nothing is left to give up."""
        if "max_tokens" in sent and re.search(r"(?i)support.*max_completion_tokens", complaint):
            self._cap_name = "max_completion_tokens"
        elif cap_in(sent) and not self._given[0] and re.search(r"max\w*_tokens|context length", complaint):
            self._cap = None
        elif "reasoning_effort" in sent and re.search(r"(?i)think|reason", complaint):
            self._effort = None
        else:
            return self.drop_shape(sent, form)
        return True

    def drop_shape(self, sent: Options, form: str) -> bool:
        """From now on the prompt alone says what to write. False if that is how it was."""
        self._unshaped.add(form)
        return any(name in sent for name in _FORMATS)

    def make_room(self, sent: Options) -> bool:
        """After thinking used up the cap: raise it, and at last ask for no thinking. False if it cannot."""
        cap = cap_in(sent)
        larger = [each for each in THINKING_CAPS if cap and each > cap]
        if self._given[0] or (not larger and "reasoning_effort" in sent):
            return False
        self._cap = larger[0] if larger else cap
        if len(larger) < len(THINKING_CAPS):
            self._effort = "none"
        return True


def cap_in(sent: Options) -> int | None:
    return next((sent[name] for name in _CAPS if name in sent), None)
