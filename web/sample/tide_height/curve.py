"""The shape of a tide."""

import math

RISING_HOURS = 6.2


def share_risen(hours: float) -> float:
    """Say how much of its range the water has risen, from 0 to 1."""
    return (1 - math.cos(math.pi * hours / RISING_HOURS)) / 2
