from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=2048)
def fragment(template_name: str, **context: Hashable) -> SafeString:
    """Render a template that depends on nothing but these values. Most of a turn's page is the same as the last's."""
    return render_to_string(template_name, context)
