"""One agent's line to its model, as the tick sees it."""

from collections.abc import Callable

from pydantic import BaseModel, ValidationError

from sapwood.llm.request import Answer, LanguageModel, Request, fault
from sapwood.mind import Failure, Mind
from sapwood.mind.jobs import Ticket


class Counsel:
    """Starts calls, and writes each in the journal when it ends.

    Whether a model is `available` arrives through the inbox, so a replay without one decides as the run did.
    """

    def __init__(self, mind: Mind, model: LanguageModel | None) -> None:
        self.available = model is not None
        self._mind = mind
        self._model = model
        mind.inbox.on("model", bool, self._learn)
        mind.inbox.post("model", self.available)

    def ask(
        self,
        request: Request,
        then: Callable[[tuple[BaseModel | Failure, int]], object],
        cause: int | None = None,
    ) -> Ticket:
        """Give `then` the filled-in form and the call's id in the journal. `mind.jobs.cancel` aborts it."""
        journal = self._mind.journal
        asked = journal.tick

        def answered(outcome: Answer | Failure) -> None:
            answer = Answer(error=outcome.reason) if isinstance(outcome, Failure) else outcome
            result = _read(answer, request.form)
            failed = {"error": result.reason} if isinstance(result, Failure) else {}
            entry = journal.note(
                "model",
                f"{request.role}: {request.subject}",
                cause,
                prompt=answer.prompt or request.prompt,
                answer=answer.text,
                ticks=journal.tick - asked,
                tokens=answer.prompt_tokens + answer.completion_tokens,
                requests=answer.requests,
                **failed,
                **(request.log() if failed or answer.requests > 1 else {}),
            )
            then((result, entry))

        job = self._mind.jobs.expect(request.role, Answer, answered)
        if self._model:
            self._model.start(request, self._mind.jobs, job)
        return job

    def _learn(self, available: bool) -> None:
        self.available = available


def _read(answer: Answer, form: type[BaseModel]) -> BaseModel | Failure:
    if answer.error:
        return Failure(answer.error)
    try:
        return form.model_validate_json(answer.text)
    except ValidationError as error:
        return Failure(f"The model gave no usable answer ({fault(error)}).")
