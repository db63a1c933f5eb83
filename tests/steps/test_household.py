from datetime import date

import pytest

from enrollment.guide.tools.household import (
    AddPeople,
    ChooseTier,
    ConfirmHousehold,
    CoverPeople,
    RemovePeople,
    ReportOtherCover,
)
from enrollment.guide.tools.people import AnswerAboutPerson
from tests.chat import FAMILY, RIVERAS, elect

MORGAN, SAM, RILEY = RIVERAS


@pytest.fixture
def chat(chat):
    return chat.advance_to("household")


def names(chat):
    return [person["name"] for person in chat.state["dependents"] or ()]


def test_a_tier_waits_for_everyone_it_promised(chat):
    chat.send(ChooseTier(tier="family", children=2), AddPeople(people=[MORGAN, SAM], spouse_has_other_cover=False))
    assert (chat.step, names(chat)) == ("household", ["Morgan Rivera", "Sam Rivera"])

    chat.send(AddPeople(people=[RILEY]))
    assert (chat.step, chat.state["coverage_tier"]) == ("preferences", "family")


def test_thats_everyone_settles_for_the_people_given(chat):
    chat.send(ChooseTier(tier="family"), AddPeople(people=[SAM]), ConfirmHousehold())

    assert (chat.step, chat.state["coverage_tier"]) == ("preferences", "employee_children")


def test_a_person_can_be_given_a_piece_at_a_time(chat):
    chat.send(ChooseTier(tier="employee_children"))

    assert "Sam Rivera's birth date" in chat.send(AddPeople(people=[{"name": "Sam Rivera"}]))
    assert chat.state["dependents"] is None

    chat.send(AddPeople(people=[{"birth_date": date(2018, 4, 10)}]))
    assert chat.state["dependents"] == [{"name": "Sam Rivera", "relationship": "child", "birth_date": "2018-04-10"}]


def test_a_relationship_that_could_be_either_is_asked(chat):
    chat.send(ChooseTier(tier="family"))

    assert "relationship to you" in chat.send(AddPeople(people=[{"name": "Jo Lee", "birth_date": date(2003, 1, 1)}]))
    assert chat.state["dependents"] is None


def test_other_cover_changes_nothing_so_it_is_noted_but_never_asked(chat):
    assert "other coverage" not in chat.send(AddPeople(people=[MORGAN]))
    assert chat.step == "preferences"

    assert "has other coverage" in chat.send(ReportOtherCover(has_other_cover=True))


def test_one_refused_person_does_not_lose_the_others(chat):
    too_old = {"name": "Lee Rivera", "relationship": "child", "birth_date": date(2000, 12, 31)}

    reply = chat.send(AddPeople(people=[SAM, too_old]))

    assert "under 26" in reply
    assert (chat.step, names(chat)) == ("household", ["Sam Rivera"])


def test_blank_form_rows_are_ignored(chat):
    chat.send(ChooseTier(tier="employee_children"), AddPeople(people=[SAM, {"relationship": "child"}]))

    assert (chat.step, names(chat)) == ("preferences", ["Sam Rivera"])


def test_a_birth_date_is_corrected_by_first_name(chat):
    chat.advance_to("review", calls=FAMILY[1:])

    chat.send(AddPeople(people=[{"name": "sam", "birth_date": date(2018, 4, 11)}]))
    assert "Is that the same person as Sam Rivera" in chat.reply
    chat.send(AnswerAboutPerson(answer=True))

    assert chat.step == "review"
    assert {"name": "Sam Rivera", "relationship": "child", "birth_date": "2018-04-11"} in chat.state["dependents"]
    assert len(chat.state["dependents"]) == 3


def test_a_second_partner_is_refused(chat):
    other = {"name": "Kim Park", "relationship": "domestic_partner", "birth_date": date(1990, 1, 1)}
    chat.send(AddPeople(people=[MORGAN], spouse_has_other_cover=True))

    assert "would make two" in chat.send(AddPeople(people=[other]))
    assert names(chat) == ["Morgan Rivera"]


def test_removing_people_lowers_the_tier(chat):
    chat.send(AddPeople(people=RIVERAS, spouse_has_other_cover=True))

    assert "can't tell who “Zed” is" in chat.send(RemovePeople(names=["Zed"]))
    chat.send(RemovePeople(names=["Sam", "Riley"]))

    assert chat.state["coverage_tier"] == "employee_spouse"


def test_dental_may_cover_fewer_people_than_medical(chat):
    chat.advance_to("review", calls=FAMILY[1:])

    reply = chat.send(CoverPeople(benefit="dental"), elect(dental="basic"))

    assert "| Basic dental, for you | $12.00 |" in reply
    assert chat.state["coverage_tier"] == "family"


def test_a_name_stays_text_in_the_reply(chat):
    reply = chat.send(AddPeople(people=[SAM | {"name": "![x](y) | *Sam*"}]))

    assert r"!\[x\](y) \| \*Sam\*" in reply
