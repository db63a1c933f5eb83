"""Whether the employee means what would be offered, or only quotes, doubts, supposes or mocks it."""

from itertools import takewhile

from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.leftovers import last_taken_up
from enrollment.guide.reader.offer import Offer
from enrollment.guide.reader.saving import quotes_a_part
from enrollment.guide.tools.household import AddPeople, StateReason
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mood

_EXCLAMATIONS = ("wow", "great", "ah", "oh", "yeah", "sure", "right", "perfect", "what", "yeah right", "as if")
_TOO_EMPHATIC = ("obviously", "totally", "clearly", "naturally", "apparently", "oh sure")
_IN_A_REASON = (Cue.PERSON, Cue.THEM, Cue.ME, Cue.NOT, Cue.NO, Cue.RELATED, Cue.VERB, Cue.TOPIC, Cue.THANKS)
_STANDS_ALONE = (Cue.SO, Cue.BUT, Cue.NOW, Cue.PLEASE, Cue.RETRACT, Cue.AND, Cue.NO)


def is_meant(offer: Offer) -> bool:
    # "I think it's the PPO, so do that" chooses what it has only mused on.
    taken_up = last_taken_up(offer.message)
    is_supposed = any(_is_supposed(offer, each) for each in offer.own if each.index >= taken_up)
    if is_supposed or quotes_a_part(offer.message) or _wavers(offer):
        return False
    # People tell a story around a life event or a new dependent, so words beside it are no sign of irony.
    if all(isinstance(vote.value, StateReason | AddPeople) for vote in offer.votes):
        return not _is_retold(offer)
    return not any(_is_mocked(offer, each) or _is_adrift(offer, each) for each in offer.own)


def _wavers(offer: Offer) -> bool:
    """A later doubt that names no other benefit is about this: "1500, I dunno", "me and my wife, or all of us"."""
    for clause in offer.message.clauses[offer.own[-1].index :] if offer.own else ():
        is_an_alternative = Cue.OR in clause.terms[0] and not (clause.retracts or clause.has(*NEGATIONS))
        if is_an_alternative or clause.says("jk", "kidding"):
            return True
        if clause.mood is Mood.QUESTION or (clause in offer.others and clause.has(Cue.TOPIC, Cue.BECAUSE)):
            continue
        is_ongoing = any(clause.before(each).text == "still" and each.text.endswith("ing") for each in clause.terms)
        is_put_off = clause.has(Cue.HOLD, Cue.LATER) and not clause.has(Cue.HAVE, Cue.REST)
        is_put_off |= clause is offer.message.clauses[-1] and clause.terms[-1].text.startswith("hm")
        if is_ongoing or is_put_off or Cue.DOUBT in clause or clause.says("no way", "thinking"):
            return True
    return False


def _is_supposed(offer: Offer, clause: Clause) -> bool:
    """ "Were it only me I'd take it", "it looks cheap but I'm nervous"."""
    earlier, later = offer.around(clause)
    if clause.mood is Mood.MUSING:
        return Cue.PAST in clause or any(each.unread for each in earlier + later)
    is_weighed = clause.says("looks", "look", "seems", "sounds", "sound") and any(Cue.BUT in x for x in later)
    is_inverted = any(x.terms[0].text in ("should", "were") or x.mood is Mood.QUESTION for x in earlier)
    is_unreal = earlier and clause.says("would") and Cue.SO not in clause
    is_unreal = is_unreal or (clause.says("would love") and any(Cue.BUT in x and x in offer.others for x in later))
    return bool(is_unreal or (is_inverted and not clause.asked) or (is_weighed and not clause.chooses))


def _is_mocked(offer: Offer, clause: Clause) -> bool:
    """By an exclamation, unless they say that it is they who choose it: "wow, 5,000", "the EPO, yuck"."""
    if clause.has(Cue.ME, Cue.PLEASE, Cue.SO, Cue.RETRACT):
        return False
    beside = [each for each in offer.others if not each.asked]
    opening = (each for each in (clause, *beside) if each.index <= offer.own[0].index or not each.says("oh"))
    is_exclaimed = any(each.terms[0].text in _EXCLAMATIONS for each in opening)
    is_laughed = clause.says("lol", "haha") or offer.message.after(clause.terms[-1]).typed == "!"
    is_exclaimed |= is_laughed and Word.MONEY in clause and not clause.chooses
    if is_exclaimed and offer.message.unread and not any(each.retracts for each in beside):
        return True
    later = [each for each in beside if each.index > offer.own[-1].index and not clause.chooses]
    is_signed = any(Cue.THANKS in each for each in later[-2:-1])  # "thanks, Jo"
    after = later[:1] + [each for each in later[-1:] if len(each.terms) == 1 and not is_signed]
    is_an_outburst = any(Cue.UNKNOWN in x and len(x.terms) <= 3 and not x.has(*_IN_A_REASON) for x in after)
    is_an_outburst &= not all(each.refuses for each in offer.votes)  # scorn suits a refusal
    words = [term.text for each in offer.message.clauses for term in each.terms]
    return is_an_outburst or any(word in _TOO_EMPHATIC for word in words[:-1])


def _is_retold(offer: Offer) -> bool:
    """What follows a name or an event with no verb says what it really is: "we adopted in May, a beagle"."""
    told = [each for each in offer.own if each.has(Cue.PERSON, Word.EVENT)]
    for clause in offer.message.clauses[told[0].index :] if told else ():
        nouns = list(takewhile(lambda each: each.text != "a", reversed(clause.terms)))
        is_a_noun = bool(nouns) and all(Cue.UNKNOWN in each for each in nouns) and not clause.chooses
        is_called_off = Cue.BUT in clause and clause.has(Cue.OFF, Cue.DROP, Cue.CANCEL)
        is_called_off |= Cue.NOT in clause and clause.terms[-1].text in ("qualify", "count", "eligible")
        if Word.PET in clause or (clause in offer.others and (is_a_noun or is_called_off)):
            return True
    return False


def _is_adrift(offer: Offer, clause: Clause) -> bool:
    """With no verb or "so" of its own, it belongs to the words before it: "in a perfect world, 7,000"."""
    earlier, _ = offer.around(clause)
    if not earlier or (lead := earlier[-1]) in offer.own or lead.retracts:
        return False
    runs_on = offer.message.before(clause.terms[0]) is lead.terms[-1]
    if Cue.ME in clause.terms[0] and runs_on:
        ends_in_a_verb = Cue.UNKNOWN in lead.terms[-1] and Cue.PREPOSITION not in lead
        return ends_in_a_verb or Cue.OBJECT in lead  # "don't assume I want both"
    if clause.terms[0].text.endswith(("to be", "have been")) and runs_on:
        return Cue.UNKNOWN in lead  # "this job was supposed to be short term"
    stands_alone = clause.chooses or clause.has(*_STANDS_ALONE) or lead.has(*NEGATIONS)
    stands_alone |= lead.chooses and lead.mood is Mood.DECISION and lead.has(Cue.ME, Cue.PLEASE)
    goes_on = any(each.retracts or each in offer.own for each in earlier)
    return lead.has(Cue.UNKNOWN, Cue.OBJECT, Cue.HEARSAY, Cue.IF) and not (stands_alone or goes_on)
