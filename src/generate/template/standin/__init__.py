"""A stand-in for Smarter, so that an extension can be tested and called with Python alone.

Importing it makes ``smarter.apps.llmtool.extension`` importable. It is never part of a release.
"""

import sys
from pathlib import Path

# Last on the path, so that the real Smarter wins wherever it is installed.
sys.path.append(str(Path(__file__).resolve().parent / "api"))
