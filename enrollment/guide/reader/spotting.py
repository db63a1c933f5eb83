"""Finds what a message seems to choose, clause by clause, when it fits no shape. All of this is only offered."""

from enrollment.guide.reader import dependents, elections, household, reasons, tiers
from enrollment.guide.reader.beneficiaries import is_about_beneficiaries, name_beneficiaries
from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.completeness import is_complete
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.leftovers import EXCLUDING, last_taken_up, withdraw_doubtful
from enrollment.guide.reader.offer import Offer
from enrollment.guide.reader.picks import cast, last_priced
from enrollment.guide.reader.shapes import SELF_CONTAINED
from enrollment.guide.reader.sincerity import is_meant
from enrollment.guide.reader.sizes import SIZES
from enrollment.interpreters.grammar import (
    CHOOSING,
    NEGATIONS,
    Clause,
    Cue,
    Mention,
    Message,
    Mood,
    Relation,
    Stance,
    Term,
    Unit,
    take_stances,
    use,
)
from policy.rules.codes import AMOUNT, DEPENDENT_CARE, HEALTH_PLANS, Event

_CHOSEN = (Word.MEANING, *SIZES)
_RECEIVING = ("gets", "receives", "receive", "takes", "goes")
_BOUNDS = ("under", "over", "above", "below", "within")
_COMPARING = ("mostly", "swap", "replace", "than", "twice", "double", "more", "less")
_YEARLY = ("next year", "coming year", "yearly", "annual", "every year", "deadline", "january", "redo")
_HEALTH_COST_IS_NOT_CARE = (
    "That is a healthcare expense, so I haven't saved it. A dependent-care FSA pays only for care that lets you work, "
    "such as day care. Medical, dental and vision costs belong in an HSA or a healthcare FSA."
)
_OWN_MONEY_ONLY = "I haven't saved that. Please give only what comes from your own pay, without your employer's money."


def spot(context: ReadingContext) -> None:
    """An earlier reader has first call on a word."""
    message, votes = context.message, context.ballot.votes
    unsettled = [*message.in_mood(Mood.QUESTION, Mood.WHAT_IF, Mood.CONDITION), *message.checks]
    # "Could I have the PPO?" is a request. "Can I have it while on Medicare?" is a question.
    asking = {each.sentence for each in message.in_mood(Mood.STATEMENT, Mood.OTHERS, Mood.PAST) if each.asked}
    told = [each for each in message.clauses if each not in unsettled and each.sentence not in asking]
    told = [each for each in told if not _spot_self_contained(each, context)]
    _spot_reason([each for each in told if each.mood is not Mood.MUSING], context)
    # "I'll probably take it" and "I like the PPO, let's do that" choose. "Maybe the PPO" does not.
    leaning = [each for each in told if each.chooses and not (each.says("may", "might") or Cue.NOW in each)]
    leaning = told if last_taken_up(message) else leaning
    choosing = [each for each in told if each.mood is Mood.DECISION or (each.mood is Mood.MUSING and each in leaning)]
    if is_about_beneficiaries(context):
        unused = [term for term in message.terms if not term.used]
        _spot_split(told, context)
        for term in () if votes else unused:
            term.used = False  # "half" was no share after all, and still qualifies what stands beside it
    elif not votes and not any(_is_anothers_relative(each, message) for each in message.find(Cue.RELATIVE)):
        _spot_household(told, choosing, context)
    _spot_elections(choosing, context)
    for clause in choosing:
        _spot_bare_answer(clause, context)
    withdraw_doubtful(context)
    votes[:] = [vote for vote in votes if vote.clause.mood is not Mood.MUSING] or votes
    if votes and not (is_meant(offer := Offer(context)) and is_complete(offer)):
        votes.clear()


def _is_anothers_relative(term: Term, message: Message) -> bool:
    """ "My sister's kid", with or without its apostrophe."""
    owner = message.before(term)
    if owner.text in ("his", "her", "their"):  # "my wife and her son" are theirs
        earlier = {each[Cue.RELATIVE] for each in message.find(Cue.RELATIVE) if each.start < term.start}
        is_ours = earlier <= household.RELATIONSHIPS.keys() and (earlier or owner.text == "their")
        return household.kind_of(term) == Relation.SPOUSE or not is_ours
    return owner.text == "'s" or (Cue.PLURAL in owner and owner[Cue.RELATIVE] != Relation.CHILD)


def _joined(clauses: list[Clause]) -> Clause:
    mood = Mood.MUSING if all(each.mood is Mood.MUSING for each in clauses) else Mood.DECISION
    return Clause([term for clause in clauses for term in clause.terms], mood=mood)


def _spot_self_contained(clause: Clause, context: ReadingContext) -> bool:
    terms, before = clause.terms, len(context.ballot.votes)
    start = terms[0].is_any(Cue.AND, Cue.BUT, Cue.SO, Cue.BECAUSE, Cue.RETRACT, Cue.PLEASE)
    for row in SELF_CONTAINED:
        if row.read and len(terms) in row.shape.ends(terms, start) and row.when(context):
            row.read(clause, context)
    use(terms if len(context.ballot.votes) > before else ())
    return len(context.ballot.votes) > before


def _spot_reason(told: list[Clause], context: ReadingContext) -> None:
    """People tell a story around their reason, and its date and its people may be anywhere in it."""
    found = {event: clause for clause in told if (event := reasons.event_in(clause))}
    wanted = (Word.NAME,) if any(Cue.DATE in each for each in found.values()) else (Word.NAME, Cue.DATE)
    details = [each for each in told if len(found) == 1 and each.has(*wanted) and Cue.NOT not in each]
    for event, clause in found.items():
        reasons.state_reason(_joined([each for each in told if each is clause or each in details]), context, event)
    # "Time to pick next year's benefits" is open enrollment. "Help me sign up" might be anything.
    said = _joined([each for each in told if not each.has(*NEGATIONS, Word.EVENT)])
    is_yearly = context.plan_year.is_open(context.today) and (context.year or said.says(*_YEARLY))
    is_undecided = any(Word.EVENT in each for each in context.message.in_mood(Mood.MUSING, Mood.QUESTION))
    is_yearly = is_yearly and not (is_undecided or Cue.HOLD in context.message)
    if is_yearly and context.asks_why and not found and Word.MEANING not in said and said.chooses:
        reasons.state_reason(Clause(said.find(Cue.WANT, Cue.CHANGE) or said.terms), context, Event.OPEN_ENROLLMENT)


def _spot_split(told: list[Clause], context: ReadingContext) -> None:
    #: By whether it is contingent: the terms of the last attempt at the split.
    splits: dict[bool, list[Term]] = {False: [], True: []}
    is_contingent = False
    for clause in told:
        is_next_in_line = clause.terms[0].text == "then" and Word.SHARE not in clause and bool(splits[False])
        is_contingent |= Word.CONTINGENT in clause or is_next_in_line
        so_far, later = splits[is_contingent], _joined(told[told.index(clause) :])
        is_ranked = clause.says("then") and not (is_next_in_line or Word.SHARE in clause)
        is_relative = clause.has(Cue.EXCEPT, Cue.AS_IS) or clause.says(*_COMPARING)
        is_relative |= Cue.EVENLY in clause and clause.says("with") and len(clause.find(Cue.PERSON)) == 1
        is_of_shares = clause.has(Word.SHARE, Cue.ALL) or (Cue.WANT in clause and clause.mood is Mood.DECISION)
        if is_ranked or is_relative or (clause.says("'s") and is_of_shares):
            return  # "give Sam's 30% to Riley" takes arithmetic, and the form is safer
        if clause.has(Cue.NOT) and Clause(so_far).says(*(each.text for each in clause.find(Word.MEMBER))):
            return  # "20 Sam, no not Sam, Riley"
        is_restated = Word.SHARE in clause and Clause(so_far).says(*(each.text for each in clause.find(Word.MEMBER)))
        if (clause.retracts or is_restated) and so_far and later.has(Cue.PERSON, Word.SHARE):
            if not later.has(Word.SHARE, Cue.ALL, Cue.EVENLY):
                return  # "80 Morgan, 20 Sam, I mean Riley"
            so_far[:] = [term for term in so_far if Cue.PERSON not in later and Word.SHARE not in term]
        is_plain = clause.mood is Mood.DECISION and not (Cue.UNKNOWN in clause or clause.says("sorry", "hi", "hello"))
        describes = any(Cue.BE in clause.before(term) for term in clause.find(Word.SHARE)) and not clause.says("for")
        describes |= {Cue.THEY, Cue.UNKNOWN} <= clause.tags and Word.SHARE not in clause
        has_share = clause.has(Word.SHARE, Cue.REST, Cue.EVENLY, Cue.ALL, Cue.EACH) and not describes
        describes |= any(term.text not in _RECEIVING for term in clause.find(Cue.VERB)) and clause.mood is Mood.OTHERS
        is_left_out = describes or clause.has(*EXCLUDING, Cue.HEARSAY, Cue.HEDGE, Cue.US, Cue.PAST)
        if so_far and Cue.RELATIVE in so_far[-1] and Cue.THEIR in clause.terms[0] and clause.says("name"):
            so_far += clause.find(Word.ANY_NAME)  # "to my mother, her name is Ana Diaz"
        elif (has_share or (is_plain and clause.has(Cue.PERSON, Word.ENTITY))) and not is_left_out:
            so_far += clause.terms
    for contingent, terms in splits.items():
        has_shares = Clause(terms).has(Word.SHARE, Cue.EVENLY, Cue.ALL)
        if terms and (has_shares or not context.message.has(Cue.UNKNOWN, Word.SHARE, Cue.ALL, Cue.HEARSAY)):
            name_beneficiaries(Clause(terms), context, contingent=contingent)


def _spot_household(told: list[Clause], choosing: list[Clause], context: ReadingContext) -> None:
    message = context.message
    is_a_name = len(message.unread) <= 2 and not message.has(Word.SELF, *NEGATIONS) and context.household.missing()
    # Neither "today" nor a day still to come says when someone was born.
    days = [term.date.on(context.today) for term in message.terms if term.date]
    is_dated = any(not day or day < context.today for day in days) or bool(days and Word.BORN in message)
    if Word.ANY_NAME in message and (is_dated or (is_a_name and not days)):
        left_out = {each.sentence for each in told if Cue.PERSON in each and _leaves_out(each)}
        left_out |= {each.sentence for each in told if _keeps_off(each) or _is_no_relative(each)}
        about = _joined([each for each in told if each.sentence not in left_out])
        dependents.add_people(Clause(about.find(Cue.PERSON, Cue.DATE, Cue.RETRACT, Cue.BOTH, Cue.NUMBER)), context)
        message.use(Word.BORN)
        return
    for clause in choosing:
        is_of_people = Cue.PERSON in clause or ({Word.SELF, Cue.ONLY} <= clause.tags and clause.says("for"))
        if not is_of_people or clause.has(Cue.THEIR, Cue.NOT, Cue.EXCEPT, Cue.ELSEWHERE, Cue.UNKNOWN):
            continue
        if Word.MEANING in clause:
            household.cover_people(clause, context)
        elif clause.has(Cue.DROP, Cue.OFF) and not clause.says("with"):  # "work it out with Jo"
            household.remove_people(clause, context)
    listing = list(filter(_lists_people, told))
    # "The kids are grown, so it's my wife and me" sums up, and only that counts.
    summaries = [each for each in listing if {Cue.SO, Word.SELF, Cue.RELATIVE} <= each.tags and Cue.THEM not in each]
    lists = _joined(listing[listing.index(summaries[-1]) :] if summaries else listing)
    # A name that is new to us may be a spouse's or a child's, which matters unless both are listed anyway.
    is_everyone = {Relation.SPOUSE, Relation.CHILD} <= set(map(household.kind_of, lists.terms)) or Word.FAMILY in lists
    has_a_stranger = (any(Word.ANY_NAME in each for each in choosing) and not is_everyone) or lists.says("us", "0")
    is_clear = not (has_a_stranger or Cue.DOUBT in message or context.asks_why or context.ballot.votes)
    if is_clear and (tiers.is_asked(context) or tiers.is_only_a_household(context)):
        tiers.choose_tier(lists, context)


def _leaves_out(clause: Clause) -> bool:
    for name in clause.find(Word.ANY_NAME):
        lead = Clause(clause.terms[: clause.terms.index(name)])
        is_no_kin = Cue.MY in clause.before(name, 2) and Cue.UNKNOWN in clause.before(name)  # "our dog Max"
        is_no_kin |= clause.before(name).text == "am" or clause.after(name).text == "here"
        is_no_kin |= len(Clause(lead.unread).find(Cue.UNKNOWN, Word.ENDS)) > 1
        is_no_kin |= any(not x.is_any(Cue.RELATIVE, Word.ANY_NAME, Word.MEMBER) for x in lead.find(Cue.PERSON))
        is_history = any(Cue.AUXILIARY not in each for each in lead.find(Cue.PAST))
        is_unwanted = lead.has(*EXCLUDING, Cue.HOLD, Cue.OBJECT) and Cue.DATE not in lead
        is_history |= clause.after(name).text == "was" and Cue.MY in clause.after(name, 2)
        if is_no_kin or is_history or is_unwanted or clause.mood is Mood.MUSING:
            return True
    is_denied = Cue.NOT in clause and (clause.chooses or {Cue.BE, Cue.RELATIVE} <= clause.tags)
    is_gone = any(term[Word.EVENT] == Event.DEATH_OF_DEPENDENT or term.text.startswith("aged") for term in clause.terms)
    is_dropped = clause.has(Cue.DROP, Cue.HEARSAY) or clause.says("nah")
    return (is_denied and Word.COVERAGE not in clause) or is_gone or is_dropped


def _keeps_off(clause: Clause) -> bool:
    """ "Riley stays off", but not "Riley is off at college"."""
    return any(each.text == "off" and clause.after(each).text not in ("at", "to") for each in clause.terms)


def _is_no_relative(clause: Clause) -> bool:
    """ "She's my nanny", but not "she's my older daughter"."""
    roles = (clause.after(each) for each in clause.find(Cue.MY) if Cue.BE in clause.before(each))
    return any(Cue.UNKNOWN in each and Cue.RELATIVE not in clause.after(each) for each in roles)


def _lists_people(clause: Clause) -> bool:
    is_an_aside = clause.has(Cue.HEARSAY, Cue.PAST, Cue.OBJECT, Word.EVENT) or clause.says("single")
    is_an_aside |= Cue.VERB in clause and not clause.chooses and Word.SELF not in clause  # "I work with children"
    if not clause.has(Cue.RELATIVE, Word.FAMILY, Word.SELF, Cue.THEM) or is_an_aside:
        return False
    is_plain = clause.mood is Mood.DECISION and len(clause.find(Cue.UNKNOWN)) <= 2 - clause.has_verb
    # "My wife is helping me" lists nobody.
    lists_them = Word.SELF in clause and not (clause.mood is Mood.OTHERS and Cue.UNKNOWN in clause)
    return lists_them or clause.says("mine") or (is_plain and not clause.says("his", "their"))


def _spot_elections(choosing: list[Clause], context: ReadingContext) -> None:
    terms = {term: each for each in choosing for term in each.find(*_CHOSEN) if not term.used}
    mentions = [
        Mention(clause, [term], Cue.TOPIC not in term)
        for term, clause in terms.items()
        if _is_theirs(term, clause, context)
    ]
    for clause in (each for term, each in terms.items() if Cue.TOPIC not in term and each.before(term).text == "to"):
        for term in (each for each in clause.terms if each.text in ("drop", "dropping")):
            term.senses = {Cue.CHANGE: ""}  # "drop life to 2x" waives nothing
    take_stances(mentions)
    stances = {}
    for mention in mentions:
        term, clause, stance = mention.terms[0], mention.clause, mention.stance
        is_held = Cue.TOPIC in term and all(map(context.elections.takes, benefits(term)))
        is_taken = stance is Stance.KEEP and not (is_held or Cue.NOT in clause or clause.says("leave", "leaving"))
        stances[term] = Stance.TAKE if is_taken else stance
        term.used = stances[term] is Stance.PASS_OVER or (stance is Stance.REFUSE and Word.MEANING not in term)
    for clause in choosing:
        for stance, read in ((Stance.REFUSE, elections.waive), (Stance.TAKE, elections.take)):
            said = [each for each in clause.terms if stances.get(each) is stance or not each.is_any(*_CHOSEN)]
            is_half_read = (
                stance is Stance.TAKE
                and any(each not in stances for each in clause.find(Word.MONEY))
                and Cue.MOST in clause
            )
            if any(each in stances for each in said) and not is_half_read:
                read(Clause([each for each in said if not (each.used and Cue.NOT in each)], mood=clause.mood), context)


def _is_theirs(term: Term, clause: Clause, context: ReadingContext) -> bool:
    """It is not if it is someone else's, is part of some arithmetic, or only says what the money is for."""
    index = clause.terms.index(term)
    lead, before, after = Clause(clause.terms[:index]), clause.before(term), clause.after(term)
    tail = Clause([each for each in clause.terms[index + 1 :] if not each.is_any(Cue.FILLER, Cue.MY)])
    kinds = [context.offered[code].kind for code in benefits(term) or context.asked if code in context.offered]
    if AMOUNT in kinds and any(
        each.text in ("for", "on") and Cue.PERSON in tail.after(each) for each in tail.terms[:2]
    ):
        return False
    is_ours = clause.terms[0].text.startswith(("you rec", "you sug")) and len(clause.terms) > 1 and not clause.chooses
    if before.text in _BOUNDS or (term.typed == "Max" and Cue.BE in before) or is_ours:
        return False
    if Word.MONEY in term:
        return _is_own_sum(term, clause, tail, context)
    is_a_purpose = Word.MONEY in lead and lead.says("for") and {*benefits(term)} <= {*HEALTH_PLANS}
    is_owned = before.text == "'s" or (Cue.MY in before and Cue.BE in after and not clause.chooses)
    is_a_contrast = context.is_changing and lead.terms and lead.terms[0].text == "not" and not clause.chooses
    is_owned |= before.text == "other" or (before.text == "your" and Cue.KEEP in lead)  # "you can keep your vision"
    takes_someone_off = Cue.PERSON in lead and lead.has(Cue.OFF, Cue.FROM)
    return not (is_owned or takes_someone_off or (Cue.TOPIC in term and (is_a_purpose or is_a_contrast)))


def _is_own_sum(term: Term, clause: Clause, tail: Clause, context: ReadingContext) -> bool:
    if Word.EMPLOYER in clause and clause.says("including", "counting", "minus", "less"):
        if context.message.find(Word.MONEY)[-1] in clause.terms:
            raise Unusable(_OWN_MONEY_ONLY)
        return False
    is_for_health = any(Word.HEALTH_COST in each or {*benefits(each)} & {*HEALTH_PLANS} for each in tail.terms)
    if context.asked == [DEPENDENT_CARE] and tail.says("for") and is_for_health:
        raise Unusable(_HEALTH_COST_IS_NOT_CARE)
    is_moved = any(Cue.TOPIC in tail.after(each) for each in tail.find(Cue.FROM))
    is_a_count = Word.COUNT in term and clause.has(Cue.UNKNOWN, Cue.RELATIVE)
    is_worked_out = Cue.NUMBER in clause.before(term) or Word.MONEY in clause.after(term) or Cue.MOST in tail
    lead = [clause.before(term, n).text for n in (2, 1)]
    is_a_bound = lead == ["up", "to"] and not clause.has(*CHOOSING, Cue.TOPIC)
    is_a_time = lead[1] in ("in", "since", "by") and not clause.has(*CHOOSING, Cue.TOPIC, Cue.PERIOD)
    is_a_name = clause.before(term).is_any(Cue.MY, Cue.THEIR) and term.is_in(Unit.PLAIN)  # "my 457", "their 529"
    return not (is_a_name or is_moved or is_a_count or is_worked_out or is_a_bound or is_a_time)


def _spot_bare_answer(clause: Clause, context: ReadingContext) -> None:
    """ "Waive both", "I'll take it", "skip the rest", "everything but vision"."""
    message, has_votes = context.message, bool(context.ballot.votes)
    extent = [
        x for x in clause.find(Cue.BOTH, Cue.ALL, Cue.REST) if not (x.used or clause.before(x).is_any(Cue.INSTEAD_OF))
    ]
    refusals = [term for term in clause.find(*NEGATIONS, Cue.DROP, Cue.EXCEPT) if not term.used]
    if extent and has_votes and Cue.UNKNOWN not in clause and (Cue.REST in clause) == bool(refusals):
        elections.answer(Clause([*refusals, *extent], mood=clause.mood), context)
        use([*refusals, *extent])
    is_bare = all(term in (*refusals, *extent) or term.is_any(Cue.THEM, Cue.OFF) for term in clause.unread)
    takes_it = {Cue.WANT, Cue.IT} <= clause.tags
    is_doubled = len([term for term in refusals if Cue.NO not in term or term is not clause.terms[0]]) > 1
    if (
        has_votes
        or not is_bare
        or clause.has(Cue.OPTION, *SIZES, Cue.MY)
        or is_doubled
        or Cue.CHANGE in clause
        or {Cue.YES, Cue.NO} <= message.tags
    ):
        return
    is_asked_itself = any(each.has(*_CHOSEN) for each in message.questions if each.index < clause.index)
    is_asked_itself |= Word.MEANING in message.before(clause.terms[0]) and Cue.ME in clause.terms[0]
    # "Both" of three things are the two that were named, if any were.
    is_partial = clause.says("both") and (Cue.NOT in clause or (len(context.asked) > 2 and Word.MEANING in message))
    if is_asked_itself or is_partial or message.has(Cue.HEDGE, Cue.HEARSAY) or message.says("asking"):
        return  # "skip dental? never" and "forget what I said" are no answers to our question
    earlier = [term for term in message.find(*_CHOSEN) if term.start < clause.terms[0].start]
    earlier = [term for term in earlier if message.before(term).text != "am"]  # "I'm 22"
    if any(Cue.DROP in message.before(term) for term in earlier):
        return  # "I thought about dropping it, and decided against it"
    beside = Clause([message.after(term, distance) for term in earlier for distance in (-2, -1, 1, 2)])
    if takes_it and not refusals and beside.has(Cue.NOT, Cue.OBJECT, Cue.INSTEAD_OF):
        return  # "3x is too much, a year's pay will do, I'll take that"
    if not takes_it and any(not x.used for x in earlier if Cue.TOPIC not in x) and len(context.asked) > 1:
        return  # it may be an answer to one of the questions
    is_an_answer = Cue.APPROVE not in clause if refusals else extent or takes_it or Cue.YES in clause
    # "I like the PPO, I'll take it"
    if takes_it and not refusals and len(plans := [term for term in earlier if Word.PLAN in term]) == 1:
        earlier, plans[0].used = plans, plans[0].used and Cue.NOT in message
    if earlier and Cue.IT in clause and (refusals or (takes_it and len(earlier) == 1)):
        use(clause.terms)
        read = elections.waive if refusals else elections.take
        read(Clause([*earlier, *message.find(Cue.PERIOD), *clause.terms], mood=clause.mood), context)
    elif takes_it and not refusals and (priced := last_priced(context)):
        cast([priced], clause, context, sure=False)
    elif is_an_answer:
        elections.answer(clause, context)
        use(clause.terms)
