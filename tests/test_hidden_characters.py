"""Control, direction and zero-width characters, at each place where a name enters."""

from io import StringIO

import pytest

from enrollment import turns
from enrollment.admin import election_forms
from enrollment.exports import spreadsheet
from enrollment.guide.state_view import state_view
from enrollment.guide.tools.household import ChooseTier
from policy.rules.text import one_line
from tests.policy.admin.pages import edit
from tests.policy.census.files import run
from tests.policy.census.test_applying import alex_with
from tests.views.visitor import Visitor


@pytest.mark.parametrize(
    "hidden", "\0\a\x1b\x7f\x9b\xad\u061c\u200b\u200d\u200f\u202e\u2067\u3164\ufe0f\ufeff\U000e0041"
)
def test_each_is_removed(hidden):
    assert one_line(f"{hidden} Jo{hidden}sé\r\nRuiz{hidden}") == "José Ruiz"


@pytest.mark.parametrize("name", ["Nguyễn Thị", "O’Neil-Smith", "محمد", "שרה", "李 明", "प्रिया", "Jose\u0301"])
def test_every_script_is_kept(name):
    assert one_line(name) == name


def test_in_the_chat_typed_or_in_a_form(chat, alex):
    chat.advance_to("household")
    visitor = Visitor(alex)
    visitor.press(ChooseTier(tier="family"))
    fields = {"people.0.name": "Mor\u202egan\u200d Ri\avera", "people.0.birth_date": "1987-03-12"}
    visitor.fill("add_people", fields)
    visitor.say("my son S\u2067am Riv\u200cera, born April 10, 2018")
    people = state_view(turns.load(visitor.session))["dependents"]
    assert [each["name"] for each in people] == ["Morgan Rivera", "Sam Rivera"]


def test_in_hrs_forms_and_the_census(hr_client, alex):
    edit(hr_client, alex, first_name="Al\u202eex\u200d\aa")
    assert alex.first_name == "Alexa"
    edit(hr_client, alex, first_name="\u200b")
    assert alex.first_name == "Alexa"
    run(alex_with(last_name="Ru\u2067i\u200dz\u061c"), apply=True)
    alex.refresh_from_db()
    assert alex.last_name == "Ruiz"
    assert election_forms.PersonRowForm.base_fields["first_name"].clean("S\u202eam") == "Sam"


def test_one_stored_earlier_reaches_no_file_and_hides_no_formula():
    spreadsheet.write(file := StringIO(), (), [["Al\u202eex", "\u200b=1+1"]])
    assert file.getvalue() == "Alex,'=1+1\n"
