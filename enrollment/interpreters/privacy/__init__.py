"""The privacy screen: what the chat must never store, log or send to a model is removed on the way in."""

from enrollment.interpreters.privacy.findings import REMOVED, Secret
from enrollment.interpreters.privacy.screen import SecretInNumberField, notice, screen, screen_call

__all__ = ["REMOVED", "Secret", "SecretInNumberField", "notice", "screen", "screen_call"]
