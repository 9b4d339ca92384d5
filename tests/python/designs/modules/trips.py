#!/usr/bin/env python3
# /// script
# dependencies = ["fastmcp"]
# ///
"""Plans trips."""

from __future__ import annotations

import argparse
import asyncio
import logging
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum, IntEnum
from typing import TYPE_CHECKING, Annotated, Literal

from fastmcp import Context, FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.utilities.types import Image
from pydantic import BaseModel, ConfigDict, Field, field_validator
from starlette.responses import PlainTextResponse

if TYPE_CHECKING:
    from uuid import UUID

logging.basicConfig(level=logging.INFO)
server = FastMCP("Trips", instructions="Plans trips.")

MAX_NIGHTS = 7 * 4
Nights = Annotated[int, Field(ge=1, le=MAX_NIGHTS, description=f"At most {MAX_NIGHTS}.")]
LOOPS: set[int] = set()


class Seat(str, Enum):
    """Where to sit."""

    AISLE = "aisle"
    WINDOW = "window"


class Priority(IntEnum):
    LOW = 1
    HIGH = 2


class Person(BaseModel):
    name: str = Field(min_length=1, description="As in the passport.")
    born: date | None = None

    @field_validator("name")
    @classmethod
    def has_two_parts(cls, name: str) -> str:
        if " " not in name:
            raise ValueError("give a first and a last name")
        return name


class Traveler(Person):
    model_config = ConfigDict(extra="forbid")

    home: str = Field("Oslo", alias="from")
    companions: list[Traveler] = Field(default_factory=list)


class Booking(BaseModel):
    who: Traveler
    seat: Seat
    stay: tuple[date, date]
    price: Decimal


@server.tool
def book(who: Traveler, start: date, nights: Nights = 2, seat: Seat = Seat.AISLE) -> Booking:
    """Book a trip.

    Args:
        who: The traveler.
        start: The first night,
            in local time.

    Returns:
        The booking.
    """
    return Booking(who=who, seat=seat, stay=(start, start + timedelta(nights)), price=Decimal("99.50") * nights)


# Talks to the timetable.
@server.tool(
    name="next-train",
    description="Gives the next train.",
    tags={"rail"},
    annotations={"readOnlyHint": True},
)
async def next_train(
    after: datetime,
    ctx: Context,
    server: Annotated[str, "The timetable to ask."] = "rail",
    priority: Priority = Field(default=Priority.LOW, description="How urgent it is."),
    limit: int | None = 3,
) -> tuple[datetime, str, str, int | None, int]:
    await ctx.info(f"Asking {server}")
    await ctx.report_progress(progress=1, total=2)
    await asyncio.sleep(0)
    LOOPS.add(id(asyncio.get_running_loop()))
    return after + timedelta(hours=1), server, priority.name, limit, len(LOOPS)


@server.tool()
def cancel(booking: UUID, reason: Literal["illness", "other"] = "other") -> str:
    """Cancel a booking."""
    raise ToolError(f"{booking.hex[:4]} cannot be canceled for {reason}.")


@server.tool
async def summarize(text: str, ctx: Context) -> str:
    """Ask the client's LLM for a summary."""
    return (await ctx.sample(text)).text


@server.tool
def map_of(city: str) -> Image:
    """Draw a map."""
    return Image(data=b"", format="png")


@server.resource("trips://terms")
def terms() -> str:
    return "No refunds."


@server.custom_route("/health", methods=["GET"])
async def health(request):
    return PlainTextResponse("OK")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int, default=8000)
    server.run(transport="http", port=parser.parse_args().port)


if __name__ == "__main__":
    main()
