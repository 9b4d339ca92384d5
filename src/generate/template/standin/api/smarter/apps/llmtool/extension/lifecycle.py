"""The hooks that run when an administrator installs, changes or removes an extension."""

from typing import Any

from .protocol import ExtensionLogger, extension_logger


class LifecycleContext:
    """What a hook is given. On a platform, ``extension`` and ``user_profile`` are Django objects."""

    def __init__(
        self,
        extension: Any,
        version: str,
        settings: Any,
        user_profile: Any,
        previous_version: str | None = None,
        logger: ExtensionLogger | None = None,
    ) -> None:
        self.extension = extension
        self.version = version
        self.settings = settings
        self.user_profile = user_profile
        self.previous_version = previous_version
        self.logger = logger or extension_logger(self.slug)

    @property
    def slug(self) -> str:
        """The extension's slug."""
        return str(self.extension.slug)

    def apply_manifest(self, manifest: str) -> tuple[str, str]:
        """Create a resource from YAML or JSON, and return its kind and name."""
        raise NotImplementedError("Only a platform can apply a manifest: mock this method in a test.")

    def delete_resource(self, kind: str, name: str) -> None:
        """Delete a resource that the extension created."""
        raise NotImplementedError("Only a platform can delete a resource: mock this method in a test.")


class SmarterExtensionLifecycle:
    """The base of an extension's hooks. Each does nothing until it is overridden."""

    def pre_install(self, context: LifecycleContext) -> None:
        """Run before the install is saved. Raising cancels it."""

    def post_install(self, context: LifecycleContext) -> None:
        """Run after the install. No secret is set yet."""

    def pre_upgrade(self, context: LifecycleContext) -> None:
        """Run before an upgrade or rollback is saved. Raising cancels it."""

    def post_upgrade(self, context: LifecycleContext) -> None:
        """Run after an upgrade or rollback."""

    def on_enable(self, context: LifecycleContext) -> None:
        """Run before the extension is enabled. Raising leaves it disabled."""

    def on_disable(self, context: LifecycleContext) -> None:
        """Run before the extension is disabled."""

    def pre_uninstall(self, context: LifecycleContext) -> None:
        """Run before the uninstall. Raising cancels it."""

    def post_uninstall(self, context: LifecycleContext) -> None:
        """Run after the extension's resources and switches are deleted."""
