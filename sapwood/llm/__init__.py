"""The model client and the prompts. Steps and the game's own words are passed in."""

from sapwood.llm.counsel import Counsel
from sapwood.llm.model import Model
from sapwood.llm.request import Answer, LanguageModel, Request

__all__ = ["Answer", "Counsel", "LanguageModel", "Model", "Request"]
