"""Hearing a chat line: whether it is for the agent, what it orders, and what to say if that is not clear."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sapwood.behaviours.conscious.orders import english
from sapwood.behaviours.conscious.orders.addressing import is_a_report, is_for_another, without_callees
from sapwood.behaviours.conscious.orders.clauses import NoOrder, Unclear, plain, split, words_of
from sapwood.behaviours.conscious.orders.controls import control_word, take_controls
from sapwood.behaviours.conscious.orders.dialogue import AmendedLine, Dialogue
from sapwood.behaviours.conscious.orders.question import Question
from sapwood.behaviours.conscious.plans import report
from sapwood.mind.privacy import EVERYONE, may_hear_of
from sapwood.mind.tasks import Interrupt, Task

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious

# Lines that get only a stock answer. Two bots would trade those for ever, so the answers run out.
_MOST_STOCK_ANSWERS = 5
_STOCK_ANSWERS_RETURN = 1200  # after this many ticks with no such line
_FORBIDDING = (["do", "not"], ["never"], ["not"], ["no", "more"], ["no", "need"])


@dataclass(frozen=True)
class Line:
    """Something said to the agent. `cause` is its id in the journal."""

    sender: str
    text: str
    whisper: bool = False
    cause: int | None = None

    @property
    def reply_to(self) -> str | None:
        """Whom to whisper the answer to; None for open chat."""
        return self.sender if self.whisper else None

    @property
    def confidant(self) -> str:
        return self.reply_to or EVERYONE


class Listener:
    def __init__(self, conscious: "Conscious") -> None:
        self._conscious = conscious
        self._grammar = conscious.repertoire.grammar
        self._dialogue = Dialogue(conscious.name, conscious.journal)
        self._stock_answers = {True: (0, 0), False: (0, 0)}  # to owners and to others: how many, and when
        self._agents: set[str] = set()  # the owners who have reported as agents do

    def hear(self, line: Line) -> None:
        conscious, name = self._conscious, self._conscious.name
        is_owner, others = conscious.is_owner(line.sender), [*conscious.roll.players]
        if line.sender.casefold() == name.casefold():
            return
        if is_a_report(line.text):
            self._agents.update(
                [line.sender] * (is_owner and line.text.startswith((report.AGREED, "Done: ")))
            )
            return
        others = [other for other in others if other != line.sender]
        if not line.whisper and is_for_another(line.text, name, others, self._grammar.vocabulary):
            return
        if not is_owner:
            if not conscious.fallback(line):
                self._refuse(line)
        elif not conscious.consent.take(line.text):
            self._hear_owner(replace(line, text=without_callees(line.text, name, others)))

    def _hear_owner(self, line: Line) -> None:
        answer = self._dialogue.take(line.sender, line.text)
        if answer and answer.declines:
            return self._reply(line, "All right.")
        chosen = answer.chosen() if answer else None
        request = chosen or AmendedLine(line.text, whisper=line.whisper)
        try:
            return self._obey(line, request)
        except Unclear as error:
            unclear = error
        for filled_in in answer.filled_in() if answer and not chosen else ():
            try:
                return self._obey(line, filled_in)
            except Unclear as error:
                if error.choices and not error.guesses:  # It was an answer, and something else is unclear.
                    request, unclear = filled_in, error
        if not self._conscious.fallback(line):
            self._ask(replace(line, whisper=line.whisper or request.whisper), request, unclear)
        return None

    def _obey(self, line: Line, request: AmendedLine) -> None:
        conscious, line = self._conscious, replace(line, whisper=line.whisper or request.whisper)
        clauses, urgent = split(request.text, conscious.name)
        match [clause.plain for clause in clauses]:
            case [["help", topic]] if advice := conscious.repertoire.advice(topic):
                return self._reply(line, advice)
            case [said] if said in english.AGAIN and (last := self._last_task(line)):
                return self._obey(line, AmendedLine(_once_more(last.text), whisper=line.whisper))
        controls, clauses = take_controls(clauses, self._grammar.claims)
        for word in controls if not request.answers else ():  # They were obeyed before the question was put.
            self._reply(line, conscious.control(word, line.sender, audience=line.confidant))
        if controls and not clauses:
            return None
        before = conscious.steps(last) if (last := self._last_task(line)) else []
        steps, doubtful = self._grammar.read(clauses, line.sender, before, request.agreed)
        if doubtful and not request.answers and conscious.fallback(line):
            return None
        gives_way = conscious.gives_way()
        urgent = urgent or (self._grammar.phrasebook.is_pressing(steps[0]) and not gives_way)
        task = Task(
            " ".join([*request.text.split(), *(f"({answer})" for answer in request.answers)]),
            line.sender,
            interrupt=Interrupt.FORCE if urgent else Interrupt.QUEUE,
            physical=not all(isinstance(step, Question) for step in steps),
            whisper=line.whisper,
            cause=line.cause,
            steps=[step.dump() for step in steps],
        )
        conscious.tasks.add(task)
        self._stock_answers[True] = (0, 0)
        at_once = conscious.tasks.primary is task or gives_way or all(step.instant for step in steps)
        return self._reply(line, report.acknowledgement(task, steps, at_once))

    def _last_task(self, line: Line) -> Task | None:
        tasks = (task for task in reversed([*self._conscious.tasks]) if task.physical)
        last = next((task for task in tasks if task.requester == line.sender), None)
        return last if last and may_hear_of(line.confidant, last) else None

    def _ask(self, line: Line, request: AmendedLine, unclear: Unclear) -> None:
        """Say what is wrong with a line that no model has taken."""
        if isinstance(unclear, NoOrder):
            if line.sender in self._agents or (reply := self._reply_to_talk(line)) is None:
                return
            self._dialogue.ask(line.sender, request, reply)
            self._reply(line, str(reply), stock=not reply.choices)
        else:
            self._dialogue.ask(line.sender, request, unclear)
            self._reply(line, str(unclear), stock=line.sender in self._agents)

    def _reply_to_talk(self, line: Line) -> Unclear | None:
        name = self._conscious.name
        said = [word for word in plain(words_of(line.text)) if word not in ("", name.casefold())]
        first = next((clause.plain for clause in split(line.text, name).clauses), [])
        if any(first[: len(start)] == start for start in _FORBIDDING):
            if self._conscious.working:
                return Unclear("Shall I stop what I am doing?", choices={"yes": "stop"})
            return Unclear("All right.")
        if english.THANKS.find(said) and {*said[1:]}.isdisjoint(self._grammar.vocabulary.transitive):
            return Unclear("Any time.")
        if english.NOISES.make_up(said) and (said or name.casefold() not in line.text.casefold()):
            return None
        if not said:
            return Unclear("What should I do?")
        is_an_order = len(first) > 1 and first[1] in english.DETERMINERS and first[0].isalpha()
        is_an_order = is_an_order and first[:1] not in english.NOISES
        if is_an_order and first[0] not in self._grammar.vocabulary.words | english.PAST:
            return Unclear(
                f'I have no model, and no order "{first[0][:30]}" ("help" lists mine). What should I do?'
            )
        return Unclear('I have no model, and did not follow that ("help" lists my orders). What should I do?')

    def _refuse(self, line: Line) -> None:
        with suppress(Unclear):
            clauses = split(line.text, self._conscious.name).clauses
            if clauses and (self._grammar.opens(clauses[0]) or control_word(clauses[0]) in ("stop", "pause")):
                has_owners = bool(self._conscious.owners)
                why = (
                    "I only take orders from my owners."
                    if has_owners
                    else "I have no owner, so I take no orders."
                )
                self._reply(line, why, stock=True)

    def _reply(self, line: Line, text: str, stock: bool = False) -> None:
        if stock:
            owner, now = self._conscious.is_owner(line.sender), self._conscious.journal.tick
            given, latest = self._stock_answers[owner]
            given = 1 if now - latest > _STOCK_ANSWERS_RETURN else given + 1
            self._stock_answers[owner] = (given, now)
            if given > _MOST_STOCK_ANSWERS:
                return
        self._conscious.voice.say(text, line.reply_to, line.cause)


def _once_more(text: str) -> str:
    """An order as it would be given a second time, without the answers that were noted after it."""
    return f"{text.partition(' (')[0].removesuffix(' again')} again"
