# -*- coding: utf-8 -*-
"""Plane geometry, with angles in °."""

import datetime as dt
import functools
import math
from collections.abc import Callable, Iterator

import shapely

type Point = tuple[float, float]


def distance(a: Point, b: Point = (0, 0), /, *, digits=2) -> float:
    """Measure a distance.

    Parameters
    ----------
    a, b : Point
        An end of the line.
    digits : int, optional
        How many digits to keep.

    Returns
    -------
    float
        The distance.
    """
    assert type(a) is type(b) is tuple
    return round(math.dist(a, b), digits)


@functools.cache
def root(x: float) -> dict[int, float]:
    """Give the square root, by its degree."""
    if x > 100:
        raise ValueError("That is too large.")
    return {2: math.sqrt(x) if x >= 0 else math.nan}


def days(count, start: dt.date = dt.date.min, key: Callable[[dt.date], object] | None = None, **more) -> Iterator[dt.date]:
    """List some days.

    Args:
        count (int): How many.
    """
    for offset in range(count):
        yield start + _days(offset)


def area(corners: list[Point]) -> float:
    """Measure a polygon."""
    return shapely.Polygon(corners).area


def apply(function: Callable[[float], float]) -> float:
    return function(1)


def _days(count: int) -> dt.timedelta:
    return dt.timedelta(days=count)
