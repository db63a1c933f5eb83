"""Stands in for the worker's processes, which a test's transaction would be hidden from."""

from collections.abc import Sequence

from django.core import mail
from django.utils.module_loading import import_string
from django_q.models import OrmQ

from enrollment.notifications import delivery


def send_mail():
    delivery.Sender().send_for(60)


def run_queue():
    """Runs every queued task, and those that they queue."""
    while row := OrmQ.objects.order_by("id").first():
        path, *arguments = row.task["args"]
        row.delete()
        function = import_string(path)
        # The real task would stay for a retry.
        send_mail() if function is delivery.deliver else function(*arguments)


class Mailbox(Sequence):
    """What has arrived by the time that the worker has nothing left to do."""

    def _arrived(self):
        run_queue()
        send_mail()
        return mail.outbox

    def __getitem__(self, index):
        return self._arrived()[index]

    def __iter__(self):
        return iter(self._arrived())

    def __len__(self):
        return len(self._arrived())

    def __eq__(self, other):
        return self._arrived() == other

    def clear(self):
        self._arrived().clear()
