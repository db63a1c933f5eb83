"""What an error from the mail server means for the message, and for those behind it."""

import smtplib
from dataclasses import dataclass

from enrollment.notifications.smtp import Unconfirmed

PERMANENT = 500
SIGN_IN_REQUIRED = 530


@dataclass(frozen=True)
class Failure:
    problem: str
    is_final: bool = False
    #: The fault is the server's or our settings', so the next message would fail too.
    is_outage: bool = False


def explain(error: Exception) -> Failure:
    match error:
        case Unconfirmed():
            return Failure("The mail server took it but never confirmed, so it may have arrived.", is_final=True)
        case smtplib.SMTPRecipientsRefused():
            return _refusal("address", min(code for code, _ in error.recipients.values()))
        case smtplib.SMTPDataError():
            return _refusal("message", error.smtp_code)
        case smtplib.SMTPResponseException():
            return _turned_away(error.smtp_code)
        case OSError():
            return Failure(f"The mail server could not be used ({type(error).__name__}).", is_outage=True)
    return Failure(f"The message or its address could not be written ({type(error).__name__}).", is_final=True)


def _refusal(what: str, code: int) -> Failure:
    if code == SIGN_IN_REQUIRED:
        return _turned_away(code)
    if code < PERMANENT:
        return Failure(f"The mail server said to try later ({code}).")
    return Failure(f"The mail server refused the {what} ({code}).", is_final=True)


def _turned_away(code: int) -> Failure:
    what = "said to try later" if code < PERMANENT else "refused our connection, password or sender"
    return Failure(f"The mail server {what} ({code}).", is_outage=True)
