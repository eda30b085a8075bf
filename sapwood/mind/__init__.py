"""Cognition that belongs to the agent: it knows nothing of any game, tree or model client."""

from sapwood.mind.experiences import KINDS, Experience, Insight, Recollection
from sapwood.mind.goals import Goal
from sapwood.mind.inbox import Inbox, Message
from sapwood.mind.jobs import Failure
from sapwood.mind.journal import Journal
from sapwood.mind.mind import Mind
from sapwood.mind.persona import Persona
from sapwood.mind.tasks import Task

__all__ = [
    "KINDS",
    "Experience",
    "Failure",
    "Goal",
    "Inbox",
    "Insight",
    "Journal",
    "Message",
    "Mind",
    "Persona",
    "Recollection",
    "Task",
]
