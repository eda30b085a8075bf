"""The conscious layer: it turns what is said into tasks, and tasks into subtrees. Free of any one game."""

from sapwood.behaviours.conscious.conscious import Conscious, Line
from sapwood.behaviours.conscious.context import CoreContext, GameBody
from sapwood.behaviours.conscious.core import Core
from sapwood.behaviours.conscious.orders.phrasebook import Phrasebook
from sapwood.behaviours.conscious.orders.question import Question
from sapwood.behaviours.conscious.orders.reading import Unclear
from sapwood.behaviours.conscious.plans.do import Do
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.prose import Prose
from sapwood.behaviours.conscious.plans.repertoire import Repertoire
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.behaviours.conscious.plans.trigger import Trigger
from sapwood.behaviours.conscious.plans.work import Work
from sapwood.behaviours.conscious.team.part import Part
from sapwood.behaviours.conscious.thinking.ask import Ask
from sapwood.behaviours.conscious.thinking.choose import Choose
from sapwood.behaviours.conscious.thinking.orchestrator import Orchestrator, mental
from sapwood.behaviours.conscious.thinking.setting import Lesson, Setting
from sapwood.behaviours.conscious.voice import Voice

__all__ = [
    "Ask",
    "Choose",
    "Conscious",
    "Core",
    "CoreContext",
    "Do",
    "GameBody",
    "Impossible",
    "Job",
    "Lesson",
    "Line",
    "Orchestrator",
    "Part",
    "Phrasebook",
    "Prose",
    "Question",
    "Repertoire",
    "Setting",
    "Step",
    "Trigger",
    "Unclear",
    "Voice",
    "Work",
    "mental",
]
