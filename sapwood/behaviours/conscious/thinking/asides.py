"""Steps that only a model's plan holds. They are dealt with as it arrives, and never reach the tree."""

from typing import Any

from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.behaviours.conscious.thinking.setting import Topic
from sapwood.trees import Script


class Aside(Step):
    def run(self, ctx: Any, job: Job) -> Script:
        raise Impossible(f"{self.verb} is not something to do with the body")


class Report(Aside):
    """Answer a question about yourself."""

    about: Topic


class Stop(Aside):
    """Cancel earlier tasks."""


class Pause(Aside):
    """Hold them."""


class Resume(Aside):
    """Go on with them."""


class Decline(Aside):
    """No step can do it; say why."""


ASIDES = (Report, Stop, Pause, Resume, Decline)
