"""What format 2 could hold and the frozen database of format 1 does not. `test_upgrade.py` runs the migration whole."""

from enrollment.guide.states import BeneficiaryState, DependentCareState, HouseholdState
from enrollment.migrations import _format_3

ON_FILE = _format_3.Household(
    {"Morgan Lee": 7, "Mai Lee": 8}, {7: ("1987-03-12", "spouse"), 8: ("2020-05-05", "child")}
)


def test_a_draft_that_corrected_a_name_keeps_that_person_and_each_plans_list():
    old = {
        "people": [
            {"name": "Morgan Lee", "relationship": "spouse", "birth_date": "1987-03-12"},
            {"name": "Mia Lee", "relationship": "child", "birth_date": "2020-05-05", "tax_dependent": False},
            {"name": "Sukarni", "relationship": "child", "birth_date": "2022-01-01"},
        ],
        "left_off": {"vision": ["Morgan Lee", "Sukarni"], "dental": []},
    }

    undo = _format_3.position({"undo": [{"states": {"household": old, "review": None}}]}, ON_FILE)["undo"]

    state = HouseholdState.model_validate(undo[0]["states"]["household"])
    assert [each.id for each in state.people[:2]] == ["d7", "d8"]
    assert [each.details[:2] for each in state.people[1:]] == [("Mia", "Lee"), ("Sukarni", "")]
    assert (state.covers, state.people[1].tax_dependent) == ({"vision": ("d8",)}, None)


def test_a_beneficiary_who_is_a_dependent_has_their_id():
    old = {
        "primary": [{"name": "Morgan Lee", "relationship": "spouse", "percent": "100"}],
        "contingent": [{"name": "The Lee Trust", "relationship": "trust", "percent": "100"}],
    }

    state = BeneficiaryState.model_validate(_format_3.step_state("beneficiaries", old, ON_FILE))

    assert (state.primary[0].id, state.contingent[0].details) == ("d7", ("The Lee Trust", "", None))


def test_the_one_person_named_for_care_begins_the_list():
    old = {"facts": {"name": "Rosa Lee", "needs_care": True, "files_separately": True}}

    facts = DependentCareState.model_validate(_format_3.step_state("dependent_care", old, ON_FILE)).facts

    assert ([(each.name, each.needs_care) for each in facts.people], facts.files_separately) == (
        [("Rosa Lee", True)],
        True,
    )
