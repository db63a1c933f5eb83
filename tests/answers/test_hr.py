"""What reaches HR, and what HR can teach the chat."""

import json
from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.utils import timezone

from enrollment.dashboard.links import admin_url
from enrollment.engine.repairs import AskPerson
from enrollment.guide.tools.questions import AskQuestion, LookUp
from enrollment.models import Message, Question, UnansweredQuestion
from policy.audit import history
from policy.models import Answer
from policy.setup import installation
from tests.admin.visits import listed
from tests.chat import FAMILY


def test_a_ticket_has_the_question_and_is_opened_only_when_asked_for(chat):
    chat.send("Can a person on my plan see a specialist?")
    assert "What would you like to ask HR?" in chat.send("Can I talk to a real person?")
    chat.send("never mind", "when is the deadline?")
    assert not Question.objects.exists()

    chat.send("Ask HR: when is the deadline?", "Can I talk to a real person?", "My card never came")

    first, second = Question.objects.all()
    assert (first.text.endswith("when is the deadline?"), second.text) == (True, "My card never came")


def test_tickets_are_limited_and_never_doubled(chat):
    assert "already has that question" in chat.send(AskPerson(question="Why?"), AskPerson(question="Why?"))
    assert "haven't sent this one" in chat.send(*(AskPerson(question=f"Why {number}?") for number in range(5)))
    assert Question.objects.count() == 5


def test_hr_answers_once_for_everyone(chat, hr_client):
    chat.advance_to("medical_plan")
    chat.send(*[AskQuestion(text="How many vacation days do I get?")] * 2, AskQuestion(text="Can Sam bring a lizard?"))
    vacation, lizard = listed(hr_client, "unansweredquestion")
    assert (vacation.times, lizard.text) == (2, "Can my child bring a lizard?")

    new = {"action": "add", "question": "Vacation", "phrases": vacation.text, "text": "Twenty days in {year}."}
    hr_client.post(admin_url("enrollment_unansweredquestion_change", vacation.pk), new)
    same = {"action": "same", "entry": Answer.objects.get(topic="dependents").pk}
    hr_client.post(admin_url("enrollment_unansweredquestion_change", lizard.pk), same)

    assert "Twenty days in 2027." in chat.send(AskQuestion(text="how many vacation days do we get"))
    assert "Who can I cover?" in chat.send(AskQuestion(text="Can Riley bring a lizard?"))
    assert not UnansweredQuestion.objects.exists()


def test_a_coverage_question_is_answered_and_its_health_words_are_not_kept(chat):
    assert "formulary" in chat.send("Is Ozempic covered?")
    chat.send("would my lupus stop me from skydiving?")
    assert "Up to $15,000" in chat.send(LookUp(topic="infertility"))

    kept = [
        *Message.objects.values_list("text"),
        *UnansweredQuestion.objects.values_list("text"),
        chat.session.position,
    ]
    assert not {"ozempic", "lupus"} & set(json.dumps(kept).lower().replace("?", " ").split())


def test_what_is_on_file_is_told_apart_from_a_draft(chat, set_date):
    chat.submit(*FAMILY)
    set_date("2027-03-01")

    reply = chat.send(AskQuestion(text="When does my dental end?"))

    assert "on file" in reply
    assert "Premium dental, for you, Morgan Rivera" in reply
    assert "through December 31, 2027" in reply


def test_answered_and_unanswered_questions_are_purged_like_transcripts(chat):
    chat.send(AskPerson(question="Old?"), AskPerson(question="Open?"), AskQuestion(text="Who won the game?"))
    old = Question.objects.get(text="Old?")
    old.answer, old.answered_on = "Private", old.asked_on - timedelta(days=91)
    old.save()
    UnansweredQuestion.objects.update(last_asked_at=timezone.now() - timedelta(days=91))

    call_command("purge_transcripts", stdout=StringIO())

    assert Question.objects.get().text == "Open?"
    assert not Question.history.filter(answer="Private").exists()
    assert not UnansweredQuestion.objects.exists()


def test_an_upgrade_brings_new_entries_and_keeps_hrs_edits(db):
    Answer.objects.all().delete()
    Answer.history.all().delete()
    rows = [Answer(topic=topic, question="Old", phrases="old", text="Old.") for topic in ("hsa", "ppo", "epo")]
    _, edited, deleted = history.create(rows, history.Cause("Installed"))
    edited.text = "HR's own."
    edited.save()
    deleted.delete()

    installation.install()
    entries = Answer.history.count()
    installation.install()

    on_file = {each.topic: each for each in Answer.objects.all()}
    assert "never expires" in on_file["hsa"].text
    assert (on_file["ppo"].text, on_file["ppo"].phrases.splitlines()[:2]) == ("HR's own.", ["old", "what is a PPO?"])
    assert ("cobra" in on_file, "epo" in on_file) == (True, False)
    assert Answer.history.count() == entries


def test_a_replay_says_how_each_question_fared(db, tmp_path):
    says = ["I'm here for open enrollment.", "What is COBRA?", "Is equine therapy covered?", "Who won the game?"]
    (file := tmp_path / "asking.json").write_text(json.dumps({"name": "Asking", "turns": [{"say": x} for x in says]}))

    call_command("replay_scenario", file, "--json", stdout=(out := StringIO()))

    first, *answers = (turn["answer"] for turn in json.loads(out.getvalue())["turns"])
    assert (first, [each["outcome"] for each in answers]) == (None, ["answered", "offered", "none"])
    assert "\n- " in answers[1]["text"]
    assert "Who needs coverage" not in answers[0]["text"]
