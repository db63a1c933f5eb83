"""Each line of tests/phrases/labelled.tsv is a checkpoint, a label, a message, and what that message changes.

"Saves" changes it at once. "Offers" changes it after a yes, or after a press on each of the alternatives that " | "
separates. "Saves nothing" does neither, and "waits" may offer anything, as it can be read two ways.
In a message, " >> " separates turns, and the last one is judged.
"""

from dataclasses import replace
from datetime import date
from functools import cache

import pytest

from enrollment.engine import Reading, Turn
from enrollment.guide.reader import read
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.state_view import state_view
from enrollment.guide.states import HouseholdState
from policy.plan_file.quotes import InventedEmployee
from policy.rules.catalog import Catalog
from policy.rules.codes import LIMITED_FSA
from policy.rules.money import plain
from tests import chat
from tests.employers import NAMES, USUAL_EMPLOYEE, plans_of
from tests.phrases.scoring import FOLDER, at, demo_flows, opened, say

LINES = [line.split("\t") for line in (FOLDER / "labelled.tsv").read_text(encoding="utf-8").splitlines()]
FAMILY = "My wife Lee Vale, born May 4, 1988, and my son Al Vale, born March 4, 2015"
#: An employee of each employer, and all that they type. "software/3" is that conversation after three messages.
ENROLLMENTS = {
    "agency": ({}, ["skip", "Gold 1000", "yes", "all to Lee"]),
    "city": ({}, ["skip", "Open PPO", "dental HMO and vision", "all to Lee"]),
    "hospital": ({"class": "union", "pay_frequency": "biweekly"}, ["the PPO", "yes", "no FSA", "the buy-up", "yes"]),
    "software": (
        {"state": "CA"},
        ["skip", "the HDHP", "2000", "Plus", "100k", "25k spouse life and child life", "no", "all to Lee"],
    ),
    "state-college": ({"class": "nine_month"}, ["skip", "classic", "1000", "none", "all to Lee", "none"]),
    "university": (
        {"class": "staff", "pay_frequency": "biweekly"},
        ["skip", "the HDHP", "max", "enhanced, no vision", "5x and STD", "all to Lee", "none"],
    ),
}


@cache
def conversation(employer):
    given, messages = ENROLLMENTS[employer]
    flow = opened(plans_of(employer), InventedEmployee.model_validate(USUAL_EMPLOYEE | given).snapshot())
    flows = [say(flow, "open enrollment").then(FAMILY).flow]
    for message in messages:
        flows.append(say(flows[-1], message).flow)
    return flows


def flow_at(checkpoint):
    employer, _, turns = checkpoint.partition("/")
    return conversation(employer)[int(turns)] if turns else demo_flows()[checkpoint]


def answers(flow):
    view, elections = state_view(flow), flow.elections
    request, care = flow.request(), elections.care_facts
    found = {
        "event": request and f"{request.event} {request.event_date or ''}".strip(),
        "tier": view["coverage_tier"],
        "people": ", ".join(f"{each.name} {each.relationship} {each.birth_date}" for each in elections.people or ()),
        "hsa_bars": ", ".join(elections.hsa_facts.bars),
        "fsa_until": elections.hsa_facts.fsa_until,
        "care": ", ".join(map(str, care.model_dump(exclude_defaults=True, exclude={"people"}).values())),
        "cared_for": ", ".join(f"{each.name} {each.birth_date or 'needs care'}" for each in care.people),
        "unfinished": ", ".join(each.name for each in flow.state(HouseholdState).unfinished if each.name),
        "submitted": view["record"] and "yes",
        **{
            f"off_{code}": ", ".join(each.name for each in elections.people if each.id not in listed)
            for code, listed in elections.covers.items()
        },
        **{code: "yes" if answer else "no" for code, answer in elections.facts.items()},
    }
    for key, shares in (("primary", elections.beneficiaries), ("contingent", elections.contingent_beneficiaries)):
        found[key] = ", ".join(f"{each.name} {plain(each.percent)}" for each in shares)
    for code, choice in elections.choices.items():
        size = f"{plain(choice.multiple)}x" if choice.multiple else plain(choice.amount) if choice.amount else ""
        # What is not open to them is waived by the rules, and is no answer of theirs.
        is_theirs = any(each.code == code and not each.automatic for each in flow.open_benefits())
        found[code] = (size or choice.plan or "waived") if is_theirs and (choice or code != LIMITED_FSA) else None
    return found


def changes(before, after):
    """The new answers, or if there are none, those that were cleared."""
    old, new = answers(before), answers(after)
    made = [f"{key}={value}" for key, value in new.items() if value and value != old.get(key)]
    return "; ".join(made or [f"no {key}" for key, value in old.items() if value and not new.get(key)])


def outcome_of(checkpoint, message):
    *earlier, last = message.replace("\\n", "\n").split(" >> ")
    flow = flow_at(checkpoint)
    for text in earlier:
        flow = say(flow, text).flow
    after = say(flow, last).flow
    if saved := changes(flow, after):
        return "saves", saved
    if after.position.proposal:
        return "offers", changes(after, say(after, "yes").flow)
    pressed = (Turn(after.fork()).take(Reading(calls=(call,))).flow for call in after.revive(after.position.offers))
    alternatives = " | ".join(filter(None, (changes(after, each) for each in pressed)))
    return "offers" if alternatives else "saves nothing", alternatives


@pytest.mark.parametrize("checkpoint", sorted({line[0].partition("/")[0] for line in LINES}))
def test_each_sentence_does_what_its_label_says(checkpoint):
    lines = [line for line in LINES if line[0].partition("/")[0] == checkpoint]
    expected = {(place, message): (label, "".join(changed)) for place, label, message, *changed in lines}
    outcomes = {key: outcome_of(*key) for key in expected}
    waiting = (key for key, (label, _) in expected.items() if label == "waits" and outcomes[key][0] != "saves")

    assert outcomes | dict.fromkeys(waiting, ("waits", "")) == expected


@pytest.mark.parametrize("employer", NAMES)
def test_every_employer_can_be_enrolled_with_by_typing(employer):
    assert conversation(employer)[-1].position.step == "review"


@pytest.mark.parametrize(
    ("checkpoint", "text", "named"),
    [
        ("life_disability", "2x for me and 1x for my wife", "I didn't use “1x for my wife”"),
        ("medical_plan", "My manager swears by the PPO but I want the EPO", "“My manager swears by the PPO”"),
        ("medical_plan", "I'll take the Platinum PPO", "I didn't use “Platinum”"),
        ("medical_plan", "I'll take the Platinum HMO", "Platinum HMO"),
        ("hsa", "a trillion dollars", "$1,000,000,000,000"),
        ("hsa", "-500", "500"),
        ("hsa", "I want the full 9,000", "$7,500"),
        ("hsa", "$5,000 including the employer's money", "your own pay"),
        ("fsa", "put 1000 in the hsa", "HSA"),
        ("life_disability", "100k of life", "$100,000"),
        ("dependent_care", "$2,000 for my wife's dental", "healthcare expense"),
        ("eligibility", "I got married on February 30, 2026", "February 30, 2026"),
        ("dependents", "wife Jo Lee 2/30/1987, son Al Lee 1/1/2015", "2/30/1987"),
        ("dependents", "my son Al Lee was born in April 2018", "April 2018"),
        ("dependents", "my mother Edna Lee, 1/1/1950", "mother"),
        ("review", "submit if the total is under 500", "on a condition"),
        ("review", "submit it tomorrow", "until"),
        ("review", "the daycare amount was a mistake, put it back", "Undo “"),
        ("review", "cover me and my wife", "without Sam Rivera and Riley Rivera"),
    ],
)
def test_the_reply_names_what_was_not_saved(checkpoint, text, named):
    outcome = at(checkpoint, text)
    assert outcome.saved == {}
    assert named in outcome.reply


@pytest.mark.parametrize(
    ("text", "year"),
    [("Basic dental in 2028", 2028), ("put 3000 in my 2027 HSA", 2027), ("change the HSA to 2028", None)],
)
def test_a_named_year_goes_with_the_call(text, year):
    assert [call.plan_year for call in read(text, demo_flows()["review"]).calls] == [year]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Open Access", "OA"),
        ("HSA Open Access", "HSA_OA"),
        ("the summit plan", "SUMMIT"),
        ("kaiser please", "SUMMIT"),
        ("choice plus", "CP"),
        ("the Select plan", "SELECT"),
        ("select the PPO 500", "P500"),
        ("open", None),
    ],
)
def test_a_plan_is_chosen_by_whatever_hr_calls_it(text, code):
    names = {"OA": "Open Access", "HSA_OA": "HSA Open Access", "SUMMIT": "Summit HMO", "CP": "Choice Plus"}
    names |= {"SELECT": "Select", "P500": "PPO 500"}
    plan_file = plans_of("agency")
    medical, *others = plan_file.benefits
    plans = [
        medical.plans[0].but(code=code, name=name, aliases=("Kaiser",) if code == "SUMMIT" else ())
        for code, name in names.items()
    ]
    renamed = plan_file.but(benefits=(medical.but(plans=tuple(plans)), *others))
    flow = opened(renamed, InventedEmployee.model_validate(USUAL_EMPLOYEE).snapshot())

    assert say(flow, "open enrollment").then("just me").then("skip").then(text).state["medical_plan"] == code


@pytest.fixture
def returning(set_date):
    """The reference family, enrolled, coming back in May."""
    chat.Chat().submit(*chat.FAMILY)
    set_date("2027-05-03")
    return chat.Chat()


@pytest.mark.parametrize(
    ("messages", "event", "people"),
    [
        (["our daughter Mia Rivera was born on April 28, 2027"], "birth", "Morgan Sam Riley Mia"),
        (["we got divorced 4/20/2027, take Morgan off my plan"], "divorce", "Sam Riley"),
        (["I got divorced on April 20, 2027", "none"], "divorce", "Sam Riley"),
        (["I got divorced on April 20, 2027", "Riley"], "divorce", "Sam"),
        (["We had a baby girl on April 3rd! Her name is Lily Adams", "yes"], "birth", "Morgan Sam Riley Lily"),
        (["I got divorced on April 20, 2027", "just me and the kids"], "divorce", "Sam Riley"),
        (["I got divorced on April 20, 2027", "our kids"], "divorce", "Sam Riley"),
        (["Morgan had a baby on April 20, 2027", "Mia Rivera", "yes"], "birth", "Morgan Sam Riley Mia"),
        (["my wife passed away on April 20, 2027"], "death_of_dependent", "Sam Riley"),
    ],
)
def test_a_life_event_and_whom_it_adds_or_removes(returning, messages, event, people):
    returning.send(*messages)

    assert returning.state["event"] == event
    assert [each["name"].split()[0] for each in returning.state["dependents"]] == people.split()


def test_children_who_are_theirs_stay_after_a_divorce(returning):
    assert "catch" not in returning.send("I got divorced on April 20, 2027", "they're both mine")
    assert len(returning.state["dependents"]) == 2


def test_a_grandchild_is_no_birth_of_their_own(returning):
    returning.send("Riley had a baby on April 20, 2027")

    assert returning.state["event"] != "birth"


@pytest.mark.parametrize("text", ["change my HSA to 3000 next year", "no HSA next year", "deposit 2000 into my HSA"])
def test_in_mid_year_neither_next_year_nor_a_deposit_replaces_the_amount(returning, text):
    before = returning.state["account_annual"]
    returning.send(text)

    assert returning.state["account_annual"] == before


def test_next_year_goes_with_the_call_once_that_year_is_set_up():
    flow = demo_flows()["review"].fork()
    this_year = flow.plan_year
    next_year = this_year.but(starts_on=date(2028, 1, 1))
    catalog = Catalog(years={2027: this_year, 2028: next_year})
    flow.context = replace(flow.context, catalog=catalog, today=date(2027, 5, 3))

    assert ReadingContext("change my HSA to 3000 next year", flow, this_year).year == 2028


def test_a_birth_date_is_corrected_with_no_life_event(returning):
    returning.send("Sam's birthday is actually 4/11/2018")

    assert [each["birth_date"] for each in returning.state["dependents"]] == ["1987-03-12", "2018-04-11", "2010-09-03"]


def test_a_wish_to_change_one_thing_or_another_is_asked_about(returning):
    reply = returning.send("Change my HSA or beneficiaries")

    assert reply.startswith("Of course.")
    assert "like to change" in reply


@pytest.mark.parametrize(("day", "meant"), [("May 1", "May 1, 2027"), ("June 1", "June 1, 2027")])
def test_coverage_that_starts_is_dated_by_the_nearest_such_day(returning, day, meant):
    assert meant in returning.send(f"my wife got a new job and her insurance starts {day}")


def test_someone_taken_off_can_still_be_asked_about():
    reply = at("review", "take Sam off my plan", "yes", "Is Sam covered?").reply

    assert "for you, Morgan Rivera and Riley Rivera" in reply


@pytest.mark.parametrize("text", ["I want to talk to HR", "I need to talk to a human", "let me talk to someone"])
def test_a_wish_to_talk_to_someone_is_no_hesitation(text):
    assert "ask HR" in at("hsa", text).reply


def test_nothing_to_change_leads_back_to_the_review():
    assert at("review", "go back to dental", "nothing").step == "review"


def test_just_adding_someone_to_a_plan_takes_nobody_off():
    flow = at("review", "take Sam off dental", "just add Sam to dental").flow

    assert len(flow.case.covered(flow.elections, flow.plan_year.by_code["dental"])) == 3


def test_a_relationship_goes_with_the_name_before_it_in_a_list_that_opens_with_one():
    shares = at("beneficiaries", "Ana Lopez, sister, Joe Lopez, brother, 50/50").state["beneficiaries"]

    assert [each["relationship"] for each in shares] == ["sister", "brother"]
