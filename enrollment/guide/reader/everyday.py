"""The words of benefits enrollment that are the same at every employer."""

from enum import StrEnum, auto

from enrollment.interpreters.grammar import ENGLISH, Cue, phrases
from enrollment.interpreters.grammar.tokens import REDACTED
from policy.rules import codes
from policy.rules.codes import Event, HsaBar


class Word(StrEnum):
    """What a term can be, besides what the grammar's `Cue` says. In capitals, each is a slot for the shapes."""

    # From the lexicon. The first three carry "benefit:plan" codes, with no plan for the benefit as a whole.
    WHOLE_NAME = auto()
    PART_OF_NAME = auto()
    USUAL_NAME = auto()  # what people call a standard benefit, whatever its name is here
    EVERY_KIND = auto()  # it means all that it fits: "both disability plans"
    COMMON = auto()  # a name that is also ordinary English: "Plus", "Select"
    TRAIT = auto()  # describes a plan: "the cheaper one"
    AGE = auto()  # after a number
    BENEFICIARY = auto()
    BORN = auto()
    CONTINGENT = auto()
    COVERAGE = auto()
    DAY_FIRST = auto()  # says how their dates are written
    EMPLOYER = auto()
    ENDS = auto()  # carries the event that its ending is
    ENTITY = auto()
    EVENT = auto()
    FAMILY = auto()
    GUARANTEED = auto()
    HEALTH_COST = auto()
    HSA_BAR = auto()
    LABEL = auto()
    MULTIPLE = auto()
    NEEDS_CARE = auto()
    PET = auto()
    PLAN_TERM = auto()
    SELF = auto()
    SPLIT = auto()

    # Marked in each message. MEANING and ANY_NAME may be guesses, and only the slots after them are beyond doubt.
    MEANING = auto()  # carries the "benefit:plan" codes that are left
    BENEFIT = auto()
    PLAN = auto()
    WITH_BENEFIT = auto()  # a plan's name that says which benefit it is for: "basic dental"
    ANY_NAME = auto()  # carries a new person's name
    NAME = auto()
    MEMBER = auto()  # someone already named
    MONEY = auto()
    SHARE = auto()
    COUNT = auto()
    YEAR = auto()


NAMES = (Word.WHOLE_NAME, Word.PART_OF_NAME, Word.USUAL_NAME)
PLAN_TYPES = ("ppo", "epo", "hmo", "pos", "hdhp")

_FSA = "fsa|f s a|flex|flex spending|flexible spending|flexible account"
_BOTH_DISABILITY = """(both|all|the two|two|both the|both of the|either) [kinds of|types of] (disability|disabilities),
    each of the (disability|disabilities), [both] (disabilities|disabilitys), disability (both|plans),
    short (and|/) long [term] [disability], long and short [term] [disability]"""
_BENEFITS = {
    codes.MEDICAL: "medical, health, health[ ]care",
    codes.HSA: "(hsa|h s a|health savings) [account]",
    codes.HEALTHCARE_FSA: f"[health|healthcare|health care|medical|general|regular] ({_FSA}) [account|acct], hcfsa",
    codes.LIMITED_FSA: f"limited [purpose] ({_FSA}), limited purpose, lpfsa",
    codes.DEPENDENT_CARE: f"""(dependent|dependant|dep|child|day)[ ]care [{_FSA}] [account], dcfsa, care account,
        (dependent|dc|care) ({_FSA}), fsa for (daycare|childcare|dependent care)""",
    codes.DENTAL: "dental, teeth, tooth, dentist (plan|coverage|insurance)",
    codes.VISION: """vision, eye[s], eye[ ]care, optical, glasses (plan|coverage|insurance|one),
        (plan|coverage|insurance) (for|of) [the] [eye]glasses""",
    codes.LIFE: "[supplemental|supp|extra|additional|voluntary|optional|term] life",
    codes.SHORT_TERM_DISABILITY: "std, short [term] [disability], shortterm, st disability, disability of short term",
    codes.LONG_TERM_DISABILITY: "ltd, long [term] [disability], longterm, lt disability, disability of long term",
    f"{codes.SHORT_TERM_DISABILITY}:|{codes.LONG_TERM_DISABILITY}": f"disability, {_BOTH_DISABILITY}",
}
_TRAITS = {
    "cheapest": """cheap[er|est], (less|least) expensive, most affordable, (low|lower|lowest) (cost|price|premium|tier),
        smallest premium, [that] (costs|takes) [me|us] [the] (least|less) [out of my check|out of my paycheck]""",
    "dearest": """(more|most) expensive, pricier, top [tier], (higher|highest) tier, (bigger|higher) (one|plan), fancy,
        (better|best|good) (one|plan|coverage), the (better|best|good),
        (higher|highest|bigger) [annual] (max|maximum)""",
    "recommended": """recommended, suggested, recommendation, suggestion, best fit,
        [what|whatever|whichever] [one] you [are] (recommend|recommended|suggest|suggested)""",
    "middle": "(middle|mid priced) (one|plan|option)",
    "other": "(other|remaining) (one|plan|option)",
    "hsa": """(hsa|health savings account) [eligible] (plan|one|option), high deductible [health] [plan], hdhp,
        hi deductible (plan|one), (one|plan) [that] (with|w|has|comes with|lets me have) [the|an|a] hsa,
        (one|plan) [that] (with|has|comes with|lets me have) [the|an|a] [health] savings account""",
    "deductible": "(low|lower|lowest|smallest) deductible",
    "out_of_pocket": "(lower|lowest|smallest) (out of pocket|oop) [max|maximum]",
    "orthodontia": "[that] (with|covers|has|includes|pays for) (braces|ortho|orthodontia), braces (one|plan)",
}
_COVER = "[my|our|her|his|their|the] [other|own|new] [health|medical] (coverage|insurance|benefits|plan)"
_EVENTS = {
    Event.OPEN_ENROLLMENT: """(open|annual|yearly|regular|normal|usual) (enrollment|enrolment|enroll|season|sign up),
        (annual|yearly) [benefits] (signup|election|elections|enrollment|renewal|thing|one), oe,
        re[ ]enroll[ing|ment], renew[ing|al], that time of [the] year,
        enrollment (period|window|season|time), once a year [benefits] (thing|election)""",
    Event.NEW_HIRE: "new[ ]hire, new (employee|here), newly hired, (just|recently|was|got) (started|joined|hired)",
    Event.MARRIAGE: "[newly] [re]married, marriage, wedding, tied the knot, newlywed[s], got hitched, eloped",
    Event.DIVORCE: "divorce[d], legally separated, legal separation, annulment, marriage (ended|is over)",
    Event.BIRTH: """(had|welcomed) (a|our|my|another) [new|first|second] (baby|child|son|daughter|boy|girl) [boy|girl],
        (had|welcomed) twins, [gave] birth, new baby, (baby|son|daughter|twins) (arrived|came)""",
    Event.ADOPTION: "adopted, adoption",
    Event.DEATH_OF_DEPENDENT: "died, passed away, death, widowed, deceased",
    Event.LOSS_OF_COVERAGE: f"(lost|losing|loss of) {_COVER}, aged (off|out), kicked off",
    Event.GAINED_COVERAGE: f"""(gained|got new|got his own|got her own) {_COVER}, got (insurance|coverage), joined,
        (her|his|their) [own|new] [health|medical] (coverage|insurance) (starts|started|begins|began|kicked in)""",
    Event.MEDICAID_CHIP: "medicaid, chip, medi cal",
    Event.MEDICARE: "(went on|started|started on|enrolled in|signed up for|became eligible for) medicare",
    Event.NEW_PARTNERSHIP: "(registered|became) [as|a|our] [domestic] (partners|partnership)",
    Event.PARTNERSHIP_ENDED: "(broke|split) up",
    Event.MOVE: "(moved|relocated) (to|out of state|house), (we|i) (moved|relocated)",
    Event.COURT_ORDER: "court order[ed], qmcso, [child|medical] support order",
    Event.CARE_CHANGE: """(daycare|day care|childcare) [cost|costs|price|rates] (went up|went down|closed|changed),
        (changed|switched) (daycare|daycares|nannies|sitters)""",
    Event.CHILD_TURNED_13: "turned (13|thirteen)",
    Event.NEWLY_ELIGIBLE: "(went|became|switched to) full time, hours (went up|increased)",
}
_BARS = {
    HsaBar.MEDICARE: "medicare [part a|part b]",
    HsaBar.OTHER_COVERAGE: "tricare",
    HsaBar.TAX_DEPENDENT: "(claim|claims|claiming) me, claimed as a dependent",
}
_MULTIPLES = {
    "1": "once (my|salary), one salary, (a|one|1) year ['s|of] (salary|pay)",
    "2": "double, twice, two ex, two (salary|salaries)",
    "3": "triple, three ex",
}
_SECRETS = "[my|his|her] (ssn|ss|social|social security|passport|medicare|bank account|card) [number] [is|:]"

BENEFITS_ENGLISH = ENGLISH.plus(
    *(phrases(words, Word.USUAL_NAME, Cue.TOPIC, value=f"{code}:") for code, words in _BENEFITS.items()),
    *(phrases(words, Word.TRAIT, Cue.OPTION, value=name) for name, words in _TRAITS.items()),
    *(phrases(words, Word.EVENT, value=event) for event, words in _EVENTS.items()),
    *(phrases(words, Word.HSA_BAR, Cue.RELATED, value=bar) for bar, words in _BARS.items()),
    *(phrases(words, Word.MULTIPLE, Cue.OPTION, value=times) for times, words in _MULTIPLES.items()),
    (((*words, REDACTED), senses) for words, senses in phrases(_SECRETS, Cue.REDACTED)),
    phrases(f"({_FSA}) [account]", Word.PART_OF_NAME, value=f"{codes.LIMITED_FSA}:|{codes.DEPENDENT_CARE}:"),
    phrases("health[ ]care", Word.PART_OF_NAME, value=f"{codes.HEALTHCARE_FSA}:"),
    phrases(
        "(health|health care|healthcare|medical) (account|contribution)",
        Word.PART_OF_NAME,
        Cue.TOPIC,
        value=f"{codes.HSA}:|{codes.HEALTHCARE_FSA}:",
    ),
    phrases(_BOTH_DISABILITY, Word.EVERY_KIND),
    phrases("[domestic] partnership", Word.ENDS, value=Event.PARTNERSHIP_ENDED),
    phrases("guardianship", Word.ENDS, value=Event.CHILD_INELIGIBLE),
    phrases("coverage, insurance, cobra, benefits", Word.ENDS, value=Event.LOSS_OF_COVERAGE),
    phrases("ended, expired, ran out, terminated", Cue.PAST),
    phrases("life (event|change), qualifying [life] event, qle", Word.LABEL),
    phrases("enroll[ing], cover[ing], insure, contribute, deposit, save, withhold, deduct, elect", Cue.WANT),
    phrases("contributing, name, list, designate", Cue.WANT),
    phrases("waive[d], waiving, wave, unenroll, self insure, (am|are) (good|all set|covered) on", Cue.DROP),
    phrases("enroll (me|us), (complete|finish) (my|the|our) enrollment", Cue.SUBMIT, Cue.WANT),
    phrases(
        "coverage[s], cover[ed], insurance, ins, plan[s], benefit[s], policy",
        Word.COVERAGE,
        Cue.FILLER,
    ),
    phrases("policies, package", Word.COVERAGE, Cue.FILLER),
    phrases(
        """contribution[s], election[s], enrollment, application, choices, selections, account[s], tier, money, dollars,
        reason [for] [my] [visit|coming],
        pre[ ]tax, [base|annual|yearly] (salary|pay|income), no (contingent|backup)[s] [beneficiary|beneficiaries]""",
        Cue.FILLER,
    ),
    phrases(
        """guaranteed [issue] [amount], (without|with no|that avoids) [the|a|an|any] (eoi|evidence of insurability|exam|
        medical exam|health questions|medical questions|health questionnaire|medical questionnaire|approval)""",
        Word.GUARANTEED,
    ),
    phrases(
        """deductible[s], premium[s], cost[s], price[s], rate[s], coinsurance, copay[s], network, out of network,
        (out of pocket|oop) [max|maximum], prescription[s], deadline""",
        Word.PLAN_TERM,
        Cue.RELATED,
    ),
    phrases(
        """glasses, contacts, lasik, braces, crown[s], dentist, copay[s], surgery, therapy, prescription[s], meds,
        (medical|health|dental|doctor|vision) (bills|costs|expenses|work|stuff|visits), eye (exam|exams|doctor)""",
        Word.HEALTH_COST,
        Cue.RELATED,
    ),
    phrases(
        """camp, nanny, [baby]sitter, preschool, after[ ](school|care), tax[es], expenses, bills, budget, eoi, receipts,
        savings, (health|medical) (questions|exam|questionnaire), use it or lose it, doctor[s], dr, dependents,
        uninsured [otherwise]""",
        Cue.RELATED,
    ),
    phrases("(year|years|yr|month|months) old", Word.AGE, Cue.FILLER),
    phrases("employer, company, match", Word.EMPLOYER, Cue.RELATED),
    phrases("[whole|entire|full] (family|fam|household), whole (crew|gang|clan)", Word.FAMILY, Cue.RELATED),
    phrases("everyone, everybody, all of us, us all, all (three|four|five|six|3|4|5|6) of us", Word.FAMILY),
    phrases("me, myself, self, employee, single, individual, ee, [flying] solo, by myself", Word.SELF),
    phrases("(nobody|no one) (else|but me), no dependents, (am|be) the only one", Word.SELF, Cue.ONLY),
    phrases("born[ed], came along, dob, b, bday, birthday[s], birth[ ]date[s], date of birth", Word.BORN),
    phrases(
        """day [comes|goes] first, day [/|//|then|before] [the] month, dd [/|//] mm,
        (european|british|uk|international) (format|style|order|way|dates)""",
        Word.DAY_FIRST,
    ),
    phrases("(last|family) name[s], surname, relation[ship], rel, other, spelled, primary, hr", Word.LABEL),
    phrases("disabled, needs care, (can not|unable to) (care for|look after) (herself|himself)", Word.NEEDS_CARE),
    phrases("beneficiary, beneficiaries, bene[s], payout, death benefit", Word.BENEFICIARY, Cue.RELATED),
    phrases("contingent[s], backup[s], secondary, alternate[s], next in line", Word.CONTINGENT, Cue.RELATED),
    phrases("split[s], splitting, divide[d], share[s|d], between, among, ways", Word.SPLIT),
    phrases("estate, trust, charity, foundation, church", Word.ENTITY),
    phrases(
        "pet[s], dog[s], cat[s], pup[py], kitten, fur (baby|child|kid), paws, four (legs|legged)", Word.PET, Cue.FILLER
    ),
    phrases("401 k, 403 b", Cue.UNKNOWN),
    phrases(
        """[let me|need to|want to] (talk|speak|chat) (to|with) (hr|human resources|someone in hr|someone from hr),
        want to ask hr, open a ticket, (ask|contact|call|email|reach|get|need|want) hr, hr (person|rep),
        (me|this|question) (to|with|for) hr""",
        Cue.REPAIR,
        value="person",
    ),
)
