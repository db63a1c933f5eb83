"""The reason for coming, the household and the beneficiaries."""

import pytest

from policy.rules.codes import Benefit
from tests.chat import FAMILY, Chat
from tests.phrases.scoring import at

pytestmark = pytest.mark.django_db


def people(outcome):
    return {(each["name"], each["relationship"], each["birth_date"]) for each in outcome.state["dependents"] or ()}


def shares(outcome, key="beneficiaries"):
    return {each["name"]: each["percent"] for each in outcome.state[key] or ()}


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("time to pick next year's benefits", "open_enrollment"),
        ("new hire... no wait, open enrollment", "open_enrollment"),
        ("my daughter was born October 20 2026", "birth"),
        ("we adopted a little girl on 10/30/2026", "adoption"),
        ("my husband lost his job and our insurance ended on Oct 31 2026", "loss_of_coverage"),
        ("I'm married with two kids", None),
        ("I got married back in 2015", None),
        ("I'm getting married in June", None),
        ("my sister got married on October 24, 2026", None),
        ("I missed open enrollment last year", None),
    ],
)
def test_the_reason_for_coming(text, event):
    assert at("eligibility", text).state["event"] == event


def test_a_missing_year_is_offered_and_never_assumed():
    offered = at("eligibility", "I got married", "October 24")

    assert offered.state["event"] is None
    assert "October 24, 2026" in offered.reply
    assert offered.then("yes").state["event"] == "marriage"


@pytest.mark.parametrize(
    ("checkpoint", "text", "named"),
    [
        ("eligibility", "I got married on February 30, 2026", "February 30, 2026"),
        ("dependents", "wife Jo Lee 2/30/1987, son Al Lee 1/1/2015", "2/30/1987"),
        ("dependents", "my son Al Lee was born in April 2018", "April 2018"),
        ("dependents", "my mother Edna Lee, 1/1/1950", "mother"),
    ],
)
def test_a_detail_that_cannot_be_used_is_named(checkpoint, text, named):
    outcome = at(checkpoint, text)
    assert outcome.saved == {}
    assert named in outcome.reply


@pytest.mark.parametrize(
    ("text", "tier"),
    [
        ("everybody except my husband", "employee_children"),
        ("no spouse no kids", "employee_only"),
        ("me and my daughter but not my son", "employee_children"),
        ("just me and my wife. actually add our son too", "family"),
        ("me and someone else", None),
        ("me and my mom", None),
        ("me, Morgan, and the kids", None),
        ("me and my wife. Sam too", None),
        ("us and the kids", None),
        ("the three of us", None),
        ("I have a wife and two kids", None),
        ("not just me", None),
    ],
)
def test_the_tier(text, tier):
    assert at("household", text).state["coverage_tier"] == tier


JO, AL = ("Jo Lee", "spouse", "1985-01-02"), ("Al Lee", "child", "2015-03-04")


@pytest.mark.parametrize(
    "text",
    [
        "wife: jo lee 1/2/1985; son: al lee 3/4/2015",
        "Al Lee 3/4/2015, my wife Jo Lee 1/2/1985",
        "1. Jo Lee - spouse - January 2 1985\n2. Al Lee - son - March 4 2015",
        "Name: Jo Lee, Relationship: spouse, DOB: 1/2/1985\nName: Al Lee, Relationship: child, DOB: 3/4/2015",
        "wife Joe Lee, sorry it's spelled Jo Lee, 1/2/1985. son Al Lee 3/4/2014, no wait 2015",
        "wife Jo 1/2/1985 and son Al 3/4/2015. The last name is Lee for both.",
        "My wife, Jo Lee, was born 1/2/1985 and has Blue Cross. Our son Al Lee came along 3/4/2015.",
        "wife Jo Lee 1/2/1985 ssn [removed], son Al Lee 3/4/2015",
    ],
)
def test_dependents_in_any_layout(text):
    assert people(at("dependents", text)) == {JO, AL}


def test_twins_share_a_surname_and_a_birthday():
    outcome = at("household", "me and my kids", "Ana and Ben Rivera, both born 10/29/2026")
    assert people(outcome) == {("Ana Rivera", "child", "2026-10-29"), ("Ben Rivera", "child", "2026-10-29")}


def test_a_dependent_can_be_given_a_piece_at_a_time():
    outcome = at("household", "me and my wife", "Jo Lee", "January 2, 1985", "she doesn't")
    assert (people(outcome), outcome.step) == ({JO}, "preferences")


@pytest.mark.parametrize(
    "text",
    [
        "wife Jo 1/2/1985",
        "wife Jo Lee 13/4/1985",
        "my sister's kid Al Lee was born 3/4/2015",
        "I think my wife Jo Lee was born 1/2/1985",
        "last year I covered my stepson Al Lee 3/4/2015",
        "Wife Jo Lee (maiden name Jo Olsen) 1/2/1985",
    ],
)
def test_a_doubtful_dependent_is_only_offered(text):
    outcome = at("dependents", text)
    assert (outcome.saved, outcome.is_offered) == ({}, True)


@pytest.mark.parametrize(
    ("text", "benefit", "covered"),
    [
        ("take Riley off dental", Benefit.DENTAL, ["Morgan Rivera", "Sam Rivera"]),
        ("no vision for the kids", Benefit.VISION, ["Morgan Rivera"]),
        ("vision just for me", Benefit.VISION, []),
    ],
)
def test_different_people_on_one_plan(text, benefit, covered):
    outcome = at("review", text)

    assert [person.name for person in outcome.flow.elections.covered(benefit)] == covered
    assert outcome.saved == {}


def test_removing_someone_who_is_also_a_beneficiary_is_asked_about():
    assert at("review", "remove Sam").is_offered
    assert len(people(at("review", "take Sam off the plan"))) == 2


@pytest.fixture
def returning(set_date):
    """The reference family, enrolled, coming back in May."""
    Chat().submit(*FAMILY)
    set_date("2027-05-03")
    return Chat()


def test_a_baby_named_with_the_birth_is_added(returning):
    returning.send("our daughter Mia Rivera was born on April 28, 2027")

    assert returning.state["event"] == "birth"
    assert {"name": "Mia Rivera", "relationship": "child", "birth_date": "2027-04-28"} in returning.state["dependents"]


def test_a_divorce_and_the_removal_can_come_in_one_message(returning):
    returning.send("we got divorced 4/20/2027, take Morgan off my plan")
    assert (returning.state["event"], returning.state["coverage_tier"]) == ("divorce", "employee_children")


MORGAN, SAM, RILEY = "Morgan Rivera", "Sam Rivera", "Riley Rivera"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("half to Morgan and the rest split between the kids", {MORGAN: 50, SAM: 25, RILEY: 25}),
        ("give my wife 60 and each kid 20", {MORGAN: 60, SAM: 20, RILEY: 20}),
        ("60/20/20 Morgan Sam Riley", {MORGAN: 60, SAM: 20, RILEY: 20}),
        ("Morgan 60 Sam 40. no wait, Riley instead of Sam", {MORGAN: 60, RILEY: 40}),
        ("my brother john smith 50 and morgan 50", {"John Smith": 50, MORGAN: 50}),
        ("my estate", {"Estate of Alex Rivera": 100}),
        ("100% to the Rivera Family Trust", {"Rivera Family Trust": 100}),
        ("Morgan and Sam", {}),
        ("mostly Morgan", {}),
        ("Morgan, bobby, and Sam equally", {}),
        ("Morgan 100. That's the contingent one", {}),
        ("my mom", {}),
        ("Morgan said to put Sam at 100", {}),
        ("Sam is 8 and Riley is 16", {}),
    ],
)
def test_beneficiaries(text, expected):
    assert shares(at("beneficiaries", text)) == expected


@pytest.mark.parametrize(
    ("mend", "expected"),
    [
        ("give the rest to Riley", {MORGAN: 60, SAM: 30, RILEY: 10}),
        ("and 10 for Riley", {MORGAN: 60, SAM: 30, RILEY: 10}),
        ("the other 10 to Sam", {MORGAN: 60, SAM: 40}),
        ("make Morgan 70", {MORGAN: 70, SAM: 30}),
        ("75/25", {MORGAN: 75, SAM: 25}),
    ],
)
def test_a_refused_split_is_mended_either_way(mend, expected):
    assert shares(at("beneficiaries", "60% to Morgan and 30% to Sam", mend)) == expected


@pytest.mark.parametrize(
    "remark", ["Morgan's well off.", "Morgan agrees,", "Morgan's rich.", "Sorry Morgan,", "Morgan.", "Morgan approved."]
)
def test_someone_named_in_a_remark_is_never_saved_into_an_even_split(remark):
    saved = at("beneficiaries", f"{remark} the kids equally").saved
    assert "Morgan" not in str(saved)


@pytest.mark.parametrize("first", ["Soo-jin", "Mary-Jane", "Mary Ann"])
def test_a_first_name_of_two_parts_is_known_again(first):
    family = f"my wife {first} Lee 9/27/1988, no other insurance. son Eli Lee born 1/15/2017"
    answers = ("skip", "PPO", "none", "no dental, no vision", "1x life, no disability")

    shares = at("dependents", family, *answers, f"{first} 60 Eli 40").saved["beneficiaries"]

    assert [each["name"] for each in shares] == [f"{first} Lee", "Eli Lee"]


def test_fractions_of_the_benefit():
    shares = at("beneficiaries", "2/3 morgan 1/3 sam").saved["beneficiaries"]
    assert [(each["name"], each["percent"]) for each in shares] == [("Morgan Rivera", 66.67), ("Sam Rivera", 33.33)]


def test_contingent_shares_are_a_list_of_their_own():
    outcome = at("beneficiaries", "Morgan 100% primary, Sam and Riley contingent 50/50")
    assert (shares(outcome), shares(outcome, "contingent_beneficiaries")) == ({MORGAN: 100}, {SAM: 50, RILEY: 50})


def test_a_new_split_replaces_the_old_and_one_more_name_does_not():
    assert shares(at("review", "beneficiaries 50/50 Morgan and Riley")) == {MORGAN: 50, RILEY: 50}
    assert at("review", "make Riley a beneficiary").saved == {}
