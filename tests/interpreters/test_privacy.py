import json
from pathlib import Path

import pytest

from enrollment import turns
from enrollment.engine.repairs import AskPerson
from enrollment.guide.tools.elections import ElectAccount
from enrollment.guide.tools.household import AddPeople
from enrollment.interpreters.privacy import SecretInNumberField, screen, screen_call
from enrollment.interpreters.privacy.findings import Secret
from enrollment.models import Question

TESTS = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("text", "left", "secret"),
    [
        ("Sam Rivera 4/10/2018 123-45-6789", "Sam Rivera 4/10/2018 [removed]", Secret.SSN),
        ("hers is 120-40-5670", "hers is [removed]", Secret.SSN),
        ("it's 123 45 6789.", "it's [removed].", Secret.SSN),
        ("Morgan,123.45.6789,spouse", "Morgan,[removed],spouse", Secret.SSN),
        ("SSN123–45–6789", "SSN[removed]", Secret.SSN),
        ("use 078051120 for her", "use [removed] for her", Secret.SSN),
        ("１２３-４５-６７８９", "[removed]", Secret.SSN),
        ("my ssn is 1 2 3 4 5 6 7 8 9", "my ssn is [removed]", Secret.SSN),
        ("my SSN ends in 6789, put in $2,000", "my SSN ends in [removed], put in $2,000", Secret.SSN),
        ("charge 4111 1111 1111 1111 for the $500", "charge [removed] for the $500", Secret.CARD),
        ("4111-1111-1111-1112 exp 12/28 cvv 123", "[removed] exp [removed] cvv [removed]", Secret.CARD),
        ("5555555555554444", "[removed]", Secret.CARD),
        ("3782 822463 10005", "[removed]", Secret.CARD),
        ("my card is 41 11 11 11 11 11 11 11", "my card is [removed]", Secret.CARD),
        ("routing 021000021, account number 55512", "routing [removed], account number [removed]", Secret.BANK),
        ("take it from checking 12345678", "take it from checking [removed]", Secret.BANK),
        ("DE89 3704 0044 0532 0130 00", "[removed]", Secret.BANK),
        ("Sam has Type 1 diabetes, so the PPO", "Sam has [removed], so the PPO", Secret.CONDITION),
        ("my wife's Crohn’s and my high blood pressure", "my wife's [removed] and my [removed]", Secret.CONDITION),
        ("I was diagnosed with Ehlers-Danlos in May", "I was diagnosed with [removed] in May", Secret.CONDITION),
        ("he has Marfan syndrome", "he has [removed]", Secret.CONDITION),
        ("I have MS and Dad has Parkinson's", "I have [removed] and Dad has [removed]", Secret.CONDITION),
        ("I had a stroke", "I had a [removed]", Secret.CONDITION),
        ("I am HIV-positive", "I am [removed]", Secret.CONDITION),
        ("is OZEMPIC covered?", "is [removed] covered?", Secret.MEDICINE),
        ("Humira's price matters", "[removed] price matters", Secret.MEDICINE),
        ("we fill lisinopril and rosuvastatin", "we fill [removed] and [removed]", Secret.MEDICINE),
        ("I take metformin 500 mg daily", "I take [removed] daily", Secret.MEDICINE),
        ("20mg of zorvexa a day", "[removed] a day", Secret.MEDICINE),
        ("I take Allegra every spring", "I take [removed] every spring", Secret.MEDICINE),
        ("we're both diabetics with hernias", "we're both [removed] with [removed]", Secret.CONDITION),
        (
            "the asthma's worse, and his leukemia’s back",
            "the [removed] worse, and his [removed] back",
            Secret.CONDITION,
        ),
        ("Dad moved in after his stroke", "Dad moved in after his [removed]", Secret.CONDITION),
        ("since Jo's second stroke", "since Jo's second [removed]", Secret.CONDITION),
        ("her Parkinson's is worse", "her [removed] is worse", Secret.CONDITION),
        ("he is in rehab for gambling", "he is in [removed] for [removed]", Secret.CONDITION),
        ("My Son Has Severe Asthma", "My Son Has Severe [removed]", Secret.CONDITION),
        ("my son Sam has Epilepsy, born 4/10/2018", "my son Sam has [removed], born 4/10/2018", Secret.CONDITION),
        ("I take PrEP", "I take [removed]", Secret.MEDICINE),
        ("i'm on prep and antidepressants", "i'm on [removed] and [removed]", Secret.MEDICINE),
        ("are opioids or blood thinners covered", "are [removed] or [removed] covered", Secret.MEDICINE),
        ("they prescribed me zorvexa", "they prescribed me [removed]", Secret.MEDICINE),
        ("I'm 20 weeks pregnant, so the PPO", "I'm [removed], so the PPO", Secret.HEALTH_DETAIL),
        ("We're expecting in April", "We're [removed] in April", Secret.HEALTH_DETAIL),
        ("we are expecting our second baby", "we are [removed]", Secret.HEALTH_DETAIL),
        ("we're having twins!", "we're [removed]!", Secret.HEALTH_DETAIL),
        ("baby's due on March 3rd, what now?", "[removed], what now?", Secret.HEALTH_DETAIL),
        ("we have a baby on the way", "we have a [removed]", Secret.HEALTH_DETAIL),
        ("I get chest pains and headaches", "I get [removed] and [removed]", Secret.HEALTH_DETAIL),
        ("my left knee keeps hurting", "my [removed]", Secret.HEALTH_DETAIL),
        ("wife jo pregnant, 1/2/1990", "wife jo [removed], 1/2/1990", Secret.HEALTH_DETAIL),
        ("Does Humira need approval?", "Does [removed] need approval?", Secret.MEDICINE),
        ("Sam broke his arm", "Sam [removed]", Secret.HEALTH_DETAIL),
        ("my password is Tr0ub4dor&3. PPO please", "my password is [removed]. PPO please", Secret.PASSWORD),
        ("password for the portal: blue horse staple", "password for the portal: [removed]", Secret.PASSWORD),
        ("hunter2 is my password", "[removed] is my password", Secret.PASSWORD),
        ("my PIN is 4821, put in 2000", "my PIN is [removed], put in 2000", Secret.PASSWORD),
        ("her passport number is X1234567", "her passport number is [removed]", Secret.ID_NUMBER),
        ("driver's license D123-4567-8901", "driver's license [removed]", Secret.ID_NUMBER),
        ("I have Medicare, 1EG4-TE5-MK73", "I have Medicare, [removed]", Secret.ID_NUMBER),
        ("medicaid id 55512345", "medicaid id [removed]", Secret.ID_NUMBER),
        ("I make $78,000, is 3x enough?", "I make [removed], is 3x enough?", Secret.PAY),
        ("my salary is about 91k", "my salary is about [removed]", Secret.PAY),
    ],
)
def test_a_secret_is_removed_and_the_rest_is_kept(text, left, secret):
    assert screen(text) == (left, {secret})


@pytest.mark.parametrize(
    "text",
    [
        "My daughter Allegra Rivera, born 2018-04-10",
        "take Allegra off the plan",
        "I'm taking Yasmin to daycare",
        "50% to Lyrica, 25% to April, 25% to Paloma Politis",
        "I have Gerd Parkinson's birth date: 03-12-1987",
        "Jo Crohn, Euphemia Hodgkin and Addison Graves",
        "Ms. Lee has Ms. Chen as her doctor",
        "I have STD and LTD, and I wear hearing aids",
        "Is Riverside Cancer Center in network?",
        "Meena Boopathy, Ravi Ganapathy, Zainab Kumab, Ana Capopram and Lee Cipril",
        "my wife Anna Gout and my son Kai Lupus",
        "Ben Shingles 60%, and 40% to Breo",
        "Leave everything to Mary Shingles, or make Tom Gout my beneficiary",
        "Anna Stent",
        "half to the Diabetes Research Foundation",
        "I'm expecting this to be cheaper, said my Ms. Chen",
        "daughter maria angina 3/4/2015",
        "Her name is Zetia, and my son Addison's birthday is in May",
        "Is Dr. Cancer in network?",
        "We had a baby on June 3rd. My wife gave birth early, and he was born at home",
        "We're expecting a heavy year, more than I was expecting.",
        "When is it due? I'm due a raise. Which plan is best for having a baby?",
        "Is maternity leave covered? This is such a headache, go back please",
        "I forgot my password. My password is not working, and the password reset fails",
        "I'm on Medicare 2027-03-01, and Medicare is 2027",
        "Can I make 200 a month? My wife makes $3,000. I make 26 payments",
        "$123456789",
        "put 999999999 in the account",
        "1000000000000",
        "1,234,567,891.25 or 333.333333",
        "2000 2500 3000 3500 or 500 50 5000",
        "4/10/2018 9/3/2010 3.12.1987 1989-12-01 2020-06-18",
        "put in the account 5250",
        "I get social security, 1850 a month",
        "I'm E-1042, or employee ID 123456789",
        "BEN-2027-1234567890 HR-12345678",
        "call me on 503-555-0142 or 5035550142",
        "NW-100412 97214-1234, order 100412 zip 97214, 100412 97214, dana.whitfield@example.com",
        "CH-88422 CH-88423 RMA-123456 ESC-12345 Visa 4021, the card ending in 4021",
    ],
)
def test_amounts_dates_ids_and_names_pass(text):
    assert screen(text) == (text, set())


def test_no_practice_phrase_is_touched():
    lines = (TESTS / "phrases" / "practice.jsonl").read_text(encoding="utf-8").splitlines()
    phrases = [json.loads(line)["say"] for line in lines]
    assert len(phrases) > 100
    assert [phrase for phrase in phrases if screen(phrase) != (phrase, set())] == []


def test_the_employee_is_told_and_the_rest_is_acted_on(chat):
    reply = chat.advance_to("health_account").send("My SSN is 123-45-6789. Put $2,000 a year in the HSA.")
    assert chat.result.said == "My SSN is [removed]. Put $2,000 a year in the HSA."
    assert "I removed what looked like a Social Security number" in reply
    assert chat.state["account_annual"] == "2000.00"


def test_a_forms_text_is_screened(chat):
    reply = chat.send(AskPerson(question="Is Humira covered? My card is 4111 1111 1111 1111"))
    assert Question.objects.get().text == "Is [removed] covered? My card is [removed]"
    assert "card details and a medicine's name" in reply


def test_text_deep_in_a_form_is_screened(chat):
    person = {"name": "Allegra Rivera 123-45-6789", "relationship": "child", "birth_date": "2018-04-10"}
    chat.advance_to("household").send(AddPeople(people=[person]))
    assert "6789" not in chat.result.said + chat.reply + json.dumps(chat.state)
    assert "Allegra Rivera" in chat.reply


def test_a_card_number_in_an_amount_field_is_turned_away(chat):
    version = chat.advance_to("health_account").session.version
    with pytest.raises(turns.Rejected, match="looks like card details"):
        chat.send(ElectAccount(amount="4111111111111111"))
    assert chat.session.messages.last().turn == version


def test_a_name_in_a_form_is_never_altered(chat):
    names = ["Meena Boopathy", "Lupus Stroke", "cancer lithium-rash"]
    people = [{"name": name, "relationship": "child", "birth_date": "2018-04-10"} for name in names]
    assert screen_call(AddPeople(people=people)) == (AddPeople(people=people), set())
    chat.advance_to("household").send(AddPeople(people=people[:2]))
    assert [person.name for person in chat.result.flow.elections.people] == names[:2]


def test_a_number_in_a_name_field_leaves_no_placeholder_for_the_carrier():
    call, _ = screen_call(AddPeople(people=[{"name": "Jo Lee, 123-45-6789"}]))
    assert call.people[0].name == "Jo Lee"
    with pytest.raises(SecretInNumberField):
        screen_call(AddPeople(people=[{"name": "123-45-6789"}]))


def known():
    return ["cancer", "Cancer plan", "Diabetes care program", "Accident insurance", "Anna Gout"]


@pytest.mark.parametrize(
    "text",
    [
        "cancer",
        "I have the Cancer plan now, so keep it",
        "yes to cancer, no to accident",
        "How much is cancer insurance for someone of my age?",
        "$10,000 of cancer for me and my wife",
        "Sign me up for diabetes care",
        "Is the diabetes care program free?",
        "Take Anna Gout off dental",
        "Critical illness, and no tobacco",
    ],
)
def test_a_known_name_passes(text):
    assert screen(text, known) == (text, set())


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("I have cancer, so I want the cancer plan", "I have [removed], so I want the cancer plan"),
        ("Add cancer because cancer runs in the family", "Add cancer because [removed] runs in the family"),
        ("what about my wife's cancer", "what about my wife's [removed]"),
        ("the plan for my diabetes", "the plan for my [removed]"),
        ("Anna has gout", "Anna has [removed]"),
        ("breast cancer plan", "[removed] plan"),
    ],
)
def test_the_same_word_as_a_diagnosis_does_not(text, left):
    assert screen(text, known)[0] == left
