import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from enrollment import turns
from enrollment.engine import Tool
from enrollment.guide.state_view import state_view
from enrollment.guide.tools.household import ChooseTier
from enrollment.views import posted

MORGAN = {"people.0.name": "Morgan Rivera", "people.0.birth_date": "1987-03-12"}


@pytest.fixture
def at_people(visit_at):
    visitor = visit_at("household")
    visitor.press(ChooseTier(tier="family"))
    return visitor


def state(visitor):
    return state_view(turns.load(visitor.session))


def test_blank_rows_are_left_out(at_people):
    at_people.fill("add_people", MORGAN | {"people.3.name": " Sam Rivera ", "people.3.birth_date": "2018-04-10"})
    people = [(each["name"], each["relationship"]) for each in state(at_people)["dependents"]]
    assert people == [("Morgan Rivera", "spouse"), ("Sam Rivera", "child")]
    assert at_people.session.step == "preferences"


def test_an_error_names_the_row_that_was_filled_in_and_keeps_the_rest(at_people):
    page = at_people.fill("add_people", MORGAN | {"people.3.name": 'Sam "R"', "people.3.birth_date": "2018-02-30"})
    assert page.status == 422
    assert "Child 3, Birth date: please give a real date" in page.text
    assert [each["name"] for each in page.all("input", **{"aria-invalid": "true"})] == ["args.people.3.birth_date"]
    kept = page.form("add_people")["values"]
    assert kept["args.people.3.name"] == ['Sam "R"']
    assert kept["args.people.0.birth_date"] == [MORGAN["people.0.birth_date"]]
    assert state(at_people)["dependents"] is None


def test_a_form_with_nothing_in_it_points_at_its_first_field(at_people):
    assert "Spouse or partner, First name: please fill this in." in at_people.fill("add_people", {}).text


def test_checkboxes_are_lists_and_can_be_cleared(visit_at):
    visitor = visit_at("preferences")

    def choose(*priorities):
        visitor.fill("state_preferences", {"priorities[]": ["", *priorities]})
        visitor.press('revisit {"step": "preferences"}')
        return turns.load(visitor.session).preferences.priorities

    assert choose("hsa_saving") == ("hsa_saving",)
    assert visitor.page.form("state_preferences")["values"]["args.priorities[]"] == ["", "hsa_saving"]
    assert choose() == ()


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"amount": "lots"}, "Amount: it is not a number."),
        ({"amount": " "}, "Amount: please fill this in."),
        ({"amount": "5", "per": "century"}, "How often: please choose one of the options."),
        ({"amount": "5", "price": "0"}, "Price: this form has no such field."),
        ({"amount": "5", "amount.x": "1"}, "Amount: this form has no such field."),
    ],
)
def test_an_invalid_field_is_named(visit_at, fields, error):
    visitor = visit_at("health_account")
    page = visitor.fill("elect_account", fields)
    assert page.status == 422
    assert error in page.text
    assert page.form("elect_account")["values"]["1:args.amount"] == [fields["amount"]]
    assert state(visitor)["account_annual"] is None


def test_an_amount_that_the_rules_refuse_stays_in_its_field(visit_at):
    visitor = visit_at("health_account")
    page = visitor.fill("elect_account", {"amount": "$9,999"})
    assert page.form("elect_account")["values"]["1:args.amount"] == ["$9,999"]
    assert state(visitor)["account_annual"] is None
    visitor.fill("elect_account", {"amount": "$1,200"})
    assert state(visitor)["account_annual"] == "1200.00"


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("approve_everything", "no action called “approve_everything”"),
        ("state_reason {", "can't read"),
        ('state_reason {"event": "lottery"}', "Event: please choose one of the options."),
        ('ask_person {"question": "\\u0000"}', "can't read"),
    ],
)
def test_a_tampered_button_changes_nothing(visitor, call, error):
    page = visitor.press(call)
    assert (page.status, visitor.session.version) == (422, 0)
    assert error in page.text


def test_a_question_for_hr_that_is_too_long_is_kept(visitor):
    page = visitor.fill("ask_person", {"question": "x" * 2001})
    assert "Question: please use at most 2,000 characters." in page.text
    assert f">{'x' * 2001}</textarea>" in page.source


PARTS = st.sampled_from(["people", "shares", "names[]", "name", "percent", "0", "7", "²", "9" * 5000, "", "[]"])


@settings(max_examples=60)
@given(
    tool=st.sampled_from(["add_people", "name_beneficiaries", "cover_people"]),
    fields=st.dictionaries(st.lists(PARTS, max_size=8).map(".".join), st.text(max_size=8), max_size=5),
)
def test_any_fields_make_a_call_or_a_clear_error(tool, fields):
    post = QueryDict(mutable=True)
    post.update({"tool": tool, **{f"args.{name}": value for name, value in fields.items()}})
    try:
        outcome = posted.message(post, "benefits")
    except posted.Invalid as invalid:
        outcome = list(invalid.problems.values())
    assert isinstance(outcome[0], Tool) or (outcome and all(problem.endswith(".") for problem in outcome))


def fields_of(visitor):
    return visitor.page.form("save")["values"]


def named(visitor, tool, field, nth=0):
    values = fields_of(visitor)
    prefixes = [name.removesuffix("tool") for name in values if name.endswith("tool") and values[name] == [tool]]
    return f"{prefixes[nth]}args.{field}"


def test_one_save_takes_every_form_that_was_edited(visit_at):
    visitor = visit_at("ancillary")
    visitor.post(
        "save",
        {
            named(visitor, "elect_benefits", "choices.0.plan"): "basic",
            named(visitor, "elect_benefits", "choices.1.plan"): "standard",
            named(visitor, "cover_people", "names[]", 1): [""],
        },
    )
    statement = turns.load(visitor.session).statement()
    assert [len(statement.quote(code).line.people) for code in ("dental", "vision")] == [3, 0]


def test_a_refused_form_holds_the_step_open_with_all_that_was_not_saved(visit_at):
    visitor = visit_at("health_account")
    hsa, fsa = (named(visitor, "elect_account", "amount", nth) for nth in (0, 1))
    for amounts, saved in [(("99,999", "300"), None), (("1,200", "99,999"), "1200.00")]:
        visitor.post("save", dict(zip((hsa, fsa), amounts, strict=True)))
        assert (visitor.session.step, state(visitor)["account_annual"]) == ("health_account", saved)
        assert fields_of(visitor)[fsa] == [amounts[1]]
        assert fields_of(visitor)[hsa] == [saved or amounts[0]]


def test_a_choice_takes_the_folded_form_with_it_and_answers_in_place_of_the_open_one(visit_at):
    visitor = visit_at("health_account")
    hsa, fsa = (named(visitor, "elect_account", "amount", nth) for nth in (0, 1))
    visitor.post("save", {hsa: "oops", fsa: "300", "call": 'elect_account {"maximum": true}'})
    elections = turns.load(visitor.session).elections
    assert (elections.amount("hsa"), elections.amount("limited_fsa")) == (7500, 300)
