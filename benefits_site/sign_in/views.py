from django import forms
from django.conf import settings
from django.contrib.auth import login, logout
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from benefits_site.models import SignInLink
from benefits_site.redirects import next_page
from benefits_site.sign_in import codes, demo, links
from benefits_site.sign_in.accounts import BACKEND, LETTER_BACKEND, user_for
from policy.models import Employer

ADDRESS_HELP = "Enter your work email address, such as name@example.com."
TOO_MANY = "Too many links have been requested. Use the newest one in your inbox, or try again in 15 minutes."
TOO_MANY_CODES = "Too many codes have been tried from this network. Try again in 15 minutes."
CODE_HELP = f"A code has {codes.LENGTH} letters and digits, in four groups. Check it against your letter."
WRONG_CODE = "That code is mistyped, used or expired. Check it against your letter, or ask HR for a new one."


class AddressForm(forms.Form):
    email = forms.EmailField(
        max_length=254, error_messages=dict.fromkeys(["required", "invalid", "max_length"], ADDRESS_HELP)
    )


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if employer := demo.demo_employer():
        return demo.first_page(request, employer)
    if hasattr(request.user, "employee"):
        return redirect(settings.LOGIN_REDIRECT_URL)
    return redirect("admin:index" if request.user.is_staff else "sign-in")


@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and "email" not in request.GET and (employer := demo.demo_employer()):
        return demo.first_page(request, employer)
    form, status = AddressForm(request.POST if request.method == "POST" else None), 200
    context = {"form": form, "next": next_page(request), "employer": Employer.load(), "sso": settings.OIDC_ISSUER}
    if form.is_valid():
        address = form.cleaned_data["email"]
        if links.may_ask(address, request.META.get("REMOTE_ADDR", "")):
            links.send(address, next_page(request))
            details = {"minutes": settings.SIGN_IN_LINK_MINUTES, "in_console": settings.DEMO}
            return render(request, "site/link_sent.html", context | details)
        form.add_error("email", TOO_MANY)
        status = 429
    return render(request, "site/sign_in.html", context, status=status)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: HttpRequest) -> HttpResponse:
    """Signing in outdates the page's CSRF token, so someone whom the link has signed in goes on without that check."""
    token = request.POST.get("token") or request.GET.get("token", "")
    link = links.find(token)
    if link and link.used_by and link.employee == getattr(request.user, "employee", None):
        return redirect(link.next_page or settings.LOGIN_REDIRECT_URL)
    if link and request.method == "POST":
        return _use_link(request, link)
    if link and not link.used_by:
        return render(request, "site/link_confirm.html", {"token": token, "employee": link.employee})
    return _spent(request)


@csrf_protect
def _use_link(request: HttpRequest, link: SignInLink) -> HttpResponse:
    if links.claim(link, _browser(request)) and (user := user_for(link.employee)).is_active:
        login(request, user, BACKEND)
        return redirect(link.next_page or settings.LOGIN_REDIRECT_URL)
    return _spent(request)


def _browser(request: HttpRequest) -> str:
    """The secret behind the CSRF token is all that a browser has before it is signed in."""
    get_token(request)
    return str(request.META["CSRF_COOKIE"])


@csrf_exempt
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    """A letter's QR code only fills the form in. As with a link, a second tap goes on without the CSRF check."""
    employee = getattr(request.user, "employee", None)
    link = employee and codes.find(codes.as_issued(request.POST.get("code", "")))
    if link and link.used_by and link.employee == employee:
        return redirect(settings.LOGIN_REDIRECT_URL)
    return _code_form(request)


@csrf_protect
def _code_form(request: HttpRequest) -> HttpResponse:
    typed, problem, status = request.POST.get("code") or request.GET.get("code", ""), "", 200
    if request.method == "POST":
        code = codes.as_issued(typed)
        if not codes.may_try(request.META.get("REMOTE_ADDR", "")):
            problem, status = TOO_MANY_CODES, 429
        elif (link := codes.find(code)) and user_for(link.employee).is_active and codes.use(link, _browser(request)):
            # Read again, since using the code has ended every session that the earlier row would match.
            login(request, user_for(link.employee), LETTER_BACKEND)
            return redirect(settings.LOGIN_REDIRECT_URL)
        else:
            problem = WRONG_CODE if len(code) == codes.LENGTH else CODE_HELP
    context = {"code": typed, "problem": problem, "employer": Employer.load()}
    return render(request, "site/code.html", context, status=status)


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "site/link_spent.html", {"employer": Employer.load()}, status=410)


def single_sign_on(request: HttpRequest, *, returning: bool = False) -> HttpResponse:
    if not settings.OIDC_ISSUER:
        raise Http404
    from benefits_site.sign_in import oidc

    return oidc.respond(request, returning=returning)


@csrf_exempt
@require_POST
def sign_out(request: HttpRequest, then: str = "home") -> HttpResponse:
    """An old tab's CSRF token must not keep anyone signed in. Another site's form gets no session cookie."""
    logout(request)
    response = redirect(then)
    response["Clear-Site-Data"] = '"storage"'
    return response
