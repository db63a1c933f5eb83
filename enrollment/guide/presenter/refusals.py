"""Each refusal names the value refused, the reason, and what would be accepted."""

from datetime import date
from decimal import Decimal
from string import Formatter

from enrollment.engine.markdown import escape, listing
from enrollment.guide.presenter import phrases
from policy.rules.codes import Term
from policy.rules.dates import long_date
from policy.rules.elections import Share
from policy.rules.money import dollars, plain
from policy.rules.refusals import Reason, Refused

_UNSAVED = "I haven't saved {amount:yearly}"

WORDING = {
    Reason.NO_PLAN_YEAR: "HR has not set up benefits for {year} yet, so there is nothing to enroll in.",
    Reason.NO_PLANS: "HR has not added any medical plans for {year} yet, so enrollment can't start.",
    Reason.NO_PAY_CALENDAR: "HR has not set up {year} pay dates for people paid {frequency}, so I can't price "
    "your benefits yet.",
    Reason.NOT_EMPLOYED: "The directory shows that your employment has ended, so you can't enroll. If you had "
    "coverage, HR can tell you how to continue it under COBRA.",
    Reason.NOT_YET_HIRED: "Your start date is {hired}. You can enroll as a new hire for {days} days from then.",
    Reason.TOO_FEW_HOURS: "Benefits are for people scheduled {minimum:plain} or more hours a week, and the "
    "directory shows {hours:plain} for you, so you aren't eligible.",
    Reason.WINDOW_NOT_OPEN: "Open enrollment for {year} has not started. It opens on {opens}.",
    Reason.WINDOW_CLOSED: "Open enrollment for {year} closed on {deadline}. Until the next one, enrolling or "
    "changing plans takes a life event, such as a marriage, a birth or losing other coverage.",
    Reason.NEW_HIRE_TOO_LATE: "New hires have {days} days to enroll. You were hired on {hired}, so that window "
    "closed on {deadline}.",
    Reason.EVENT_TOO_LATE: "A life event must be reported within {days} days. For the {event} on {date}, the "
    "deadline was {deadline}.",
    Reason.EVENT_IN_FUTURE: "{date} is still ahead, so I can't record the {event} yet. Come back once it has "
    "happened: you'll have {days} days.",
    Reason.EVENT_UNDATED: "I need the date of the {event}.",
    Reason.NOTHING_TO_CHANGE: "You have no current enrollment to change. You can enroll during open enrollment, "
    "as a new hire or after a life event.",
    Reason.HIRED_AFTER_YEAR: "With a hire date of {hired}, coverage can't start before {start}, so there is nothing "
    "to enroll in for {year}.",
    Reason.LEAVING_BEFORE_START: "The directory shows employment ending on {left}, so coverage would end before it "
    "could start on {start}. HR can correct the date if it is wrong.",
    Reason.BORN_IN_FUTURE: "I haven't added {name}: {born} is in the future. Check the date, or add a baby after "
    "the birth, as a life event.",
    Reason.UNLIKELY_AGE: "I haven't added {name}: {born} would make your {relationship} {age} years old. Please "
    "check the date and the relationship.",
    Reason.CHILD_TOO_OLD: "I haven't added {name}. Children must be under {limit} when coverage starts on {start}, "
    "and someone born on {born} will be {age}.",
    Reason.TWO_PARTNERS: "You can cover one spouse or domestic partner, and that would make two: {names}. Remove "
    "one first.",
    Reason.REPEATED_NAME: "{name} is listed twice. Please list each person once, with a name that tells them apart.",
    Reason.TOO_MANY_PEOPLE: "That is {count} people, and I can take up to {most}. HR can help with more.",
    Reason.UNKNOWN_PERSON: "I can't tell who “{name}” is. Your household is {names}.",
    Reason.EX_SPOUSE_COVERED: "After a divorce, {name} can't stay on your plans, and needs to be removed.",
    Reason.UNKNOWN_PLAN: "“{name}” is not a {benefit} plan on offer. You can choose {offered:or}, or waive it.",
    Reason.NOT_OFFERED: "Your employer offers no {benefit} plan for {year}.",
    Reason.LIFE_MULTIPLE: "I haven't saved {multiple:plain}× salary. Life coverage comes in whole multiples, from "
    "none up to {most}× your salary.",
    Reason.LIFE_AMOUNT: "I haven't saved {amount} of life coverage. It comes in whole multiples of your salary: "
    "{amounts:or}.",
    Reason.NEGATIVE_AMOUNT: "I haven't saved {amount}, because an amount can't be negative. Choose from $0.00 to "
    "{limit} a year.",
    Reason.NEGATIVE_EARNINGS: "I haven't saved {amount}, because earnings can't be negative. Give $0.00 or more.",
    Reason.FRACTION_OF_CENT: "I haven't saved {given}. Please give the amount in dollars and whole cents.",
    Reason.NO_PAY_DATES_LEFT: _UNSAVED + ": no {year} pay date is left to fund the {account} from. You can "
    "decline it, and elect it for next year.",
    Reason.BELOW_TAKEN: _UNSAVED + ": {taken} will already have gone into your {account}. Choose that much or "
    "more, or stop contributing.",
    Reason.HSA_NEEDS_PLAN: _UNSAVED + " for an HSA, because an HSA needs an HSA-eligible medical plan "
    "({plans:or}). You can switch plans, or put up to {limit} in a healthcare FSA.",
    Reason.HSA_RULED_OUT: _UNSAVED + " for an HSA. This rules out an HSA: {bars}. You can use a healthcare FSA "
    "instead, or tell me if that doesn't apply to you.",
    Reason.OVER_HSA_LIMIT: _UNSAVED + ". With {others} from {whose} that makes {total}, which is over your HSA "
    "limit of {limit}. The most you can add is **{most}**.",
    Reason.GENERAL_FSA_WITH_HSA: _UNSAVED + " for a healthcare FSA, because that would rule out your HSA. With "
    "this plan you can use the HSA, and a limited-purpose FSA of up to {limit} for dental and vision costs.",
    Reason.LIMITED_FSA_NEEDS_PLAN: _UNSAVED + " for a limited-purpose FSA, which only goes with an HSA-eligible "
    "plan. You can put up to {limit} in a general healthcare FSA, which covers dental and vision too.",
    Reason.TWO_HEALTHCARE_FSAS: "A general healthcare FSA and a limited-purpose one can't run together. Choose one.",
    Reason.OVER_FSA_LIMIT: _UNSAVED + ": it is over the {account} limit. The most you can put in is **{limit}**.",
    Reason.NO_QUALIFYING_PERSON: _UNSAVED + " for dependent care. It needs a child who is under {age} on {start}, "
    "or a spouse or dependent who can't care for themself, and it never pays medical or dental bills: those are "
    "healthcare expenses. If you have such a person who isn't on your plans, tell me about them. Otherwise, say "
    "“none”.",
    Reason.OVER_CARE_LIMIT: _UNSAVED + ": it is over the dependent-care limit. The most you can put in is **{limit}**.",
    Reason.OVER_SPOUSE_EARNINGS: _UNSAVED + ": dependent care can't be more than your spouse earns. The most you "
    "can put in is **{limit}**.",
    Reason.OVER_SEPARATE_LIMIT: _UNSAVED + ": the limit is lower for married people who file separately. The most "
    "you can put in is **{limit}**.",
    Reason.SHARES_TOTAL: "I haven't saved that split. The shares ({shares}) come to {total:plain}%, and they must "
    "total exactly 100%.",
    Reason.SHARE_OUT_OF_RANGE: "I haven't saved {percent:plain}% for {name}. Each share must be above 0% and at "
    "most 100%, with up to two decimals.",
    Reason.OWN_BENEFICIARY: "I haven't saved {name}: you can't be your own beneficiary. Name another person, a "
    "trust or your estate.",
    Reason.NEEDS_LIFE_EVENT: "I haven't changed that. Outside open enrollment you need a life event in the last "
    "{days} days to {change}: a marriage, a divorce, a birth or an adoption, for example. If you've had one, tell "
    "me what it was and when. Your HSA amount and your beneficiaries can change on any day.",
    Reason.DOES_NOT_FIT_EVENT: "I haven't changed that: a change must fit the life event, and this one ({event}) "
    "doesn't let you {change}. It lets you {allowed:or}.",
    Reason.UNANSWERED: "These still need an answer: {missing}.",
}


class _Wording(Formatter):
    """A Decimal is money unless marked `plain`. A list is joined with "and" unless marked `or`."""

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec == "yearly":
            return f"{dollars(value)} a year" if isinstance(value, Decimal) else "anything"
        if isinstance(value, list):
            return listing((self.format_field(each, "") for each in value), format_spec or "and") or "none is offered"
        if isinstance(value, Decimal):
            return plain(value) if format_spec == "plain" else dollars(value)
        if isinstance(value, date):
            return long_date(value)
        if isinstance(value, Share):
            return phrases.share(value)
        return value.phrase if isinstance(value, Term) else escape(str(value))


def refusal(refused: Refused) -> str:
    return _Wording().format(WORDING[refused.reason], **refused.facts)


def no_longer_valid(refused: Refused) -> str:
    """The same reason, for an answer that was accepted before something else changed."""
    reason = refusal(refused).replace("I haven't saved", "I can't keep").replace("I haven't added", "I can't keep")
    return f"An earlier answer needs another look. {reason}"
