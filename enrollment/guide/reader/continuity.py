"""Whether a message that fits the shapes means the same whatever came before it. If not, it is only offered."""

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.picks import Pick
from enrollment.interpreters.grammar import CHOOSING, Cue
from policy.rules.codes import WAIVED


def stands_alone(picks: list[Pick], context: ReadingContext) -> bool:
    return not picks or not (_follows_up(context) or _replaces_another(picks, context))


def _follows_up(context: ReadingContext) -> bool:
    """ "And the EPO" may go on with a question, and "no, 350" may change an offer."""
    message, last = context.message, context.last_turn
    goes_on = message.terms[0].is_any(Cue.AND, Cue.NO) or Cue.RETRACT in message
    has_own_verb = any(Cue.RETRACT not in each for each in message.find(*CHOOSING))
    is_a_waiver = message.terms[0].text == "no" and Word.MEANING in message.after(message.terms[0])
    may_ask = last.was_an_aside and goes_on and not (has_own_verb or is_a_waiver)
    return may_ask or (last.made_an_offer and Word.MEANING not in message)


def _replaces_another(picks: list[Pick], context: ReadingContext) -> bool:
    """ "Sorry, I meant LTD" and "LTD instead" also take back the choice before, which saving them would leave."""
    message, earlier = context.message, context.last_turn.benefits
    is_new = any(pick.plan == WAIVED or not context.elections.takes(pick.benefit) for pick in picks)
    if message.says("instead") and is_new and len(picks) > 1:
        return True
    opens_by_correcting = any(each.text.endswith(("mean", "meant")) for each in message.terms[:3])
    is_about_another = bool(earlier) and all(pick.benefit not in earlier for pick in picks)
    return is_about_another and (opens_by_correcting or (is_new and message.says("instead")))
