"""The tests. Importing the stand-in lets them run where Smarter is not installed."""

import standin  # noqa: F401
