from django.contrib import admin
from django_otp.plugins.otp_static.admin import StaticDevice
from django_otp.plugins.otp_totp.admin import TOTPDevice

from benefits_site.sign_in.letters import LetterAdmin
from enrollment.models import WithoutEmail

admin.site.register(WithoutEmail, LetterAdmin)
# django-otp's own pages show each person's secret and recovery codes, so they are left out.
admin.site.unregister([StaticDevice, TOTPDevice])
