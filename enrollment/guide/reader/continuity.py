"""How a message goes on from the last turn: it may add to an offer, go on with a question, or correct an answer."""

from enrollment.engine import Reading, Tool
from enrollment.guide.draft import step_of
from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.picks import Pick, is_sized
from enrollment.guide.tools.elections import DescribeCare, ElectBenefits, ReportHsaFacts
from enrollment.guide.tools.household import AddPeople
from enrollment.guide.tools.people import EditPerson
from enrollment.interpreters.grammar import CHOOSING, NEGATIONS, Clause, Cue, Message
from policy.rules.codes import ACCOUNTS, WAIVED, Period

_FACTS = (DescribeCare, EditPerson, ReportHsaFacts)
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


def corrects_a_fact(picks: list[Pick], context: ReadingContext) -> bool:
    """After a birth date or a spouse's pay, "sorry, 2021" and "no, we don't" are about that, and elect nothing."""
    message = context.message
    follows_a_fact = any(isinstance(each, _FACTS) for each in context.last_turn.calls)
    corrects = Cue.RETRACT in message or _opens_with_no(message)
    return bool(picks) and follows_a_fact and corrects and not message.has(Word.MEANING, Cue.WANT, Cue.DROP)


def stands_alone(picks: list[Pick], context: ReadingContext) -> bool:
    """Whether it means the same whatever came before it."""
    if _goes_on_with_a_question(picks, context) or _replaces_a_fact(picks, context):
        return False
    may_change_the_offer = context.last_turn.made_an_offer and Word.MEANING not in context.message
    return not picks or not (
        may_change_the_offer
        or context.household.joining  # then a plan is one for them to join
        or (context.message.says("this time") and context.plan_year.starts_on <= context.today)  # or one paycheck
        or _may_be_a_rate(picks, context)
        or _may_be_added(picks, context)
        or _may_answer_the_question(picks, context)
        or _replaces_another(picks, context)
    )


def _goes_on_with_a_question(picks: list[Pick], context: ReadingContext) -> bool:
    """ "OK, and the EPO", "and Riley" and "no, the EPO" may ask the same thing again."""
    message, last = context.message, context.last_turn
    is_a_waiver = message.terms[0].text == "no" and Word.MEANING in message.after(message.terms[0])
    corrects = (Cue.NO in message.terms[0] and not is_a_waiver) or Cue.RETRACT in message
    has_own_verb = any(Cue.RETRACT not in each and each.text != "do" for each in message.find(*CHOOSING))
    leans = (message.goes_on and not context.flow.position.last_call_refused) or (corrects and bool(picks))
    # After "how much is the PPO?" at the review, "EPO" is no answer to anything that we asked.
    is_unasked = any(each.benefit not in context.asked for each in picks) and not context.flow.position.asked
    leans |= last.was_an_aside and is_unasked and context.flow.has_case and Cue.NO not in message
    return last.stalled and leans and not (has_own_verb or Cue.DATE in message)


def _replaces_a_fact(picks: list[Pick], context: ReadingContext) -> bool:
    """ "Oops, I have Tricare" also takes back the Medicare that saving it would leave."""
    follows_one = any(isinstance(each, ReportHsaFacts) for each in context.last_turn.calls)
    return follows_one and not picks and Cue.RETRACT in context.message and Cue.NOT not in context.message


def _may_be_a_rate(picks: list[Pick], context: ReadingContext) -> bool:
    """A small sum may go on from one for a month or a paycheck, or from a turn that may have spoken of those."""
    last = context.last_turn
    small = {each.benefit for each in picks if each.amount and not each.per and each.amount < _MOST_FOR_A_MONTH}
    follows_a_rate = any(getattr(each, "per", None) not in (None, Period.YEAR) for each in last.calls)
    was_a_rate = follows_a_rate or (Word.MEANING not in context.message and any(map(context.elections.amount, small)))
    return bool(small) and (was_a_rate or (last.stalled and not small.isdisjoint(context.in_discussion)))


def _may_be_added(picks: list[Pick], context: ReadingContext) -> bool:
    """ "And 500 to the HSA" may be on top of what is there, as may "500" after "raise my HSA"."""
    sums = [(each.amount, held) for each in picks if each.amount and (held := context.elections.amount(each.benefit))]
    is_less = context.flow.position.asked and any(amount < held for amount, held in sums)
    return bool(sums and context.message.goes_on) or bool(is_less)


def _may_answer_the_question(picks: list[Pick], context: ReadingContext) -> bool:
    """ "The PPO" at the dental question is not plainly a new medical plan, unless they say that it is a change."""
    message, last = context.message, context.last_turn
    if {*context.asked} <= {*ACCOUNTS} or message.has(Cue.CHANGE, Cue.RETRACT) or message.says("instead"):
        return False
    subject = set() if context.asks_what_to_change else {*context.asked}
    if len(subject) > 1 and last.left_the_question and last.benefits:
        subject &= {*last.benefits}
    plans = {code for term in message.find(Word.PLAN) for code in benefits(term)}
    named = {code for term in message.find(Word.BENEFIT, Word.WITH_BENEFIT) for code in benefits(term)}
    return any(each.benefit in plans - named - subject for each in picks)


def _may_redo(picks: list[Pick], context: ReadingContext) -> bool:
    """With no word of apology: "make it 10k", "switch to the PPO", "only long term", "waive both"."""
    message, offered = context.message, context.offered
    earlier = [code for code in context.last_turn.benefits if code in offered]
    sorts = {(step_of(code), offered[code].kind) for code in earlier}
    is_beside = any((step_of(x.benefit), offered[x.benefit].kind) in sorts for x in picks if x.benefit in offered)
    if message.has(Cue.ONLY, Cue.BOTH) and is_beside:
        return True
    if message.has(Word.BENEFIT, Word.WITH_BENEFIT, Word.MULTIPLE):
        return is_beside and message.says("make") and Cue.IT in message
    could_be_theirs = any((Cue.NUMBER if is_sized(code, context) else Cue.OPTION) in message for code in earlier)
    return could_be_theirs and bool(context.corrected or (_opens_with_no(message) and Cue.OPTION in message))


def _opens_with_no(message: Message) -> bool:
    return Cue.NO in message.terms[0] and Cue.COMMA in message.after(message.terms[0])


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
    opens_by_correcting |= _may_redo(picks, context)
    is_about_another = bool(earlier) and all(pick.benefit not in earlier for pick in picks)
    return is_about_another and (opens_by_correcting or (is_new and message.says("instead")))
