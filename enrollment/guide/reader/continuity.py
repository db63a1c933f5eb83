"""How a message goes on from the last turn: it may add to an offer, go on with a question, or correct an answer."""

from enrollment.engine import Reading, Tool
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.picks import Pick
from enrollment.guide.tools.elections import ElectBenefits
from enrollment.guide.tools.household import AddPeople
from enrollment.interpreters.grammar import CHOOSING, NEGATIONS, Clause, Cue
from policy.rules.codes import WAIVED, Period

_ONE_AT_A_TIME = "I couldn't tell how that goes with my question, so let's settle this first."
#: Twelve times this is over every account's limit.
_MOST_FOR_A_MONTH = 1000


def join_to_offer(calls: tuple[Tool, ...], context: ReadingContext, *, is_sure: bool) -> Reading | None:
    """ "Yes, and add vision" accepts what was offered as well, as does saying it again. Consent is never given so."""
    message, proposal = context.message, context.last_turn.proposal
    if not proposal or any(each.binding for each in proposal):
        return None
    if calls == proposal:
        return Reading(calls=calls) if is_sure else None
    says_yes, adds = Cue.YES in message.terms[0], Cue.AND in Clause(message.terms[:3]) or Cue.ALSO in message
    if not (says_yes or adds) or message.has(Cue.BUT, Cue.RETRACT):
        return None
    replaces = any(_replaces(call, offered) for call in calls for offered in proposal)
    if replaces and not adds:
        return None
    if replaces or message.has(Cue.ONLY, Cue.KEEP):
        return Reading(guess=proposal, prose=_ONE_AT_A_TIME)
    return Reading(calls=(*proposal, *calls)) if says_yes and is_sure else Reading(guess=(*proposal, *calls))


def _replaces(call: Tool, offered: Tool) -> bool:
    is_the_same_list = getattr(call, "contingent", None) == getattr(offered, "contingent", None)
    return type(call) is type(offered) and is_the_same_list and not isinstance(call, AddPeople | ElectBenefits)


def stands_alone(picks: list[Pick], context: ReadingContext) -> bool:
    """Whether it means the same whatever came before it."""
    if not picks:
        return True
    return not (_follows_up(context) or _may_be_a_rate(picks, context) or _replaces_another(picks, context))


def _may_be_a_rate(picks: list[Pick], context: ReadingContext) -> bool:
    """A small sum may go on from one for a month or a paycheck, or from a turn that may have spoken of those."""
    last = context.last_turn
    small = {each.benefit for each in picks if each.amount and not each.per and each.amount < _MOST_FOR_A_MONTH}
    follows_a_rate = any(getattr(each, "per", None) not in (None, Period.YEAR) for each in last.calls)
    return bool(small) and (follows_a_rate or (last.stalled and not small.isdisjoint(context.in_discussion)))


def _follows_up(context: ReadingContext) -> bool:
    """ "And the EPO" may go on with a question, and "no, 350" may change an offer."""
    message, last = context.message, context.last_turn
    goes_on = message.terms[0].is_any(Cue.AND, Cue.NO) or Cue.RETRACT in message
    has_own_verb = any(Cue.RETRACT not in each for each in message.find(*CHOOSING))
    is_a_waiver = message.terms[0].text == "no" and Word.MEANING in message.after(message.terms[0])
    may_ask = last.stalled and goes_on and not (has_own_verb or is_a_waiver)
    return may_ask or (last.made_an_offer and Word.MEANING not in message)


def _replaces_another(picks: list[Pick], context: ReadingContext) -> bool:
    """ "Sorry, I meant LTD" and "LTD instead" also take back the choice before, which saving them would leave."""
    message, earlier = context.message, context.last_turn.benefits
    is_new = any(pick.plan == WAIVED or pick.amount or not context.elections.takes(pick.benefit) for pick in picks)
    if message.says("instead") and is_new and len(picks) > 1:
        return True
    # Before a verb or a value, "actually" opens any change of mind.
    is_only_named = not message.has(*CHOOSING, *NEGATIONS, Cue.OPTION, Cue.NUMBER)
    openers = (x for x in message.terms[:3] if x.text != "actually" or is_only_named)
    opens_by_correcting = any(x.is_any(Cue.RETRACT, Cue.CANCEL) for x in openers) or message.says("meant")
    is_about_another = bool(earlier) and all(pick.benefit not in earlier for pick in picks)
    return is_about_another and (opens_by_correcting or (is_new and message.says("instead")))
