import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from benefits_site.sign_in.accounts import user_for
from enrollment.answers import documents
from enrollment.answers.pdf import Unreadable, read_pages
from enrollment.dashboard.links import admin_url
from enrollment.guide.tools.questions import AskQuestion
from enrollment.models import Document, DocumentVersion
from enrollment.views.markdown import to_html
from tests.admin.visits import text
from tests.answers.asking import pdf
from tests.worker import run_queue

DOULAS = "Doula support is repaid up to $900 for each birth. <script>alert(1)</script> [Claim](/admin/) **now**"
QUESTION = AskQuestion(text="Is a doula repaid?")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf("", "", "Cover sheet"), "looks scanned"),
        (pdf("Secret", password="open sesame"), "is encrypted"),
        (pdf("Cut short")[:200], "is damaged"),
        (b"PK\x03\x04 a Word file", "not a PDF"),
        (pdf(), "no pages"),
        (pdf(*["Page"] * 201), "201 pages, and the limit is 200"),
        (b"%PDF-1.7" + bytes(10 * 2**20), "the limit is 10 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_an_unusable_pdf_is_refused_with_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_pages(content)


def test_hidden_characters_are_left_out():
    assert read_pages(pdf("Two\x00 cleanings\x07")) == ["Two cleanings"]


def upload(client, content, url=None, about="2027//"):
    data = {"title": "Family guide", "about": about, "file": SimpleUploadedFile("guide.pdf", content)}
    response = client.post(url or admin_url("enrollment_document_upload"), data, follow=True)
    run_queue()
    return response


def test_a_document_is_quoted_opened_replaced_and_withdrawn(hr_client, chat):
    assert "is encrypted" in text(upload(hr_client, pdf(DOULAS, password="x")))
    assert not Document.objects.exists()
    first = pdf("Welcome to the guide.", DOULAS, "")
    assert "cannot quote them: 3." in text(upload(hr_client, first))
    url = DocumentVersion.objects.get().get_absolute_url()

    html = to_html(chat.send(QUESTION))
    assert f'<a href="{url}#page=2" target="_blank">Family guide, page 2</a>' in html
    assert "<blockquote>\n<p>“Doula support is repaid up to $900 for each birth. &lt;script&gt;" in html
    assert "[Claim](/admin/) **now**" in html
    assert html.count("<a ") == 1
    (employee := Client()).force_login(user_for(chat.employee))
    assert url in employee.get("/benefits/").text

    page = admin_url("enrollment_document_change", Document.objects.get().pk)
    upload(hr_client, pdf("Doula support is repaid up to $1,200 for each birth."), page)
    assert "$1,200" in chat.send(QUESTION)
    opened = employee.get(url)
    assert (opened["Content-Type"], opened.getvalue()) == ("application/pdf", first)

    hr_client.post(page, {"withdrawn": "yes"})
    assert "Doula" not in chat.send(QUESTION)
    assert (employee.get(url).status_code, hr_client.get(url).status_code) == (404, 200)


def test_a_plans_document_waits_for_the_model_and_is_quoted_only_for_that_plan(hr_client, chat, settings, tmp_path):
    folder, settings.ANSWER_MODEL_DIR = settings.ANSWER_MODEL_DIR, tmp_path
    assert "fetch_answer_model" in text(upload(hr_client, pdf(DOULAS), about="2027/medical/PPO_STANDARD"))
    settings.ANSWER_MODEL_DIR = folder

    documents.index_waiting()
    run_queue()

    assert "$900" in chat.send(AskQuestion(text="Is a doula repaid on the PPO?"))
    assert "$900" not in chat.send(AskQuestion(text="Is a doula repaid on the EPO?"))


def test_a_reply_can_link_to_nothing_but_a_document():
    assert "<a" not in to_html("[a](https://example.com) [b](/admin/) [c](javascript:alert(1)) ![d](/documents/x/)")
