"""The conscious layer: it turns what is said into tasks, and tasks into subtrees. Free of any one game."""

from sapwood.behaviours.conscious.conscious import Conscious, Line, Situation
from sapwood.behaviours.conscious.orchestrator import Orchestrator, mental
from sapwood.behaviours.conscious.orders import Unclear
from sapwood.behaviours.conscious.plan import Work, compile_plan
from sapwood.behaviours.conscious.repertoire import Repertoire
from sapwood.behaviours.conscious.setting import Lesson, Setting
from sapwood.behaviours.conscious.step import Impossible, Job, Step
from sapwood.behaviours.conscious.voice import Voice

__all__ = [
    "Conscious",
    "Impossible",
    "Job",
    "Lesson",
    "Line",
    "Orchestrator",
    "Repertoire",
    "Setting",
    "Situation",
    "Step",
    "Unclear",
    "Voice",
    "Work",
    "compile_plan",
    "mental",
]
