"""The one place where email leaves. What a message reports is already saved, so a failure here undoes nothing."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Delivery:
    #: The kind of error, if it was not sent. The error's own text may quote the address, so it is not kept.
    error: str = ""
    #: The fault is the server's and not this message's, so the next message would fail too.
    server_is_down: bool = False

    @property
    def sent(self) -> bool:
        return not self.error


_senders = ThreadPoolExecutor(max_workers=4, thread_name_prefix="mail")
# Someone is waiting for a sign-in link, so it must not queue behind a whole company's receipts.
_urgent_senders = ThreadPoolExecutor(max_workers=32, thread_name_prefix="urgent-mail")
_unsent: set[Future[Delivery]] = set()


def send(message: EmailMessage, about: str) -> Delivery:
    """Never raises. `about` names the message in the log, so it must hold nothing personal."""
    try:
        message.send()
    except Exception as error:
        is_down = isinstance(error, OSError) and not isinstance(error, SMTPRecipientsRefused | SMTPDataError)
        advice = ". Check BENEFITS_EMAIL_URL." if is_down else ""
        logger.error("Could not email %s: %s%s", about, type(error).__name__, advice)
        return Delivery(type(error).__name__, is_down)
    return Delivery()


def send_in_background(message: EmailMessage, about: str, *, urgent: bool = False) -> None:
    sending = (_urgent_senders if urgent else _senders).submit(send, message, about)
    _unsent.add(sending)
    sending.add_done_callback(_unsent.discard)


def wait_for_background() -> None:
    wait(_unsent.copy())
