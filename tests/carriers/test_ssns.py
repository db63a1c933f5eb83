import io
import logging
import re
import zlib

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from benefits_site.sign_in.accounts import user_for
from enrollment.models import CarrierFile, CarrierFilePart, Dependent
from policy import catalog
from policy.directory import ssns
from policy.directory.vault import Vault
from policy.models import Employer, Plan, Ssn
from tests.carriers.edi import check_syntax, members, rows, run, send

ALEX, SAM = "078051120", "219099999"
ANY_NUMBER = re.compile(rb"078\W?05\W?1120|219\W?09\W?9999")
FILES = "/admin/enrollment/carrierfile/"


@pytest.fixture
def own(family):
    client = Client()
    client.force_login(user_for(family.employee))
    return client


def fill_in(client, address="/benefits/details/", **typed):
    """Posts the form as it was shown, but for what is typed into a field such as `Sam_ssn`."""
    data = {}
    for form in client.get(address).context["household"].people:
        for field in form:
            data[field.html_initial_name] = field.value() or ""
            data[field.html_name] = typed.get(f"{form.person.first_name}_{field.name}", field.value() or "")
    return client.post(address, data, follow=True)


@pytest.fixture
def numbers(own, settings, tmp_path):
    settings.SSN_KEYS, settings.SSN_KEY_FILE = [], tmp_path / "ssn-keys"
    Employer.objects.update(keeps_ssns=True)
    return fill_in(own, Alex_ssn="078-05-1120", Sam_ssn="219 09 9999")


def command(*words):
    out = io.StringIO()
    call_command(*words, stdout=out, stderr=out)
    return out.getvalue()


@pytest.mark.django_db(transaction=True)
def test_a_number_is_nowhere_but_in_a_carriers_file(caplog, numbers, own, family, hr_client):
    caplog.set_level(logging.DEBUG)
    assert "•••-••-1120 is on file" in numbers.text
    text, report = run("--mark-sent", "--by", "Dana")
    assert [each.find("NM1*IL*1*RIVERA*") for each in members(text)] == [
        f"ALEX****34*{ALEX}",
        "MORGAN",
        f"SAM****34*{SAM}",
    ]
    assert {row["ssn"] for row in rows()} == {"078-05-1120", "", "219-09-9999"}

    refused = fill_in(own, Alex_ssn=ALEX, Morgan_ssn=ALEX, Sam_address_1="219-09-9999")
    assert "Alex has this number" in refused.text
    assert "cannot go in an address" in refused.text
    assert ALEX not in refused.text

    audit = hr_client.get("/admin/policy/audit/").text
    assert "Dana" in audit
    pages = [FILES, f"{FILES}household/{family.employee.pk}/", f"/admin/policy/employee/{family.employee.pk}/change/"]
    places = [
        *(numbers.text, report, audit, caplog.text, run("--without-ssns")[0]),
        *(hr_client.get(page).text for page in pages),
        *(own.get(page, follow=True).text for page in ("/benefits/", "/chat/")),
        *(command(name, "--pay-date", "2027-01-15") for name in ("export_payroll", "export_earnings")),
        command("export_accounts", "--pay-date", "2027-01-15"),
        command("export_premiums", "--month", "2027-01"),
        *(command(name, "--year", "2027") for name in ("export_year_end", "export_aca")),
        command("export_roster"),
        *(repr(list(model._default_manager.values_list())) for model in apps.get_models()),
    ]
    found = [each.encode() for each in places]
    found += [zlib.decompress(blob) for part in CarrierFilePart.objects.values_list("text", "held") for blob in part]
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        found.append(connection.connection.serialize())
    assert not [each for each in found if ANY_NUMBER.search(each)]


def test_numbers_are_off_until_the_employer_turns_them_on(own, family):
    assert "Social Security" not in own.get("/benefits/details/").text
    assert ssns.store({(family.employee.pk, ""): Vault().seal(ALEX)}) == []


def test_a_new_number_is_a_change_and_the_same_one_is_not(numbers, own):
    send()
    fill_in(own, Sam_ssn=SAM)
    assert send() == []
    fill_in(own, Morgan_ssn="457-55-5462")
    assert send("--without-ssns") == []
    assert [(each.action, each.find("NM1*IL*1*")) for each in send()] == [
        ("N*01*001*33", "RIVERA*MORGAN****34*457555462")
    ]


def test_rotating_the_key_and_losing_it(numbers, settings, hr_client, hr_user):
    hr_user.user_permissions.add(Permission.objects.get(codename="export_ssn"))
    sent, old_key = run("--mark-sent")[0], settings.SSN_KEY_FILE.read_text()
    page = CarrierFile.objects.get().get_absolute_url()
    assert ": 2." in command("rotate_ssn_key", "--drop-old")
    assert old_key.strip() not in settings.SSN_KEY_FILE.read_text()
    assert not settings.SSN_KEY_FILE.stat().st_mode & 0o077
    assert hr_client.post(page, {"download": ""}).getvalue().decode() == sent
    assert send() == []

    settings.SSN_KEY_FILE.unlink()
    assert hr_client.post(page, {"download": ""}).getvalue().decode() == re.sub(r"\*+34\*\d{9}", "", sent)
    assert "Alex Rivera (employee) lacks: Social Security number" in run()[1]
    assert "their key is missing: 2" in command("rotate_ssn_key")


def test_exporting_numbers_takes_its_own_permission(numbers, hr_client, hr_user):
    def make():
        asked = {"carrier": Plan.objects.first().carrier_id, "format": "834", "members": "full", "as_of": "2027-01-04"}
        return hr_client.post(FILES, asked).url

    def download(page):
        check_syntax(text := hr_client.post(page, {"download": ""}).getvalue().decode())
        return text

    assert ALEX not in download(make())
    hr_user.user_permissions.add(Permission.objects.get(codename="export_ssn"))
    older, page = make(), make()
    assert ALEX in download(page)
    assert "Social Security numbers" in hr_client.get(reverse("admin:policy_audit_changelist")).text
    hr_user.user_permissions.clear()
    assert ALEX not in download(page)

    assert "It is marked as sent" in hr_client.post(page, {"sent": ""}, follow=True).text
    assert "Another file has been marked as sent" in hr_client.post(older, {"sent": ""}, follow=True).text

    Employer.objects.update(keeps_ssns=False)
    hr_client.post(FILES, {"forget": ""})
    assert not Ssn.objects.exists()
    assert not CarrierFilePart.objects.exclude(sealed="").exists()


def test_the_form_saves_an_address_but_not_one_that_would_change_the_plans_on_offer(own, family, hr_client):
    assert "An address needs this too" in fill_in(own, Sam_address_1="4 College Way").text
    fill_in(own, Sam_sex="M", Sam_address_1="4 College Way", Sam_city="Troy", Sam_state="NY", Sam_zip="12180-3590")
    assert Dependent.objects.values_list("sex", "zip").get(first_name="Sam") == ("M", "12180")
    assert members(run()[0])[2].find("N4*") == "TROY*NY*12180"

    Plan.objects.filter(code="EPO_VALUE").update(when={"not_state": ["HI"]})
    catalog.mark_edited()
    fill_in(own, Alex_state="WA", Alex_city="Bend")
    family.employee.refresh_from_db()
    assert (family.employee.city, family.employee.state) == ("Bend", "OR")
    fill_in(hr_client, f"{FILES}household/{family.employee.pk}/", Alex_state="WA")
    family.employee.refresh_from_db()
    assert family.employee.state == "WA"


@pytest.mark.parametrize(
    "text", ["078-05-1120", " 078 05 1120 ", "78051120", "78051120.0", "'078051120", "078–05–1120"]
)
def test_a_number_as_files_spell_it(text):
    assert ssns.parse(text, from_a_file=True) == ALEX


@pytest.mark.parametrize("text", ["78051120", "XXX-XX-1120", "000-00-0000", "666-12-3456", "7.8E+07", "0780511201"])
def test_what_is_no_number(text):
    with pytest.raises(ssns.BadSsn) as caught:
        ssns.parse(text)
    assert not re.search(r"\d", str(caught.value))
