import gc
import os

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connections


def _application() -> WSGIHandler:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "benefits_site.settings")
    handler = get_wsgi_application()
    # Models can be imported only once Django is set up.
    from enrollment.interpreters.model.caller import warm_up
    from policy.demo.demo_data import NOT_A_DEMO, holds_real_data

    if settings.DEMO and holds_real_data(counting_accounts=True):
        raise ImproperlyConfigured(NOT_A_DEMO)
    connections.close_all()
    warm_up()
    # What is loaded by now lives as long as the process. Scanning it for garbage would stall every chat at once.
    gc.freeze()
    return handler


application = _application()
