import pytest

from policy import catalog
from policy.models import Answer, DeductionCode, Employer, Provider
from tests.policy.admin.pages import edit, errors, said, save, url_of


def test_the_one_employer_is_edited_in_place(hr_client):
    url = hr_client.get("/admin/policy/employer/").url
    assert "time_zone" in errors(save(hr_client, url, time_zone="Mars/Olympus"))
    save(hr_client, url, name="Acme", time_zone="America/Chicago")
    assert (catalog.current().employer, Employer.objects.get().time_zone) == ("Acme", "America/Chicago")


def test_a_deduction_code_changes_but_its_benefit_does_not(hr_client, demo):
    row = DeductionCode.objects.get(benefit="hsa")
    edit(hr_client, row, code="H01", benefit="medical")
    assert (row.benefit, row.code) == ("hsa", "H01")


def test_two_benefits_with_one_deduction_code_are_warned_of(hr_client, demo):
    response = save(hr_client, "/admin/policy/deductioncode/", **{"form-2-code": "MED", "_save": "Save"})
    assert "Medical and HSA share “MED”" in said(response)


def test_a_pasted_deduction_code_loses_its_hidden_characters(hr_client, demo):
    save(hr_client, "/admin/policy/deductioncode/", **{"form-2-code": "H\u200b1\t", "_save": "Save"})
    assert catalog.current().deduction_codes["hsa"] == "H1"


def test_an_answer_lists_its_placeholders_with_todays_values(hr_client, demo):
    assert "<code>{healthcare_fsa_limit}</code> $3,300" in hr_client.get(url_of(Answer.objects.first())).text


@pytest.mark.parametrize(("text", "message"), [("Up to {fsa_max}.", "{fsa_max}"), ("In { year }.", "Curly brackets")])
def test_a_placeholder_that_would_not_be_filled_is_refused(hr_client, text, message):
    assert message in errors(edit(hr_client, Answer.objects.first(), text=text))["text"]


def test_a_providers_networks_are_edited_and_filtered(hr_client, ppo, hdhp):
    chen = Provider.objects.get(name="Dr. Maya Chen")
    edit(hr_client, chen, plans=[ppo.pk])
    assert [each.plans for each in catalog.current().providers if each.name == chen.name] == [{(2027, ppo.code)}]
    assert chen.name not in hr_client.get("/admin/policy/provider/", {"plan": hdhp.pk}).text.partition("<tbody>")[2]
