"""Puts a question straight to the helpdesk, whatever the reader would have made of its words."""

from dataclasses import replace
from io import BytesIO

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from enrollment.engine import Reading, Turn
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.tools.questions import AskQuestion, LookUp


def ask(flow, *questions):
    """The reply to the last. A question is text, or a call."""
    flow = flow.fork()
    for each in questions:
        turn = Turn(flow).take(Reading(calls=(AskQuestion(text=each) if isinstance(each, str) else each,)))
    [answer] = turn.answers
    return answer


def offered(answer):
    return [each.topic for each in answer.offers if isinstance(each, LookUp)]


def with_context(flow, **changes):
    return BenefitsFlow(replace(flow.context, **changes), flow.position, flow.saved)


def pdf(*pages, password=None):
    """Each page has one line of text, or none."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    fonts = {NameObject("/F"): DictionaryObject({NameObject(key): NameObject(name) for key, name in font.items()})}
    for text in pages:
        page, stream = writer.add_blank_page(612, 792), ContentStream(None, None)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject(fonts)})
        stream.set_data(f"BT /F 9 Tf 20 720 Td <{text.encode().hex()}> Tj ET".encode())
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    writer.write(file := BytesIO())
    return file.getvalue()
