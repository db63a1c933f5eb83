"""A person is a record with an ID, and a name is only a way to refer to one."""

from datetime import date

import pytest

from benefits_site.benchmark import company
from enrollment import turns
from enrollment.engine import Form
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    KeepTheRest,
    NameBeneficiaries,
    SameAsLastYear,
    Submit,
    WaiveDependentCare,
)
from enrollment.guide.tools.household import (
    AddPeople,
    ChooseTier,
    ConfirmHousehold,
    CoverPeople,
    RemovePeople,
)
from enrollment.guide.tools.people import AnswerAboutPerson, EditBeneficiary, EditPerson, JoinPlans, RemoveBeneficiary
from enrollment.models import Dependent
from policy.rules.identity import split_name
from tests.chat import FAMILY, RIVERAS, SINGLE, Chat, elect
from tests.exports.files import roster
from tests.ledger.desk import Desk, add_next_year

MORGAN, SAM, RILEY = RIVERAS
YES, NO = AnswerAboutPerson(answer=True), AnswerAboutPerson(answer=False)


def child(name, born, **more):
    return {"name": name, "relationship": "child", "birth_date": born, **more}


def add(*people):
    return AddPeople(people=people)


def household(chat):
    return [(each["name"], each["birth_date"]) for each in chat.state["dependents"] or ()]


def elections(chat):
    return turns.load(chat.session).elections


def on_plans(chat):
    lines = (quote.line for quote in turns.load(chat.session).statement().quotes)
    return {line.benefit: [each.first_name for each in line.people] for line in lines if line.kind == "people"}


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Sukarni", ("Sukarni", "")),
        ("Mary Ann  Lee", ("Mary Ann", "Lee")),
        ("Ana de la Cruz", ("Ana", "de la Cruz")),
        ("Leo Rivera Jr.", ("Leo", "Rivera Jr.")),
        ("Van Tran", ("Van", "Tran")),
    ],
)
def test_a_whole_name_is_split(name, parts):
    assert split_name(name) == parts


def test_people_who_share_a_name_keep_their_own_coverage_and_ids(chat):
    chat.send(*SINGLE, add(MORGAN), add(child("Morgan Rivera", "2015-05-06")))
    assert "someone besides Morgan Rivera (child" in chat.send(add(child("Morgan Rivera", "2018-07-08")))
    chat.submit()
    before = roster("2027-01-01")[1:]
    assert [row["relationship"] for row in before] == ["spouse", "child", "child"]
    assert len({row["dependent_id"] for row in before}) == 3

    chat = Chat()
    assert "Which do you mean?" in chat.send(RemovePeople(names=["Morgan"]))
    flow = turns.load(chat.session)
    offers = {call.describe(flow): call for call in flow.revive(flow.position.offers)}
    chat.submit(offers["Remove Morgan Rivera (born May 6, 2015)"])

    assert [row["dependent_id"] for row in roster("2027-01-01")[1:]] == [before[n]["dependent_id"] for n in (0, 2)]


@pytest.mark.parametrize(
    ("answer", "after"),
    [
        (YES, [("Matteo Rivera", "2018-04-11")]),
        (NO, [("Mateo Rivera", "2018-04-10"), ("Matteo Rivera", "2018-04-11")]),
    ],
)
def test_someone_who_could_be_the_same_person_is_asked_about(chat, answer, after):
    chat.send(SINGLE[0], add(child("Mateo Rivera", "2018-04-10")))
    [mateo] = elections(chat).people
    assert "already in your household" in chat.send(add(child("mateo rivera", "2018-04-10")))

    assert "same person as Mateo Rivera" in chat.send(add(child("Matteo Rivera", "2018-04-11")))
    assert elections(chat).people == (mateo,)
    chat.send(answer)

    assert (chat.step, household(chat), elections(chat).people[0].id) == ("preferences", after, mateo.id)


def test_one_name_is_asked_about_and_can_be_the_whole_name(chat):
    chat.send(SINGLE[0], add(MORGAN | {"name": "Sukarni"}, SAM | {"name": "Sam"}, RILEY | {"name": "Riley"}))
    assert (chat.step, household(chat)) == ("household", [])

    assert "last name of Sam and Riley?" in chat.send(add({"name_is_whole": True}))
    chat.send(add({"last_name": "de la Cruz"}))

    assert [each.details[:2] for each in elections(chat).people] == [
        ("Sukarni", ""),
        ("Sam", "de la Cruz"),
        ("Riley", "de la Cruz"),
    ]


def test_thats_everyone_with_nobody_named_adds_nobody(chat):
    chat.send(SINGLE[0], ChooseTier(tier="family"), ConfirmHousehold())

    assert (chat.step, chat.state["coverage_tier"], household(chat)) == ("preferences", "employee_only", [])


def test_a_correction_needs_no_event_and_reaches_every_year(chat, alex, set_date):
    chat.submit(*FAMILY)
    add_next_year()
    set_date("2027-11-05")
    Chat().submit(SameAsLastYear(), WaiveDependentCare())
    desk = Desk(alex).on("12-01")
    days, paid = ("2027-02-01", "2028-02-01"), desk.total("medical")
    ids = [[row["dependent_id"] for row in roster(day)] for day in days]

    chat = Chat()
    assert "someone other than Sam" in chat.send(EditPerson(who="Sam", name="Zoe", birth_date=date(2012, 1, 1)))
    assert "need a life event" in chat.send(EditPerson(who="Morgan", relationship="domestic_partner"))
    assert "HR will see" in chat.send(EditPerson(who="Sam", name="Samuel", birth_date=date(2018, 4, 11)))
    assert chat.reply.partition("> All your benefits")[0].count("This corrects the details of Samuel Rivera") == 1
    record = chat.submit()

    assert (record.needs_approval, record.statement.changed, desk.total("medical")) == (False, (), paid)
    assert [[row["dependent_id"] for row in roster(day)] for day in days] == ids
    for day in days:
        assert {row["birth_date"] for row in roster(day) if "Sam" in row["name"]} == {"2018-04-11"}
        assert {row["name"] for row in roster(day) if "Sam" in row["name"]} == {"Samuel Rivera"}
    assert [str(each) for each in Dependent.objects.order_by("pk")][1:] == ["Samuel Rivera", "Riley Rivera"]
    [task] = desk.tasks("review")
    assert "from April 10, 2018 to April 11, 2018" in task.detail
    set_date("2028-02-01")
    assert Chat().state["beneficiaries"][1]["name"] == "Samuel Rivera"


def test_a_corrected_birth_date_moves_the_day_that_a_child_ages_out(chat, alex, set_date):
    chat.submit(*SINGLE, add(child("Jo Rivera", "2001-03-17")))
    set_date("2027-02-01")

    Chat().submit(EditPerson(who="Jo", birth_date=date(2001, 8, 17)))

    assert Desk(alex).spans("medical", "tier.code") == [
        ("01-01", "08-31", "employee_children"),
        ("09-01", "12-31", "employee_only"),
    ]


def test_automatic_plans_alone_raise_no_question_about_who_joins_them(demo):
    company.offer_more_benefits(16)
    chat = Chat()

    assert "Which plans" not in chat.send(*FAMILY[:2])
    record = chat.submit(*FAMILY[2:])

    assert [len(record.statement.quote(code).line.people) for code in ("medical", "extra_12", "extra_15")] == [3, 3, 3]


def test_a_new_person_is_asked_which_plans_they_join(chat):
    chat.send(*SINGLE, elect(dental="basic", vision="standard"), CoverPeople(benefit="vision"))

    assert "Which plans should Sam Rivera join?" in chat.send(add(SAM))
    [form] = [each for each in turns.load(chat.session).controls() if isinstance(each, Form)]
    assert form.fields[1].value == ("medical", "dental")
    chat.send(KeepTheRest(), add(RILEY), JoinPlans(benefits=["vision"]), add(MORGAN | {"plans": ["dental"]}))

    assert chat.step == "review"
    assert on_plans(chat) == {"medical": ["Sam"], "dental": ["Sam", "Morgan"], "vision": ["Riley"]}


def test_a_disabled_child_over_the_limit_is_added_for_hr_to_review(chat, alex):
    chat.send(*SINGLE)
    assert "Is Lee Rivera disabled" in chat.send(add(child("Lee Rivera", "1995-06-01")))
    assert "can't add Lee Rivera" in chat.send(NO)
    assert (chat.step, household(chat)) == ("review", [])

    assert "pending HR's review" in chat.send(add(child("Lee Rivera", "1995-06-01")), YES)
    assert "your dependent for federal tax?" in chat.reply
    assert "Lee Rivera's share of the premiums is taken after tax" in chat.send(NO)
    chat.send(Submit())

    assert (chat.state["coverage_tier"], chat.state["pending"]) == ("employee_children", ["DISABLED_CHILD_REVIEW"])
    assert ["disabled child" in task.detail for task in Desk(alex).tasks()] == [True]


def test_a_change_says_what_else_it_touched(chat):
    chat.send(*FAMILY, ElectAccount(account="limited_fsa", amount=500))

    assert "Morgan Rivera is still a beneficiary" in chat.send(RemovePeople(names=["Morgan"]))
    assert "limited-purpose FSA" in chat.send(ChooseMedicalPlan(plan="PPO_STANDARD")).partition("also ends")[2]


def test_a_beneficiary_is_saved_as_entered_and_can_be_edited_and_removed(chat):
    def shares():
        return [(each["name"], each["relationship"], each["percent"]) for each in chat.state["beneficiaries"]]

    given = [{"name": "Morgan", "relationship": "sister", "percent": 20}, {"name": "Sam"}, {"name": "Pat Lee"}]
    reply = chat.send(*FAMILY, NameBeneficiaries(shares=given))
    assert "Morgan (sister) 20%, Sam Rivera (child) 40% and Pat Lee 40%" in reply
    ids = [each.id for each in elections(chat).beneficiaries]

    chat.send(NameBeneficiaries(shares=[*given[:2], {"name": "Pat Lee", "relationship": "Cousin"}]))
    chat.send(EditBeneficiary(who="Morgan", last_name="Diaz"), EditBeneficiary(who="Sam", name="Samuel"))
    assert shares() == [("Morgan Diaz", "sister", 20), ("Samuel Rivera", "child", 40), ("Pat Lee", "cousin", 40)]
    assert [each.id for each in elections(chat).beneficiaries] == ids
    assert [name for name, _ in household(chat)] == ["Morgan Rivera", "Samuel Rivera", "Riley Rivera"]

    chat.send(RemoveBeneficiary(who="Pat"))
    assert shares() == [("Morgan Diaz", "sister", 33.34), ("Samuel Rivera", "child", 66.66)]
    chat.send(RemoveBeneficiary(who="Morgan"), RemoveBeneficiary(who="Samuel"))
    assert chat.step == "beneficiaries"


def test_a_beneficiarys_row_that_is_typed_over_names_someone_else(chat):
    chat.send(*FAMILY)
    morgan, sam = (
        {"id": each.id, "last_name": "Rivera", "birth_date": each.birth_date, "percent": each.percent}
        for each in elections(chat).beneficiaries
    )

    chat.send(NameBeneficiaries(shares=[morgan | {"name": "Jo", "relationship": "sister"}, sam | {"name": "Riley"}]))

    jo, riley = elections(chat).beneficiaries
    assert (jo.details, riley.id) == (("Jo", "Rivera", None), elections(chat).people[2].id)
    assert household(chat) == [(each["name"], str(each["birth_date"])) for each in RIVERAS]
