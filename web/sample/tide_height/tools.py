"""What the LLM can call."""

from pydantic import BaseModel, Field, JsonValue
from smarter.apps.llmtool.extension import ExtensionContext, SmarterExtensionTool

from .curve import RISING_HOURS, share_risen


class Tide(BaseModel):
    """A rising tide, and a moment in it."""

    low: float = Field(description="The height at low tide, in meters.")
    high: float = Field(description="The height at high tide, in meters.")
    hours: float = Field(ge=0, le=RISING_HOURS, description="Hours since low tide.")


class WaterHeight(SmarterExtensionTool):
    """Estimates the height of the water on a rising tide."""

    name = "water_height"
    arguments_model = Tide

    def call(self, arguments: Tide, context: ExtensionContext) -> JsonValue:
        """Follow the curve from low tide."""
        risen = (arguments.high - arguments.low) * share_risen(arguments.hours)
        return {"meters": round(arguments.low + risen, 2)}
