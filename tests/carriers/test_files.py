from datetime import date
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError

from enrollment.exports.carriers import x12
from enrollment.ledger import corrections
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import CarrierFile, Dependent
from policy import catalog
from policy.models import Carrier, Employee, EmployeeClass, Employer, Plan
from policy.rules.eligibility import Request
from tests.carriers.conftest import MORGAN, SAM, add_carrier
from tests.carriers.edi import members, rows, run, send
from tests.employers import edited
from tests.ledger.desk import HDHP, PPO, Desk, add_next_year, elect, hire
from tests.policy.admin.pages import edit
from tests.policy.rules.cases import person


@pytest.fixture
def sent(family):
    run("--mark-sent", format="csv")
    return family


def told(found):
    return [(each.action, *each.coverage) for each in found]


def test_a_full_834(family):
    text, report = run()
    at = CarrierFile.objects.get().made_at.astimezone(ZoneInfo(Employer.load().time_zone))
    sam = Dependent.objects.get(first_name="Sam").pk
    assert text.replace("~\n", "\n").replace(f"{at:%Y%m%d*%H%M}", "NOW").splitlines() == [
        f"ISA*00*{'':10}*00*{'':10}*30*{'123456789':15}*30*{'000000002':15}*{at:%y%m%d*%H%M}*^*00501*000000001*0*T*:",
        "GS*BE*123456789*000000002*NOW*1*X*005010X220A1",
        "ST*834*0001*005010X220A1",
        "BGN*00*1-0001*NOW****4",
        "REF*38*G100",
        "DTP*007*D8*20270104",
        f"N1*P5*{Employer.load().name.upper()}*FI*123456789",
        "N1*IN*NATIONAL HEALTH*FI*000000002",
        *("INS*Y*18*030*XN*A***AC", "REF*0F*E-1042", f"DTP*336*D8*{family.employee.hire_date:%Y%m%d}"),
        *("NM1*IL*1*RIVERA*ALEX", "N3*12 ELM ST", "N4*SALEM*OR*97301", "DMG*D8*19850822*M"),
        *("HD*030**HLT*HDHP_HSA*FAM", "DTP*348*D8*20270101"),
        *("INS*N*01*030*XN*A", "REF*0F*E-1042", f"REF*23*{sam - 1}", "NM1*IL*1*RIVERA*MORGAN", "DMG*D8*19870312*F"),
        *("HD*030**HLT*HDHP_HSA", "DTP*348*D8*20270101"),
        *("INS*N*19*030*XN*A", "REF*0F*E-1042", f"REF*23*{sam}", "NM1*IL*1*RIVERA*SAM", "DMG*D8*20180410*F"),
        *("HD*030**HLT*HDHP_HSA", "DTP*348*D8*20270101"),
        *("SE*30*0001", "GE*1*1", "IEA*1*000000001"),
    ]
    assert "lacks" not in report


def test_each_carrier_has_its_own_envelope_and_no_control_number_twice(family):
    settings = {"is_test": False, "full_file_code": "RX", "group_reference": "1L", "first_control_number": 700}
    add_carrier(sender_qualifier="ZZ", sender_id="JUNIPER", application_receiver="ENROLL", **settings)
    first, second = run()[0], run()[0]
    assert f"*ZZ*{'JUNIPER':15}*30*" in first
    assert all(each in first for each in ("*000000700*0*P*", "GS*BE*JUNIPER*ENROLL*", "****RX~", "IEA*1*000000700~"))
    assert [each.find("REF*1L*") for each in members(first)] == ["G100"] * 3
    assert "REF*38" not in first
    assert "IEA*1*000000701~" in second


def test_a_birth_a_divorce_and_a_death(sent):
    assert run("--changes")[0] == ""
    lily = person("Lily Rivera", "child", "2027-03-03")
    sent.approve(sent.on("2027-03-10").submit("birth", "2027-03-03", people=[MORGAN, SAM, lily]))
    assert told(send()) == [("N*19*021*02", "HD*021**HLT*HDHP_HSA 348:20270303")]

    sent.approve(sent.on("2027-05-10").submit("divorce", "2027-05-04", people=[SAM, lily]))
    assert told(send()) == [
        ("Y*18*001*29", "HD*001**HLT*HDHP_HSA*ECH 303:20270601 348:20270101"),
        ("N*01*024*01", "HD*024**HLT*HDHP_HSA 348:20270101 349:20270531"),
    ]
    sent.approve(sent.on("2027-07-10").submit("death_of_dependent", "2027-07-02", people=[lily]))
    assert told(members(run()[0])) == [
        ("Y*18*030*XN", "HD*030**HLT*HDHP_HSA*ECH 303:20270601 348:20270101"),
        ("N*19*030*XN", "HD*030**HLT*HDHP_HSA 348:20270101 349:20270702"),
        ("N*19*030*XN", "HD*030**HLT*HDHP_HSA 348:20270303"),
    ]
    assert told(send()) == [("N*19*024*03", "HD*024**HLT*HDHP_HSA 348:20270101 349:20270702")]
    assert len(members(run()[0])) == 2


def test_a_leaver_ends_the_family_and_a_mistake_reinstates_it(sent):
    sent.on("2027-06-14").leave("2027-06-12")
    alex, *others = send()
    assert (alex.segments[0], alex.date("357"), alex.plans) == ("INS*Y*18*024*08*A***TE", date(2027, 6, 30), [])
    assert [each.coverage for each in others] == [["HD*024**HLT*HDHP_HSA 348:20270101 349:20270630"]] * 2
    sent.edit(status="active", termination_date=None)
    assert told(send())[0] == ("Y*18*025*41", "HD*025**HLT*HDHP_HSA*FAM 348:20270101")


def test_an_employees_death_leaves_the_family_covered(sent):
    sent.on("2027-06-14").edit(status="terminated", termination_date="2027-06-12", deceased=True)
    alex, morgan, _ = send()
    assert (alex.action, alex.date("357"), alex.plans[0].date("349")) == ("Y*18*024*03", None, date(2027, 6, 12))
    assert morgan.plans[0].date("349") == date(2027, 6, 30)
    assert [each.head[2] for each in members(run()[0])] == ["18", "01", "19"]


def test_a_new_plan_year_goes_on_or_changes_plan(sent):
    add_next_year()
    assert sent.on("2027-11-05").submit(people=[MORGAN, SAM], medical=HDHP)
    assert send() == []
    sent.submit(people=[MORGAN, SAM], medical=PPO, hsa=0)
    assert told(send())[0] == (
        "Y*18*001*22",
        "HD*024**HLT*HDHP_HSA*FAM 348:20270101 349:20271231",
        "HD*021**HLT*PPO_STANDARD*FAM 348:20280101",
    )


@pytest.mark.parametrize(("day_before", "last_day"), [(False, "20270101"), (True, "20261231")])
def test_coverage_that_was_never_in_force(sent, hr_user, day_before, last_day):
    add_carrier(cancels_the_day_before=day_before)
    file, request = EmployeeFile.of(sent.employee.pk), Request(event="open_enrollment", plan_year=2027)
    case = corrections.open_case(sent.employee, file, request, sent.today, late_ok=True, starts_on=None)
    corrections.submit(file, case, elect(case, people=[MORGAN]), by=hr_user, reason="Entered by mistake")
    assert told(send()) == [
        ("Y*18*001*29", "HD*001**HLT*HDHP_HSA*ESP 348:20270101"),
        ("N*19*024*07", f"HD*024**HLT*HDHP_HSA 348:20270101 349:{last_day}"),
    ]


def test_a_new_address_name_or_employee_id(sent):
    Employee.objects.update(address_1="9 Oak*Ave ~ Rear", address_2="Apt: 2")
    [alex] = send()
    assert (alex.action, alex.find("N3*"), alex.plans) == ("Y*18*001*43", "9 OAK AVE REAR*APT 2", [])

    Dependent.objects.filter(first_name="Sam").update(first_name="Zoë", last_name="", birth_date="2018-04-11")
    [sam] = send()
    assert sam.action == "N*19*001*25"
    assert sam.segments[3:] == ["NM1*IL*1*ZOE", "DMG*D8*20180411*F", "NM1*70*1*RIVERA*SAM", "DMG*D8*20180410*F"]

    Employee.objects.filter(pk=sent.employee.pk).update(employee_id="A-1")
    assert [(each.head[3], each.find("REF*0F*")) for each in send()] == [("024", "E-1042")] * 3 + [("021", "A-1")] * 3


def test_a_child_ages_out_with_two_months_notice(alex):
    add_carrier()
    desk = Desk(alex)
    desk.submit(people=[person("Kit Rivera", "child", "2001-08-15")], medical=PPO)
    assert [each.coverage for each in send()] == [
        ["HD*021**HLT*PPO_STANDARD*ECH 348:20270101"],
        ["HD*021**HLT*PPO_STANDARD 348:20270101"],
    ]
    assert told(send("--as-of", "2027-07-15")) == [
        ("Y*18*001*29", "HD*001**HLT*PPO_STANDARD*EMP 303:20270901 348:20270101"),
        ("N*19*024*07", "HD*024**HLT*PPO_STANDARD 348:20270101 349:20270831"),
    ]


def test_the_carriers_own_codes_and_a_tier_of_one_dependent(employer):
    tiers = '[{ code = "one", name = "You", dependents = 0 }, { code = "two", name = "Two", dependents = 1 }, '
    tiers += '{ code = "three", name = "Three", dependents = 2 }, { code = "more", name = "More" }]'
    employer(
        edited(
            "software",
            ('code = "dental"', 'code = "dental"\ntiers = "counted"'),
            ("\none = [", f"\ncounted = {tiers}\none = ["),
            ('code = "BASE",', 'code = "BASE", carrier_code = "D77", subgroups = { sales = "-02" },'),
            then='[[class]]\ncode = "sales"\nname = "Sales"\n[[class]]\ncode = "other"\nname = "Other"',
        ),
        "2026-11-05",
    )
    Carrier.objects.update(one_dependent_code="TWO")
    desk = Desk(
        hire(1, state="OR", employee_class="sales", pay_frequency=catalog.current().years[2027].schedules[0].frequency)
    )
    automatic = {"basic_life": 2, "long_term_disability": True}
    desk.store(case := desk.case("open_enrollment"), elect(case, people=[SAM], dental="BASE", **automatic))
    assert send()[0].coverage == ["HD*021**DEN*D77-02*TWO 348:20270101"]
    desk.on("2027-04-05").edit(employee_class="other")
    assert told(send())[0] == ("Y*18*001*22", "HD*001**DEN*D77*TWO 303:20270405 348:20270101")


def test_hr_enters_the_carriers_codes_on_the_plan(family, hr_client):
    plan = Plan.objects.get(code=HDHP)
    EmployeeClass.objects.create(plan_year=plan.offering.plan_year, code="union", name="Union", position=0)
    Employee.objects.update(employee_class="union")
    edit(hr_client, plan, carrier_code="H500", **{"subgroups-union": "-U"})
    assert members(run()[0])[0].plans[0].head[4] == "H500-U"


def test_the_csv_carries_every_kind_of_benefit(family):
    add_carrier(accounts=["hsa"])
    family.on("2026-11-06").submit(short_term_disability=True)
    Employee.objects.update(last_name="=Rivera")
    run("--mark-sent")
    found = rows()
    assert [
        (row["first_name"], row["benefit"], row["action"], row["tier"], row["amount"], row["salary"]) for row in found
    ] == [
        ("Alex", "medical", "same", "family", "", ""),
        ("Alex", "hsa", "add", "", "1200.00", ""),
        ("Alex", "life", "add", "", "78000.00", ""),
        ("Alex", "short_term_disability", "same", "", "", "78000.00"),
        ("Morgan", "medical", "same", "", "", ""),
        ("Sam", "medical", "same", "", "", ""),
    ]
    assert found[0]["last_name"] == "'=Rivera"
    assert {(row["address_1"], row["zip"], row["group_number"], row["ends_on"]) for row in found} == {
        ("12 Elm St", "97301", "G100", "")
    }
    assert [row["benefit"] for row in rows("--changes", "--mark-sent")] == ["hsa", "life"]
    assert rows("--changes") == []


def test_who_lacks_something_is_listed_and_still_sent(family):
    Employer.objects.update(keeps_ssns=True)
    Employee.objects.update(city="")
    Dependent.objects.filter(first_name="Sam").update(sex="", first_name="小明")
    text, report = run()
    assert report.splitlines()[:3] == [
        "E-1042, Alex Rivera (employee) lacks: city and Social Security number.",
        "E-1042, Morgan Rivera (spouse) lacks: Social Security number.",
        "E-1042, 小明 Rivera (child) lacks: sex, Social Security number and a name and address in Latin letters.",
    ]
    assert members(text)[2].find("DMG*") == "D8*20180410*U"


def test_a_test_file_does_not_count_as_a_real_one(sent):
    add_carrier(is_test=False)
    assert [each.head[3] for each in send()] == ["021"] * 3


def test_a_large_file_has_several_transaction_sets(family, monkeypatch):
    monkeypatch.setattr(x12, "MOST_MEMBERS", 3)
    Desk(hire(1, pk=family.employee.pk + 1000)).submit(medical=PPO)
    text = run()[0]
    assert (text.count("ST*834*"), len(members(text))) == (2, 4)


def test_a_mistaken_request_gets_no_file(alex):
    def refused(message, *options, **how):
        with pytest.raises(CommandError, match=message):
            run(*options, **how)

    add_carrier()
    refused("There is no carrier “DELTA”. There are: NATIONAL", carrier="DELTA")
    refused("has no members")
    refused("There is no 2031 plan year", "--as-of", "2031-01-01")
    add_carrier(tax_id="", group_number="")
    refused("needs the carrier's nine-digit tax ID and your group number")
    Plan.objects.exclude(offering__benefit__code="life").update(carrier=None)
    refused("has none. Use CSV")
    Plan.objects.update(carrier=None)
    refused("No plan names National Health")


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("Muñoz-O’Brien", "MUNOZ-O'BRIEN"),
        ("Łukasz Straße", "LUKASZ STRASSE"),
        ("a*b^c:d~\ne", "A B C D E"),
        ("x" * 70, "X" * 60),
    ],
)
def test_text(given, written):
    assert x12.text(given, 60) == written
