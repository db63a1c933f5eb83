"""One message to one reading."""

from enrollment.engine import Reading
from enrollment.guide.draft import Draft
from enrollment.interpreters.grammar import ENGLISH, parse, read_repair, read_small_talk


def read(text: str, flow: Draft) -> Reading:
    message = parse(text, ENGLISH)
    call = read_repair(message) or read_small_talk(message)
    return Reading(calls=(call,) if call else ())
