"""
Tide Height
===========

Estimates the height of the water between low and high tide. It has no settings.
"""
