"""Talk that leads to no action: answers to strangers, and remarks on what happens."""

from dataclasses import dataclass

from sapwood.behaviours.conscious.conscious import Line
from sapwood.behaviours.conscious.thinking import honesty
from sapwood.behaviours.conscious.thinking.asker import Asker, Talk
from sapwood.llm.chat import converse
from sapwood.mind import Failure
from sapwood.mind.experiences import one_line
from sapwood.trees import Script

MOST_WAITING = 4
LONGEST_REPLY = 400
COMPLAIN_EVERY = 6000  # ticks


@dataclass(frozen=True, eq=False)
class _Prompting:
    line: Line
    spoken: bool


class SmallTalk:
    """Answers one speaker at a time. A newer line from the same speaker supersedes the one in hand."""

    def __init__(self, asker: Asker) -> None:
        self.due: dict[str, _Prompting] = {}
        self._asker = asker
        self._complained: int | None = None

    def take(self, line: Line, *, spoken: bool = True) -> None:
        """Answer a line, or remark on a happening that is not `spoken`. A crowd is not all answered."""
        if line.sender in self.due:
            if spoken:
                self.due[line.sender] = _Prompting(line, spoken)
        elif len(self.due) < MOST_WAITING or self._asker.conscious.is_owner(line.sender):
            self.due[line.sender] = _Prompting(line, spoken)

    def run(self) -> Script:
        speaker, prompting = next(iter(self.due.items()))
        line, stranger = prompting.line, not self._asker.conscious.is_owner(speaker)

        def wanted() -> bool:
            return self.due[speaker] is prompting

        found = yield from self._asker.recall(
            line.text, speaker, wanted, hearsay=True, audience=line.confidant
        )
        briefing = (self._asker.brief_for_stranger if stranger else self._asker.brief_for_owner)(
            found, speaker, line.confidant
        )
        said = f"{speaker}: {line.text}" if prompting.spoken else f"({line.text})"
        request = converse(self._asker.character, briefing, said, stranger=stranger)
        remark, entry = yield from self._asker.ask(request, line.cause, wanted)
        del self.due[speaker]
        if isinstance(remark, Failure):
            self._complain(line, remark, stranger=stranger)
            return
        reply = one_line(remark.say, LONGEST_REPLY)
        if honesty.topics(reply) or honesty.promises(reply) or honesty.claims_a_deed(reply, found.memories):
            if not prompting.spoken:
                return
            reply = (
                "I only take orders from my owners."
                if stranger
                else self._asker.conscious.status(line.confidant)
            )
        self._asker.conscious.voice.say(reply, line.reply_to, entry)
        self._asker.strangers_talk.extend(
            Talk(speaker, text, line.confidant) for text in (one_line(said), f"You: {reply}")
        )

    def _complain(self, line: Line, failure: Failure, *, stranger: bool) -> None:
        """The cause may name the endpoint, so a stranger hears only that there is one."""
        now = self._asker.mind.journal.tick
        if self._complained is None or now - self._complained >= COMPLAIN_EVERY:
            self._complained = now
            text = "I can't chat just now." if stranger else failure.reason
            self._asker.conscious.voice.say(text, line.reply_to, line.cause)
