from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def next_page(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_local = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    return url if is_local and len(url) <= 500 else ""
