"""Questions and replies about the people in the household."""

from collections.abc import Sequence

from enrollment.engine.markdown import escape, listing, sentences
from enrollment.guide.people import Doubt
from enrollment.guide.presenter import phrases
from enrollment.guide.states import PersonDetails
from policy.rules import household
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import Relationship
from policy.rules.dates import long_date
from policy.rules.elections import TAXED_AGE, Elections, Person

#: The labels of the buttons for yes and for no.
ANSWERS = {
    "same_person": ("Yes, the same person", "No, someone else"),
    "disabled": ("Yes, disabled", "No"),
    "tax_dependent": ("Yes, my tax dependent", "No"),
}


def names(people: Sequence[Person]) -> str:
    return listing(escape(each.name) for each in people)


def everyone(people: Sequence[Person]) -> str:
    return f"Your household is {listing(['you', *(escape(each.name) for each in people)]) if people else 'just you'}."


def ask_doubt(doubt: Doubt) -> str:
    details, person = doubt.details or PersonDetails(), doubt.person
    if person is None:
        return f"Is {escape(details.whole_name)} disabled, and unable to support themself?"
    if doubt.kind == "same_person":
        return f"You said “{escape(details.describe())}”. Is that the same person as {phrases.person(person)}?"
    return (
        f"Is {escape(person.name)} your dependent for federal tax? If not, their share of the premiums is taken after "
        f"tax from the year they turn {TAXED_AGE}."
    )


def ask_for_rest(unfinished: Sequence[PersonDetails]) -> str:
    """About the first of them, or about all who lack only a last name."""
    details = unfinished[0]
    needs = [
        "last name" if details.lacks_last_name else "" if details.name else "full name",
        "" if details.birth_date else "birth date",
        "" if details.relationship else "relationship to you (spouse, domestic partner or child)",
    ]
    who = escape(details.whole_name) or f"your {details.relationship.phrase if details.relationship else 'dependent'}"
    if any(needs[1:]) or not details.name:
        way_out = "" if details.name else " If there's nobody else to add, just say so."
        return f"What is {who}'s {listing(filter(None, needs))}?{way_out}"
    if others := [escape(each.whole_name) for each in unfinished[1:] if each.lacks_last_name]:
        return f"What is the last name of {listing([who, *others])}? If they differ, give each full name."
    return f"What is {who}'s last name? If {who} is their whole legal name, just say so."


def ask_for_people(missing: Sequence[PersonDetails], people: Sequence[Person]) -> str:
    children = sum(each.relationship is Relationship.CHILD for each in missing)
    another = "other " if any(person.is_child for person in people) else ""
    who = ["your spouse or partner"] * (len(missing) > children) + [f"each {another}child"] * bool(children)
    return f"Please give me the full name and birth date of {listing(who)}."


def plans_of(person: Person, benefits: Sequence[Benefit], waived: Sequence[Benefit] = ()) -> str:
    return sentences(
        f"{escape(person.name)} is on {listing(map(phrases.benefit, benefits)) or 'none of your plans'}.",
        f"For them to be on {listing(map(phrases.benefit, waived))}, you must take it too." if waived else "",
    )


def namesake(other: Person) -> str:
    return (
        f"That is someone besides {phrases.person(other)}. If you meant to correct that person, say **undo**, "
        f"and then edit {escape(other.first_name)}."
    )


def under_review(case: Case, person: Person) -> str:
    name, limit = escape(person.name), case.plan_year.age_limit()
    if not household.needs_review(case, person):
        return ""
    if case.plan_year.keeps_disabled_children:
        return f"{name} can be covered past {limit}, **pending HR's review**. HR will ask for proof of the disability."
    return (
        f"Your employer's plans end a child's coverage at {limit}, so keeping {name} on them is **pending HR's "
        "review**. Until HR decides, they are not covered past that age."
    )


def edited(case: Case, was: Person, person: Person) -> str:
    on_file = case.on_file(person.id)
    tax = {True: "They are your tax dependent.", False: "They are not your tax dependent.", None: ""}
    return sentences(
        f"{phrases.person(person)}.",
        "" if was.disabled == person.disabled else f"They are {'' if person.disabled else 'not '}marked as disabled.",
        "" if was.tax_dependent == person.tax_dependent else tax[person.tax_dependent],
        "Once you submit, this is corrected in every year." if on_file and was.details != person.details else "",
        f"HR will see that the birth date was {long_date(on_file.birth_date)}."
        if on_file and person.birth_date not in (on_file.birth_date, was.birth_date)
        else "",
        "" if was.disabled else under_review(case, person),
    )


def still_beneficiaries(before: Elections, elections: Elections) -> str:
    """Taking someone off the plans does not take them off the life insurance, which people forget."""
    gone = {each.id for each in before.people or () if not elections.person(each.id)}
    named = list({each.id: escape(each.name) for each in elections.shares if each.id in gone}.values())
    if not named:
        return ""
    are = "is still a beneficiary" if len(named) == 1 else "are still beneficiaries"
    return f"{listing(named)} {are} of your life insurance. You can change that too."
