"""A stand-in for the API that Smarter gives to extensions."""

from .lifecycle import LifecycleContext, SmarterExtensionLifecycle
from .protocol import ExtensionCaller, ExtensionContext, ExtensionToolError, SmarterExtensionTool

__all__ = [
    "ExtensionCaller",
    "ExtensionContext",
    "ExtensionToolError",
    "LifecycleContext",
    "SmarterExtensionLifecycle",
    "SmarterExtensionTool",
]
