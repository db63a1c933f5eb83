"""Each refusal in words: what was refused, then the reason and what would be accepted.

The chat, HR's forms and `quote` all use these sentences.
"""

from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from string import Formatter

from policy.rules.benefits import Benefit
from policy.rules.codes import Code
from policy.rules.dates import long_date
from policy.rules.elections import Share
from policy.rules.money import dollars, plain, round_dollars
from policy.rules.refusals import Reason, Refused

_YEARLY, _COVER = "{amount} a year", "{amount:round} of {benefit}"
#: What was refused, where the reason does not say. The chat puts it after "I haven't saved".
SUBJECTS = {
    Reason.BORN_IN_FUTURE: "{name}",
    Reason.UNLIKELY_AGE: "{name}",
    Reason.CHILD_TOO_OLD: "{name}",
    Reason.MULTIPLE_NOT_SOLD: "{multiple:plain}× salary",
    Reason.AMOUNT_NOT_SOLD: _COVER,
    Reason.AMOUNT_OFF_STEPS: _COVER,
    Reason.OVER_SHARE_OF_BENEFIT: _COVER,
    Reason.NEGATIVE_AMOUNT: "{amount}",
    Reason.NEGATIVE_EARNINGS: "{amount}",
    Reason.FRACTION_OF_CENT: "{given}",
    Reason.NO_PAY_DATES_LEFT: _YEARLY,
    Reason.BELOW_TAKEN: _YEARLY,
    Reason.NEEDS_HSA_PLAN: "the {benefit}",
    Reason.HSA_RULED_OUT: "the {benefit}",
    Reason.GENERAL_FSA_WITH_HSA: "the {benefit}",
    Reason.OVER_HSA_LIMIT: _YEARLY,
    Reason.OVER_ACCOUNT_LIMIT: _YEARLY,
    Reason.OVER_CALENDAR_YEAR: _YEARLY,
    Reason.NO_QUALIFYING_PERSON: "{amount} a year for dependent care",
    Reason.OVER_CARE_LIMIT: _YEARLY,
    Reason.OVER_SPOUSE_EARNINGS: _YEARLY,
    Reason.OVER_SEPARATE_LIMIT: _YEARLY,
    Reason.OVER_JOINT_LIMIT: _YEARLY,
    Reason.SPOUSE_AT_HOME: _YEARLY,
    Reason.OVER_SHARED_HSA_LIMIT: _YEARLY,
    Reason.SHARES_TOTAL: "that split",
    Reason.SHARE_OUT_OF_RANGE: "{percent:plain}% for {name}",
    Reason.OWN_BENEFICIARY: "{name}",
    Reason.NEEDS_LIFE_EVENT: "that change",
    Reason.DOES_NOT_FIT_EVENT: "that change",
    Reason.BENEFIT_OUTSIDE_EVENT: "that change",
    Reason.ONLY_REMOVAL_IS_LATE: "that change",
    Reason.STARTS_NEXT_YEAR: "that change",
    Reason.NOT_ITS_PERSON: "that change",
    Reason.NOT_THE_NEWBORN: "{name}",
}
_OTHERWISE = "Anything else waits for open enrollment, unless you have had another life event."
_MOST = "The most you can put in is {most:strong}."
REASONS = {
    Reason.NO_PLAN_YEAR: "HR has not set up benefits for {year} yet, so there is nothing to enroll in.",
    Reason.NO_PLANS: "HR has not added any {missing} for {year} yet, so enrollment can't start.",
    Reason.NO_PAY_CALENDAR: "HR has not set up {year} pay dates for people paid {frequency}, so I can't price "
    "your benefits yet.",
    Reason.NOT_READY: "HR is part-way through a change to the {year} plans, so I can't price your benefits right now.",
    Reason.UNKNOWN_CLASS: "The directory has you in the class “{name}”, which the {year} plans don't mention. HR needs "
    "to correct that before you can enroll.",
    Reason.NO_RATE: "The price of {plan} depends on your class of employment, and the directory has none for you. HR "
    "needs to add it before you can enroll.",
    Reason.NOT_EMPLOYED: "The directory shows that your employment has ended, so you can't enroll. If you had "
    "coverage, HR can tell you how to continue it under COBRA.",
    Reason.NOT_YET_HIRED: "Your start date is {hired}. You can enroll as a new hire for {days} days from then.",
    Reason.TOO_FEW_HOURS: "Benefits are for people scheduled {minimum:plain} or more hours a week, and the "
    "directory shows {hours:plain} for you, so you aren't eligible.",
    Reason.CLASS_NOT_ELIGIBLE: "The directory has you in the class “{name}”, which isn't eligible for benefits.",
    Reason.WINDOW_NOT_OPEN: "Open enrollment for {year} has not started. It opens on {opens}.",
    Reason.WINDOW_CLOSED: "Open enrollment for {year} closed on {deadline}. Until the next one, enrolling or "
    "changing plans takes a life event, such as a marriage, a birth or losing other coverage.",
    Reason.NEW_HIRE_TOO_LATE: "New hires have {days} days to enroll. You were hired on {hired}, so that window "
    "closed on {deadline}.",
    Reason.REHIRED: "Your rehire on {rehired} is within 30 days of leaving, so you get your earlier elections back. "
    "Changing them takes a life event or open enrollment.",
    Reason.EVENT_TOO_LATE: "A life event must be reported within {days} days. For the {event} on {date}, the "
    "deadline was {deadline}.",
    Reason.EVENT_IN_FUTURE: "{date} is still ahead, so I can't record the {event} yet. Come back once it has "
    "happened: you'll have {days} days.",
    Reason.EVENT_UNDATED: "I need the date of the {event}.",
    Reason.NOTHING_TO_CHANGE: "You have no current enrollment to change. You can enroll during open enrollment, "
    "as a new hire or after a life event.",
    Reason.YEAR_NOT_OPEN: "You have no {year} enrollment that can be changed now, so I haven't changed anything.",
    Reason.HIRED_AFTER_YEAR: "With a hire date of {hired}, coverage can't start before {start}, so there is nothing "
    "to enroll in for {year}.",
    Reason.LEAVING_BEFORE_START: "The directory shows employment ending on {left}, so coverage would end before it "
    "could start on {start}. HR can correct the date if it is wrong.",
    Reason.BORN_IN_FUTURE: "{born} is in the future. Check the date, or add a baby after the birth, as a life event.",
    Reason.UNLIKELY_AGE: "{born} would make your {relationship} {age} years old. Please check the date and the "
    "relationship.",
    Reason.CHILD_TOO_OLD: "Children must be under {limit} when coverage starts on {start}, and someone born on {born} "
    "will be {age}.",
    Reason.TWO_PARTNERS: "You can cover one spouse or domestic partner, and that would make two: {names}. Remove "
    "one first.",
    Reason.REPEATED_NAME: "{name} is listed twice. Two people can share a name, but not a birth date too.",
    Reason.TOO_MANY_PEOPLE: "That is {count} people, and I can take up to {most}. HR can help with more.",
    Reason.UNKNOWN_PERSON: "I can't tell who “{name}” is. Besides you, your household has {names}.",
    Reason.SOMEONE_ELSE: "With another first name and another birth date, {name} looks like someone other than {was}. "
    "Remove the one and add the other, or correct only what is wrong.",
    Reason.NOT_COVERABLE: "Under the plan's rules, {name} can't be on {benefit}.",
    Reason.UNKNOWN_PLAN: "“{name}” is not a {benefit} plan on offer. You can choose {offered:or}.",
    Reason.PLAN_GONE: "That {benefit} plan is not on offer. You can choose {offered:or}.",
    Reason.NOT_OFFERED: "Your employer doesn't offer you {benefit} for {year}.",
    Reason.NEEDS_BENEFIT: "You can have {benefit} only if you also take {other}.",
    Reason.NEEDS_WAIVER: "You can have {benefit} only if you waive {other}.",
    Reason.NEEDS_PARTNER_ON: "You can have {benefit} only if your spouse or partner is on {other}.",
    Reason.NOBODY_TO_INSURE: "You can have {benefit} only if your household has {who} whom it can cover.",
    Reason.STILL_WAITING: "Your waiting period for {benefit} runs until {start}, which is after the {year} plan year.",
    Reason.AUTOMATIC: "Everyone who qualifies has {benefit}, so it can't be waived.",
    Reason.HAS_OWN_STEP: "Please tell me about {benefit} by itself.",
    Reason.WHICH_OPTION: "For {benefit}, please choose {options:or}.",
    Reason.NO_AMOUNT_TO_CHOOSE: "There is no amount to choose for {benefit}, only a plan.",
    Reason.MULTIPLE_NOT_SOLD: "You can have {benefit} at {multiples:or} your salary.",
    Reason.AMOUNT_NOT_SOLD: "It comes in these amounts: {amounts:or}.",
    Reason.AMOUNT_OFF_STEPS: "It comes in steps of {step:round}, from {least:round} to {most:round}.",
    Reason.OVER_SHARE_OF_BENEFIT: "It can be at most {percent:plain}% of your {other}, which is {most:round}.",
    Reason.NEGATIVE_AMOUNT: "An amount can't be negative. Choose from $0.00 to {limit} a year.",
    Reason.NEGATIVE_EARNINGS: "Earnings can't be negative. Give $0.00 or more.",
    Reason.FRACTION_OF_CENT: "Please give the amount in dollars and whole cents.",
    Reason.NO_PAY_DATES_LEFT: "No {year} pay date is left to fund the {benefit} from. You can decline it, and elect "
    "it for next year.",
    Reason.BELOW_TAKEN: "{taken} will already have gone into your {benefit}. Choose that much or more, or stop "
    "contributing.",
    Reason.NEEDS_HSA_PLAN: "The {benefit} needs an HSA-eligible medical plan ({plans:or}).",
    Reason.HSA_RULED_OUT: "This rules out an HSA: {bars}. Tell me if that doesn't apply to you.",
    Reason.OVER_HSA_LIMIT: "With {others} from {whose} that makes {total}, which is over your HSA limit of {limit}. "
    "The most you can add is {most:strong}.",
    Reason.OVER_SHARED_HSA_LIMIT: "You share one family limit with your spouse, who also works here. " + _MOST,
    Reason.GENERAL_FSA_WITH_HSA: "A general healthcare FSA would rule out the HSA that comes with your medical plan.",
    Reason.TWO_HEALTHCARE_FSAS: "A general healthcare FSA and a limited-purpose one can't run together. Choose one.",
    Reason.OVER_ACCOUNT_LIMIT: "It is over the {benefit} limit. " + _MOST,
    Reason.OVER_CALENDAR_YEAR: "The law limits the {benefit} by calendar year, and {year} has room for {room} from "
    "this plan year's paychecks. " + _MOST,
    Reason.NO_QUALIFYING_PERSON: "It needs a child who is under {age} on {start}, or a spouse or dependent who can't "
    "care for themself, and it never pays medical or dental bills: those are healthcare expenses. If you have such a "
    "person who isn't on your plans, tell me about them. Otherwise, say “none”.",
    Reason.OVER_CARE_LIMIT: "It is over the dependent-care limit. " + _MOST,
    Reason.OVER_SPOUSE_EARNINGS: "Dependent care can't be more than your spouse earns. " + _MOST,
    Reason.OVER_SEPARATE_LIMIT: "The limit is lower for married people who file separately. " + _MOST,
    Reason.OVER_JOINT_LIMIT: "You and your spouse share one legal limit for dependent care. " + _MOST,
    Reason.SPOUSE_AT_HOME: "This account is only for care that lets both spouses work, unless yours is a full-time "
    "student or can't care for themself. Tell me if so. Otherwise, say “none”.",
    Reason.SHARES_TOTAL: "The shares ({shares}) come to {total:plain}%, and they must total exactly 100%.",
    Reason.SHARE_OUT_OF_RANGE: "Each share must be above 0% and at most 100%, with up to two decimals.",
    Reason.OWN_BENEFICIARY: "You can't be your own beneficiary. Name another person, a trust or your estate.",
    Reason.NOT_NAMED: "I can't tell who “{name}” is. You have named {names}.",
    Reason.NEEDS_LIFE_EVENT: "Outside open enrollment you need a life event in the last {days} days to {change}: a "
    "marriage, a divorce, a birth or an adoption, for example. If you've had one, tell me what it was and when.",
    Reason.DOES_NOT_FIT_EVENT: "A change must fit the life event, and this one ({event}) doesn't let you {change}. It "
    "lets you {allowed:or}. " + _OTHERWISE,
    Reason.BENEFIT_OUTSIDE_EVENT: "This life event ({event}) doesn't bear on {benefit}, only on {reached}. "
    + _OTHERWISE,
    Reason.ONLY_REMOVAL_IS_LATE: "The time to {change} after the {event} has passed. You can still remove anyone who "
    "is no longer eligible. " + _OTHERWISE,
    Reason.STARTS_NEXT_YEAR: "A change to {benefit} would start on {start}, after the {year} plan year. Submit this "
    "first, and you can then make it for the next one.",
    Reason.SAME_PLANS_ON_OFFER: "This life event ({event}) allows a change only if it changes the plans on offer to "
    "you, and by the details that HR has, they are the same. If those are out of date, ask HR to correct them, and "
    "then tell me again.",
    Reason.NO_LONGER_ELIGIBLE: "After this life event ({event}), {name} can't stay on your plans, and needs to be "
    "removed.",
    Reason.WRONG_PARTNER: "After the {event}, the only partner you can cover is your {relationship}. Tell me if that "
    "is {name}, or else remove them.",
    Reason.ALREADY_HAS_PARTNER: "{name} is on your plans as your {relationship}. Tell me first how and when that "
    "ended, and then about this.",
    Reason.OTHER_RELATIONSHIP: "{name} is on your plans as your {relationship}, so that life event doesn't fit. A "
    "spouse leaves after a divorce, and a domestic partner when the partnership ends. Tell me which it was.",
    Reason.NOT_ITS_PERSON: "This life event ({event}) lets you change coverage only for those whom it is about, and "
    "you haven't told me that it is about {names}. " + _OTHERWISE,
    Reason.NOT_THE_NEWBORN: "You told me that the birth was on {date}, and this birth date is {born}. Give the birth "
    "date again, or tell me the right date of the birth.",
    Reason.NEEDS_NEWBORN: "A birth needs its baby, and no child born on {date} is in your household. Give me the "
    "baby's name, or the right date of the birth.",
    Reason.NEEDS_CHILD: "This life event ({event}) needs its child, and you haven't added one who was born by {date}. "
    "If they are on your plans already, tell me the event again with their name.",
    Reason.UNANSWERED: "These still need an answer: {missing}.",
}


def listing(items: Iterable[str], word: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


class Wording(Formatter):
    """A Decimal is money unless marked `plain`. A list is joined with "and" unless marked `or`."""

    def __init__(self, escape: Callable[[str], str] = str, strong: str = "{}") -> None:
        """`escape` guards names that people typed, and `strong` marks the figure that matters most."""
        self.escape, self.strong = escape, strong

    def subject(self, refused: Refused) -> str:
        return self.format(SUBJECTS.get(refused.reason, ""), **refused.facts)

    def reason(self, refused: Refused) -> str:
        return self.format(REASONS[refused.reason], **refused.facts)

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec == "strong":
            return self.strong.format(self.format_field(value, ""))
        if isinstance(value, list):
            items = (self.format_field(each, "round") for each in value)
            return listing(items, format_spec or "and") or "none is offered"
        if isinstance(value, Decimal):
            return {"plain": plain, "round": round_dollars}.get(format_spec, dollars)(value)
        if isinstance(value, date):
            return long_date(value)
        if isinstance(value, Share):
            return f"{self.escape(value.name)} {plain(value.percent)}%"
        return self.escape(value.phrase if isinstance(value, Code | Benefit) else str(value))


def explain(refused: Refused) -> str:
    """In plain text, for HR's pages and for commands."""
    wording = Wording()
    subject = wording.subject(refused)
    return f"Refused: {subject}. {wording.reason(refused)}" if subject else wording.reason(refused)
