import pytest

from enrollment.guide.tools.elections import NameBeneficiaries
from tests.chat import elect


def split(add_to_refused=None, contingent=None, **percents):
    shares = [{"name": name.replace("_", " "), "percent": percent} for name, percent in percents.items()]
    return NameBeneficiaries(shares=shares, add_to_refused=add_to_refused, contingent=contingent)


def saved(chat, key="beneficiaries"):
    return {share["name"]: share["percent"] for share in chat.state[key] or ()}


@pytest.fixture
def chat(chat):
    return chat.advance_to("beneficiaries")


@pytest.mark.parametrize(
    ("mend", "result"),
    [
        (split(Morgan=70, Sam=30), {"Morgan Rivera": 70, "Sam Rivera": 30}),
        (split(add_to_refused=True, Riley=None), {"Morgan Rivera": 60, "Sam Rivera": 30, "Riley Rivera": 10}),
        (split(add_to_refused=True, Morgan=None), {"Morgan Rivera": 70, "Sam Rivera": 30}),
    ],
)
def test_a_refused_split_is_mended_either_way(chat, mend, result):
    assert "the other 10%" in chat.send(split(Morgan=60, Sam=30))
    assert saved(chat) == {}

    chat.send(mend)
    assert saved(chat) == result


def test_a_new_split_replaces_the_old_one(chat):
    chat.send(split(Morgan=100), split(Sam=50, Riley=50))

    assert saved(chat) == {"Sam Rivera": 50, "Riley Rivera": 50}


def test_thirds_add_up(chat):
    chat.send(split(Morgan=None, Sam=None, Riley=None))

    assert list(saved(chat).values()) == [33.34, 33.33, 33.33]


def test_a_minor_is_named_with_a_warning(chat):
    assert "Sam Rivera is under 18" in chat.send(split(Sam=100))
    assert saved(chat) == {"Sam Rivera": 100}


def test_contingent_shares_total_on_their_own(chat):
    chat.send(split(Morgan=100))

    assert "come to 50%" in chat.send(split(contingent=True, The_Rivera_Trust=50))
    chat.send(split(add_to_refused=True, My_estate=None))

    assert saved(chat) == {"Morgan Rivera": 100}
    assert saved(chat, "contingent_beneficiaries") == {"The Rivera Trust": 50, "My estate": 50}


def test_the_step_is_passed_over_without_life_cover(chat):
    chat.send(elect(life=0))
    assert chat.step == "dependent_care"

    assert "no life coverage" in chat.send(split(Morgan=100))
    assert chat.state["beneficiaries"] is None
