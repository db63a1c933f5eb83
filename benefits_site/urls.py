from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from benefits_site import health
from benefits_site.sign_in import demo, second_factor
from benefits_site.sign_in import views as sign_in

handler500 = health.server_error

urlpatterns: list[URLPattern | URLResolver] = [
    path("", sign_in.home, name="home"),
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-in/link/", sign_in.follow_link, name="sign-in-link"),
    path("sign-in/code/", sign_in.enter_code, name="sign-in-code"),
    path("sign-in/sso/", sign_in.single_sign_on, name="sign-in-sso"),
    path("sign-in/sso/callback/", sign_in.single_sign_on, {"returning": True}, name="oidc_authentication_callback"),
    path("health/", health.health, name="health"),
    # A browser asks for this when it shows a file, such as a PDF, that cannot name an icon.
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}icon.svg")),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("", include("enrollment.urls")),
    # In place of the admin's own, which needs staff rights and a fresh page.
    path("admin/logout/", sign_in.sign_out, {"then": "admin:login"}),
    path("admin/second-factor/", second_factor.page, name="second-factor"),
    path("admin/", admin.site.urls),
    *(path(f"{prefix.strip('/')}/", include(module)) for prefix, module in settings.CHAT_FLOW_URLS.items()),
]
if settings.DEMO:
    urlpatterns += [
        path("demo/employee/", demo.sign_in_as_employee, name="demo-employee"),
        path("demo/hr/", demo.sign_in_as_hr, name="demo-hr"),
        path("demo/date/", demo.set_date, name="demo-date"),
    ]
