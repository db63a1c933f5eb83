"""One message to one reading: it is saved if it fits the shapes, and otherwise offered, answered or asked again."""

from dataclasses import replace
from itertools import groupby
from textwrap import shorten

from enrollment.engine import Reading, Tool, Turn
from enrollment.engine.markdown import escape, listing
from enrollment.engine.repairs import AskPerson, Greet
from enrollment.guide.draft import Draft
from enrollment.guide.reader.consent import read_review_answer
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.continuity import corrects_a_fact, join_to_offer, stands_alone
from enrollment.guide.reader.everyday import BENEFITS_ENGLISH, PLAN_TYPES, Word
from enrollment.guide.reader.picks import Pick, is_sized, to_calls
from enrollment.guide.reader.preferences import read_preferences
from enrollment.guide.reader.saving import read_ending, read_whole
from enrollment.guide.reader.slots import mark_slots
from enrollment.guide.reader.spotting import spot
from enrollment.guide.reader.steering import near_consent, read_offer_answer, read_steering
from enrollment.guide.reader.years import supposed_year
from enrollment.guide.states import EligibilityState, PreferencesState
from enrollment.guide.tools.elections import KeepTheRest, NameBeneficiaries, SameAsLastYear, Submit
from enrollment.guide.tools.household import SkipPreferences, StateReason
from enrollment.guide.tools.questions import AskAccountLimit, AskQuestion, ComparePlans, PriceCover
from enrollment.interpreters.grammar import CHOICES, NEGATIONS, Cue, Mood, Term, parse, read_repair, read_small_talk
from policy.rules.codes import ACCOUNTS, MEDICAL, mid_sentence

#: Names and numbers are each weighed against the others, so the work grows with the square of their count.
_MOST_CHOICES, _LONGEST_QUOTE = 40, 80
_TOO_LONG = "That is more than I can read safely at once, so nothing has changed. Please send it in shorter parts."
_NO_PLAN_YEAR = "HR has not set up a plan year yet, so there is nothing to enroll in. You can ask me for HR."
_NO_RUSH = "No rush: I haven't saved anything. Ask me anything that would help you decide."
_ONLY_NOTED = "Thanks for the background. It didn't sound like a choice, so I haven't saved anything."
_CORRECT_IN_FULL = "I'm not sure what that corrects, so nothing has changed. Please say the whole of it again."
_SEARCHED_FOR = ("cost", "price", "coverage", "covered", "eligible")
#: People and facts decide what may be elected, and elections decide whether there are beneficiaries.
_ORDER: dict[type[Tool], int] = {SameAsLastYear: -2, NameBeneficiaries: 1, KeepTheRest: 2, Submit: 3}


def read(text: str, flow: Draft) -> Reading:
    """What the employee means by `text`, at this point of this conversation. It changes nothing."""
    if flow.plan_year is None:
        message = parse(text, BENEFITS_ENGLISH)
        call = read_repair(message) or read_small_talk(message)
        return Reading(calls=(call,)) if call else Reading(prose=_NO_PLAN_YEAR)
    if answer := read_review_answer(text, flow):
        return answer
    context = ReadingContext(text, flow, flow.plan_year)
    if context.message.is_too_long or len(context.message.find(*CHOICES, Cue.PERSON)) > _MOST_CHOICES:
        return Reading(prose=_TOO_LONG, offers=(AskPerson(question=text),), missed=True)
    mark_slots(context)
    try:
        return read_offer_answer(context) or _read(context)
    except Unusable as unusable:
        calls = (_as_question(context),) if context.message.questions else ()
        return Reading(calls=calls, prose=str(unusable), asks=str(unusable).endswith("?"))


def _read(context: ReadingContext) -> Reading:
    message = context.message
    if read_whole(context):
        return _decide(context, fits=True)
    context.start(message)
    if steered := read_steering(context):
        return steered
    needs = read_preferences(message) if context.is_at(PreferencesState) else None
    spot(context)
    reading = _decide(context, fits=False)
    reading = replace(reading, calls=(needs, *reading.calls)) if needs else reading
    if reading == Reading():
        context.start(message)
        if read_ending(context) and (ending := _decide(context, fits=False)).guess:
            return ending
        context.start(message)
        return near_consent(context) or _last_resort(context)
    if (message.questions or message.checks) and not isinstance(needs, SkipPreferences):
        return replace(reading, calls=(*reading.calls, _as_question(context)))
    return reading


def _as_question(context: ReadingContext) -> AskQuestion:
    return AskQuestion(text=context.message.source.strip())


def _decide(context: ReadingContext, *, fits: bool) -> Reading:
    flow, result = context.flow, context.ballot.count()
    choices: list[tuple[Pick, ...]] = [each for each in result.values.values() if isinstance(each, tuple)]
    unsettled = [
        each
        for each in choices
        if len(each) > 1 or (each[0] == Pick(each[0].benefit) and is_sized(each[0].benefit, context))
    ]
    picks = [each[0] for each in choices if each not in unsettled]
    says_why = any(isinstance(each, StateReason | SameAsLastYear) for each in result.values.values())
    year = context.year or (supposed_year(context) if picks and not says_why else None)
    context.is_in_doubt |= year != context.year
    # Nothing is submitted while a part of the message is still open.
    others = [each for each in result.values.values() if isinstance(each, Tool) and not (unsettled and each.binding)]
    calls = tuple(sorted([*others, *to_calls(picks, year)], key=lambda call: _ORDER.get(type(call), 0)))
    note = _not_used(context, list(result.values.values())) if result.values else ""
    if unsettled and not calls:
        is_meant = fits or not (note or context.message.in_mood(Mood.MUSING))
        return _ask_which(unsettled[0], context) if is_meant or Cue.OPTION in context.message else Reading()
    if unsettled:
        names = listing(mid_sentence(flow.benefit_name(each[0].benefit)) for each in unsettled)
        note = f"{note} I still need your choice for {escape(names)}.".strip()
    if not calls:
        return Reading()
    if corrects_a_fact(picks, context):
        return Reading(prose=_CORRECT_IN_FULL)
    is_sure = fits and result.sure and not context.is_in_doubt
    if with_offer := join_to_offer(calls, context, is_sure=is_sure):
        return replace(with_offer, prose=with_offer.prose or note)
    if is_sure and stands_alone(picks, context):
        return Reading(calls=calls, prose=note)
    if fits and context.message.goes_on and context.last_turn.was_an_aside and Word.MEANING in context.message:
        return Reading(calls=(_as_question(context),), guess=calls)  # "and the EPO"
    # A yes to an offer that the rules refuse would get only the reason, so that is given at once.
    trial = Turn(flow.fork()).take(Reading(calls=calls))
    if trial.position.last_call_refused and len(calls) == 1 and not calls[0].binding:
        return Reading() if trial.changed_steps else Reading(calls=calls)
    return Reading(guess=calls, prose=note)


def _not_used(context: ReadingContext, values: list[object]) -> str:
    """Whole clauses that gave nothing, and the words left over in those that gave something."""
    message, left = context.message, set[Term]()
    voted = {term for vote in context.ballot.votes if vote.value in values for term in vote.clause.terms}
    overruled = {term for vote in context.ballot.votes for term in vote.clause.find(*CHOICES, Word.EVENT)} - voted
    for clause in (each for each in message.clauses if each not in message.questions):
        unread = [term for term in clause.terms if term.is_unread or (term in overruled and Cue.RETRACT not in message)]
        ends = unread if voted.intersection(clause.terms) else clause.terms
        left.update(term for term in clause.terms if unread and ends[0].start <= term.start <= ends[-1].start)
    words = [term for clause in message.clauses for term in clause.terms]
    runs = [list(run) for is_left, run in groupby(words, left.__contains__) if is_left]
    texts = (shorten(message.quote(run[0], run[-1]), _LONGEST_QUOTE, placeholder="…") for run in runs)
    return f"I didn't use {listing(f'“{escape(text)}”' for text in texts)}." if runs else ""


def _ask_which(options: tuple[Pick, ...], context: ReadingContext) -> Reading:
    code, year = options[0].benefit, context.year
    name = escape(mid_sentence(context.flow.benefit_name(code, year)))
    if len(options) > 1:
        is_one_benefit = all(each.benefit == code for each in options)
        shows = [ComparePlans(benefit=code, plan_year=year)] if is_one_benefit and code not in context.asked else []
        offers = tuple(to_calls([each], year)[0] for each in options)
        asks = f"Which {name} plan would you like?" if is_one_benefit else "Which do you mean?"
        return Reading(calls=tuple(shows), prose=asks, offers=offers, asks=True)
    if code not in context.offered:
        return Reading(calls=(ComparePlans(benefit=code, plan_year=year),))
    if code in ACCOUNTS:
        limit = AskAccountLimit.model_validate({"account": code, "plan_year": year})
        return Reading(calls=(limit,), prose=f"How much should go in the {name}?", asks=True)
    return Reading(
        calls=(PriceCover(benefit=code, plan_year=year),), prose=f"How much {name} would you like?", asks=True
    )


def _last_resort(context: ReadingContext) -> Reading:
    message, unread = context.message, context.message.unread
    words = {term.text for term in unread} - {"how", "where"}
    wants_to_begin = words <= {"help", "started", "start", "begin"} and (
        words or (context.is_at(EligibilityState) and Word.COVERAGE in message and Cue.REDACTED not in message)
    )
    if call := Greet() if wants_to_begin else read_small_talk(message):
        return Reading(calls=(call,))
    is_open_ended = all(term.is_any(Cue.OR, Word.BENEFIT, Word.BENEFICIARY) for term in unread) and not message.asks
    if context.is_changing and Cue.CHANGE in message and (not unread or is_open_ended) and Cue.IT not in message:
        return Reading(prose="Of course.")  # the open question asks what
    is_a_name = 0 < len(unread) <= 2 and all(term.is_any(Cue.UNKNOWN, Word.ANY_NAME) for term in unread)
    if context.asked == [MEDICAL] and is_a_name and not message.asks and unread[-1].text.endswith(PLAN_TYPES):
        offers = tuple(to_calls([Pick(MEDICAL, plan.code)], context.year)[0] for plan in context.plans(MEDICAL))
        typed = escape(message.quote(unread[0], unread[-1]))
        return Reading(prose=f"There is no medical plan called “{typed}”, so I haven't saved anything.", offers=offers)
    # A subject by itself, such as "deductible" or "me and my mother", is a question about it.
    has_subject = message.has(Cue.TOPIC, Cue.OPTION, Cue.RELATED, Cue.RELATIVE, Word.EVENT, Word.LABEL, Cue.CODE)
    is_bare = not any(clause.has_verb for clause in message.clauses) and not message.has(*NEGATIONS, Cue.HEDGE)
    may_ask = Cue.WH in message or message.says("dr") or (message.says("need", "do") and Cue.UNKNOWN in message)
    # As they would be typed into a search box: "any waiting period for dentures", "video visit cost".
    is_a_search = message.source.lower().startswith("any ") or message.says(*_SEARCHED_FOR)
    may_ask |= (
        is_a_search
        and len(message.clauses) == 1
        and Cue.UNKNOWN in message
        and not message.has(Cue.ME, Cue.THEY, Cue.MY, *NEGATIONS)
    )
    if message.asks or may_ask or (has_subject and is_bare):
        return Reading(calls=(_as_question(context),))
    if message.in_mood(Mood.MUSING, Mood.CONDITION) and (has_subject or len(message.find(Cue.UNKNOWN)) < 3):
        return Reading(prose=_NO_RUSH)
    is_background = message.has(*CHOICES) and not any(clause.unread for clause in message.in_mood(Mood.DECISION))
    return Reading(prose=_ONLY_NOTED) if is_background and has_subject else Reading()
