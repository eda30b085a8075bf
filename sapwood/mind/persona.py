"""Who the agent is."""

from pydantic import BaseModel, ConfigDict, Field


class Persona(BaseModel):
    """A character. Traits run from 0 to 1, and 0.5 is an ordinary companion."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str | None = Field(
        default=None, max_length=32, description="What it calls itself, if not its username."
    )
    voice: str = Field(default="friendly and brief", max_length=240, description="How it talks.")
    bravery: float = Field(default=0.5, ge=0, le=1, description="The braver, the later it flees.")
    sociability: float = Field(
        default=0.5, ge=0, le=1, description="How readily it speaks up and approaches people."
    )
