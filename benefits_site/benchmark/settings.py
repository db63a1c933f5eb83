"""The site's settings, for a server that the benchmark starts."""

from benefits_site.settings import *  # noqa: F403

ROOT_URLCONF = "benefits_site.benchmark.probes"
MIDDLEWARE = ["benefits_site.benchmark.probes.meter", *MIDDLEWARE]  # noqa: F405
if "BENEFITS_EMAIL_URL" in env.model_fields_set:  # noqa: F405
    # Demo mode would print it.
    EMAIL_BACKEND = "enrollment.notifications.smtp.EmailBackend"
