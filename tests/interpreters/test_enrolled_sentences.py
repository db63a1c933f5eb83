"""What someone who is already enrolled types is read against what they hold, and against two plan years."""

import pytest

from enrollment import turns
from tests.chat import FAMILY, SINGLE, Chat
from tests.ledger.desk import add_next_year
from tests.phrases.scoring import say

BIRTH = "we had a baby on March 3, her name is Lily Rivera"
NEW_YEAR = "open enrollment >> Morgan, Sam and Riley >> skip >> HDHP"


@pytest.fixture
def comes_back(chat, set_date):
    """Enrolls for 2027. What it returns types turns in a new chat on that day, and gives the last outcome."""

    def comes_back(day, enrollment=FAMILY):
        chat.submit(*enrollment)
        add_next_year()
        set_date(day)
        flow = turns.load(Chat().session)

        def type_(message):
            first, *later = message.split(" >> ")
            outcome = say(flow, first)
            for text in later:
                outcome = outcome.then(text)
            return outcome

        return type_

    return comes_back


def test_what_may_mean_something_else_is_not_saved_in_the_year(comes_back):
    type_ = comes_back("2027-03-10")
    messages = [
        f"{BIRTH} >> PPO, dental and vision",
        f"{BIRTH} >> medical and basic dental",
        "I got divorced on March 3 >> I want to change my beneficiary >> Sam and Riley",
        "my son died on March 3 >> change my beneficiary >> Morgan",
        "my wife died >> 3/12/1987",
        "my wife died on March 3, 2027 >> cancel the life insurance",
        "I got divorced on March 3, 2027 >> Morgan >> drop dental",
        "skip my HSA contribution this time",
        "I want to increase my HSA >> 2000",
        "I want to add a contingent beneficiary >> make Riley the sole beneficiary",
    ]
    assert {each: type_(each).saved for each in messages} == {each: {} for each in messages}
    assert type_("HSA 6000").saved["account_annual"] == "6000.00"
    assert "Lily Rivera is on medical and dental" in type_(f"{BIRTH} >> the HDHP and dental").reply


def test_no_medical_for_a_new_spouse_does_not_waive_the_employees(comes_back):
    type_ = comes_back("2027-03-10", SINGLE)
    married = "I got married on March 3 >> my wife Jane Smith born 5/4/1988"
    for message in (f"{married}, no medical", f"{married} >> no medical, just dental"):
        assert type_(message).state["medical_plan"] == "PPO_STANDARD"


def test_at_open_enrollment_nothing_is_saved_to_a_year_that_was_not_named(comes_back):
    type_ = comes_back("2027-11-05")
    assert type_("switch me to the PPO and cancel my HSA").saved == {}
    assert "$6,500.00 a year, for 2027" in type_("HSA 6500").reply
    asked = type_("I want to change my HSA for next year >> 6000")
    assert (asked.saved, "You haven't enrolled for 2028 yet" in asked.reply) == ({}, True)


def test_more_than_last_year_is_not_saved_as_the_whole(comes_back):
    type_ = comes_back("2027-11-05")
    messages = [
        "same as last year plus $2,000 to my HSA",
        "same as last year plus 1x life",
        "same as last year, I don't need additional life insurance",
        "same as last year >> increase dependent care to 300",
        "same as last year, only medical and dental",
        "open enrollment >> add Riley, keep the rest",
        f"{NEW_YEAR} >> 6000 >> basic dental and vision >> 3x life, STD, LTD >> also make Riley a beneficiary",
        f"{NEW_YEAR} >> 6000 >> basic dental and vision >> 3x life, STD, LTD >> same as last year plus Riley",
        f"{NEW_YEAR} >> add 500 to my HSA",
        f"{NEW_YEAR} >> increase my HSA to 300",
    ]
    assert {each: type_(each).saved for each in messages} == {each: {} for each in messages}


def test_a_new_child_joins_last_years_family(comes_back):
    added = comes_back("2027-11-05")("open enrollment >> add my daughter Lily Rivera born 10/1/2027 and keep the rest")
    assert [each["name"].split()[0] for each in added.state["dependents"]] == ["Morgan", "Sam", "Riley", "Lily"]


def test_keeping_the_rest_keeps_what_was_changed_first(comes_back):
    type_ = comes_back("2027-11-05")
    household = type_("open enrollment. drop Morgan >> keep the rest").state["dependents"]
    assert [each["name"] for each in household] == ["Sam Rivera", "Riley Rivera"]
    state = type_(f"{NEW_YEAR} >> 6000 >> drop vision, keep the rest").state
    assert (state["vision"], state["dental"], state["life_multiple"]) == ("waived", "premium", 3)
