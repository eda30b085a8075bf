"""Reading players' lines on a server that sends them as system messages, as chat plugins do."""

import logging
import re
from collections.abc import Collection, Sequence

from sapwood.bridge.events import Announced, Event, Said
from sapwood.bridge.mineflayer.endings import JoinError

log = logging.getLogger(__name__)

USUAL = "<{player}> {text}"
# No field before the text can hold a space or a sign, so nothing that a player types can pass for a sender.
_FIELDS = {
    "{player}": r"(?P<player>\w{1,16})",
    "{rank}": r"\w{0,32}",
    "{text}": r"(?P<text>.+)",
    "{whisper}": r"(?P<whisper>.+)",
}


class ChatFormats:
    """Finds players' lines among system messages, by formats such as `<{player}> {text}`."""

    def __init__(self, formats: Sequence[str] = ()) -> None:
        self._patterns = [_pattern(each) for each in ([formats] if isinstance(formats, str) else formats)]
        self._warned = bool(formats)

    def read(self, event: Event, me: str, others: Collection[str]) -> Event | None:
        """The event as the agent should have it. The echo of the body's own line is None."""
        if not isinstance(event, Announced):
            return event
        for pattern in self._patterns:
            if not (line := pattern.fullmatch(event.text)):
                continue
            sender, whisper = line["player"], line.lastgroup == "whisper"
            if sender in others:
                return Said(sender, line["whisper" if whisper else "text"], whisper)
            return None if sender == me else event
        if not self._warned and any(event.text.startswith(f"<{name}> ") for name in others):
            self._warned = True
            log.warning(
                "This server sends chat as system messages, which name no sender, so orders in chat are "
                'not heard. To trust their text, put chat_formats = ["%s"] in the settings.',
                USUAL,
            )
        return event


def _pattern(written: str) -> re.Pattern[str]:
    parts = re.split(r"(\{\w*\})", written)
    named = [field for field in parts[1::2] if field != "{rank}"]
    if named not in (["{player}", "{text}"], ["{player}", "{whisper}"]) or parts[-2] == "{rank}":
        raise JoinError(
            f"The chat format {written!r} cannot be read; give it {{player}} and then {{text}} or "
            f"{{whisper}}, as in {USUAL!r}. Any other word is {{rank}}."
        )
    if not all(re.search(r"\W", between, re.ASCII) for between in parts[2:-1:2]):
        raise JoinError(
            f"The chat format {written!r} would let one name pass for another; "
            "put the server's spaces or signs between its fields."
        )
    return re.compile("".join(_FIELDS.get(part, re.escape(part)) for part in parts), re.ASCII)
