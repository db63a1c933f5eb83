"""The shop's words, on top of the shared grammar's English."""

from dataclasses import replace
from enum import StrEnum, auto
from functools import lru_cache

from enrollment.interpreters.grammar import ENGLISH, Cue, Lexicon, phrases, words_of

from ..orders import Complaint, Line, Reason


class Word(StrEnum):
    ITEM = auto()
    PART = auto()  # of an item or of the parcel, so never a thing to return by itself
    PACKAGING = auto()
    ORDER = auto()
    RETURN = auto()
    REFUND = auto()  # may ask for a return, or for a charge to be put right
    SEND = auto()  # a return, if "back" follows
    REASON = auto()  # carries the reason
    CHARGE = auto()
    DISPUTE = auto()
    COMPLAINT = auto()  # carries the complaint, and counts only if a charge is the subject
    PLACE = auto()  # carries an index: "the second one"
    PROBLEM = auto()
    POLICY = auto()
    FAVOR = auto()  # something that the chat cannot give
    DELIVERY = auto()
    DONE = auto()


_THINGS = (
    phrases(
        "jacket[s], coat[s], parka[s], vest[s], fleece[s], sweater[s], hoodie[s], shirt[s], [base] layer[s], pants, "
        "shorts, sock[s], glove[s], hat[s], beanie[s], scarf, boot[s], shoe[s], sandal[s], tent[s], [sleeping] bag[s], "
        "backpack[s], bottle[s], stove[s], lantern[s], headlamp[s], watch[es], camera[s], headphones, sunglasses",
        Word.ITEM,
        Cue.TOPIC,
    ),
    phrases(
        "zipper[s], seam[s], sleeve[s], hood, lining, button[s], pocket[s], fabric, material, stitching, lid[s], "
        "cap[s], strap[s], band, screen, battery, charger, sole[s], size, color, colour, fit, quality",
        Word.PART,
    ),
    phrases("box, packaging, wrapping", Word.PACKAGING, Word.PART),
    phrases("order[s], purchase[s], item[s], product[s], package, parcel, something, order number", Word.ORDER),
    phrases("zip, zip code, zipcode, postal code, email, email address, e mail, number", Cue.FILLER),
)

_RETURNS = (
    phrases(
        "return[s], returning, rma, (send|sending|ship|mail|give|bring) [it|them|this|that|these|those] back, "
        "take [them|these|those|this] back, (need|needs|has|have|got|ought) to go back, (must|should|can) go back, "
        "(is|are) going back, goes back",
        Word.RETURN,
        Cue.WANT,
    ),
    phrases("refund, refunded, refunding, money back, reimburse, reimbursed", Word.REFUND, Cue.WANT),
    phrases("send, sending, ship, mail, give, take, bring", Word.SEND, Cue.WANT),
    phrases("(do not|no longer) (want|need|wish) (to|a|any|the refund|the return)", Cue.NOT),
    phrases(
        "(too|to) (small|big|large|tight|loose|short|long|snug|baggy|narrow|wide|tiny|huge), shrank, shrunk, "
        "(does|do|did|will) not fit, not fit[ting], "
        "(run|runs|ran) (small|big|large), (bit|little|way|kinda) (small|big|large|tight|loose|snug), "
        "wrong (size|fit), (bad|poor) fit, fit[s] (badly|poorly), sizing, tight, baggy, not (my|the right) size",
        Word.REASON,
        value=Reason.DOES_NOT_FIT,
    ),
    phrases(
        "damaged, damage, broken, broke, torn, tear, tore, ripped, rip, cracked, crack, dented, dent[s], scratched, "
        "shattered, smashed, crushed, stained, stain[s], hole[s], leak[s], leaking, leaky, leaked, defective, defect, "
        "faulty, frayed, busted, dead, (fell|falling|came|coming) apart, (stopped|not) working, "
        "(does|do|did|will) not (work|turn on|power on|charge|close|zip)",
        Word.REASON,
        value=Reason.DAMAGED,
    ),
    phrases(
        "wrong (item|items|product|thing|one|ones|model|color|colour), not (what|the one|the ones) (i|we) ordered, "
        "(sent|shipped|received|got|delivered) [me|us] (the|a) (wrong|different) [size|item|one|ones|color|colour], "
        "did not order (it|this|that|these|them), different (item|product|model), incorrect item",
        Word.REASON,
        value=Reason.WRONG_ITEM,
    ),
    phrases(
        "not as (described|advertised|pictured|shown|expected), not what (i|we) (expected|was expecting|thought), "
        "(different|differs) (from|than) the (picture|photo|description|listing)[s], misleading, "
        "(poor|bad|low) quality, (does|do) not (match|look like) the (picture|photo|description|listing)[s], "
        "nothing like the (picture|photo|description|listing)[s]",
        Word.REASON,
        value=Reason.NOT_AS_DESCRIBED,
    ),
    phrases(
        "(no longer|do not|did not|do not really) (need|want|like|use), (not|no longer) (needed|wanted), unwanted, "
        "[i|we] changed (my|our) mind[s], change of (mind|heart), by (mistake|accident), never (use|used|wear|wore), "
        "found (a better|a cheaper|it cheaper|them cheaper), no use for, not my (style|color), ugly, hate, "
        "(ordered|bought|picked|chose) the wrong (item|one|ones|thing|color|colour), already (have|own) one",
        Word.REASON,
        value=Reason.NOT_NEEDED,
    ),
    phrases(
        "(another|other|no|no particular) reason, rather not say, just because, itchy, scratchy, uncomfortable, "
        "too (heavy|warm|thin|bulky), (came|arrived) [too] late, (i|we) (broke|damaged|dropped|tore|ripped|cracked)",
        Word.REASON,
        value=Reason.OTHER,
    ),
)  # fmt: skip

_DISPUTES = (
    phrases("dispute, disputing, contest, challenge, chargeback, charge back", Word.DISPUTE, Cue.WANT),
    phrases(
        "charge[s], charged, bill, billed, billing, payment[s], paid, transaction[s], statement, invoice, card, "
        "credit card, overcharge[d], overbilled, double (charge|charged|billed), quoted",
        Word.CHARGE,
    ),
    phrases(
        "twice, two times, 2 times, double, doubled, duplicate[d], duplicates, double (charge|charged|billed), "
        "(two|2) [identical] (charges|payments)",
        Word.COMPLAINT,
        value=Complaint.DUPLICATE,
    ),
    phrases("(two|2) [identical] (charges|payments)", Word.CHARGE),
    phrases(
        "overcharge[d], overbilled, too (much|high), higher, (more|bigger|larger|less|lower) than, "
        "(wrong|incorrect|different) (amount|price|total), (amount|price|total) (is|was|looks) (wrong|incorrect|off), "
        "(does|do|did) not (match|add up), not what (i|we) (was quoted|were quoted|agreed), should (be|have been)",
        Word.COMPLAINT,
        value=Complaint.WRONG_AMOUNT,
    ),
    phrases(
        "(do not|did not|never|not) (recognize|recognise|recognized|authorize|authorized|make|made), unauthorized, "
        "unrecognized, unknown, unfamiliar, fraud, fraudulent, not mine, was not me",
        Word.COMPLAINT,
        value=Complaint.NOT_RECOGNIZED,
    ),
    phrases("(another|other) (problem|reason)", Word.COMPLAINT, value=Complaint.OTHER),
    phrases("first, 1 st, earlier", Word.PLACE, value="0"),
    phrases("second, 2 nd", Word.PLACE, value="1"),
    phrases("last, latest, latter, later one", Word.PLACE, value="-1"),
)  # fmt: skip

_TALK = (
    phrases("problem[s], issue[s], trouble, help, complaint, complain, wrong, incorrect, error, unhappy", Word.PROBLEM),
    phrases("(return|returns|refund) (policy|window|rules|period|deadline)", Word.POLICY),
    phrases("policy, policies, rule[s], window, deadline, days, fee[s], restocking, shipping, final sale", Word.POLICY),
    phrases(
        "exchange, swap, replace, replacement, credit, store credit, voucher, coupon, discount, gift card, waive, "
        "compensation, cash, (another|different|other) card, round [it] up, (full|whole) (refund|price|amount)",
        Word.FAVOR,
    ),
    phrases(
        "where, status, track, tracking, arrive, delivered, delivery, shipped, transit, "
        "(never|not) (got|get|received|receive|arrived|came|come)",
        Word.DELIVERY,
    ),
    phrases(
        "that (is|was|will be|would be|should be) (all|it|everything) [for now|for today], "
        "nothing (else|more|further), no more, done, finished, all (set|good), (i am|we are) (good|fine|set), "
        "bye, goodbye, (close|end) [the|this|my] [case|chat|conversation], all (i|we) (need|needed)",
        Word.DONE,
    ),
    phrases("proceed, accept, i accept, sounds good, that is fine", Cue.APPROVE),
)

# Elsewhere these show indecision. In a shop, "one of the sleeves is torn".
_LITERAL_HERE = {("torn",), ("one", "of")}
_EVERYDAY = replace(ENGLISH, senses={key: each for key, each in ENGLISH.senses.items() if key not in _LITERAL_HERE})
SHOP_ENGLISH = _EVERYDAY.plus(*_THINGS, *_RETURNS, *_DISPUTES, *_TALK)


@lru_cache(maxsize=64)
def lexicon_for(lines: tuple[Line, ...]) -> Lexicon:
    """With the words of the order's own items, except those that mean something already, such as "down"."""
    words = {word for line in lines for word in words_of(f"{line.name} {line.also_called}") if word.isalpha()}
    new = [word for word in words if (word,) not in SHOP_ENGLISH.senses]
    return SHOP_ENGLISH.plus(*(phrases(f"{word}[s]", Word.ITEM, Cue.TOPIC) for word in new)) if new else SHOP_ENGLISH
