"""The words of benefits enrollment that are the same at every employer."""

from enum import StrEnum, auto

from enrollment.interpreters.grammar import ENGLISH, Cue, phrases
from enrollment.interpreters.grammar.tokens import REDACTED
from policy.rules import codes
from policy.rules.codes import Event, HsaBar


class Word(StrEnum):
    """What a word can be, besides what the grammar's `Cue` says."""

    # Names. Each carries "benefit:plan" codes, with no plan for the benefit as a whole.
    WHOLE_NAME = auto()
    PART_OF_NAME = auto()
    USUAL_NAME = auto()  # what people call a standard benefit, whatever its name is here
    EVERY_KIND = auto()  # it means all that it fits: "both disability plans"
    COMMON = auto()  # a name that is also ordinary English: "Plus", "Select"
    TRAIT = auto()  # describes a plan: "the cheaper one"

    BENEFICIARY = auto()
    BORN = auto()
    CARE_COST = auto()
    CONTINGENT = auto()
    COVERAGE = auto()
    DISABLED = auto()
    DOCTOR = auto()
    EARNS = auto()
    EMPLOYER = auto()
    ENROLLMENT = auto()
    ENTITY = auto()
    EVENT = auto()
    FAMILY = auto()
    FEATURE = auto()
    FILES_SEPARATELY = auto()
    GUARANTEED = auto()
    HEALTH_COST = auto()
    HSA_BAR = auto()
    LABEL = auto()
    LAST_TIME = auto()
    MULTIPLE = auto()
    NOTHING_ELSE = auto()
    ONESELF = auto()
    SPLIT = auto()
    STEP = auto()


class Feature(StrEnum):
    ADVICE = auto()
    COINSURANCE = auto()
    DEADLINE = auto()
    DEDUCTIBLE = auto()
    DOCUMENT = auto()
    ESTIMATE = auto()
    NETWORK = auto()
    ORTHODONTIA = auto()
    OUT_OF_POCKET = auto()
    PRESCRIPTIONS = auto()
    PRICE = auto()


class Trait(StrEnum):
    CHEAPEST = auto()
    DEAREST = auto()
    HSA = auto()
    LOW_DEDUCTIBLE = auto()
    LOW_MAXIMUM = auto()
    NETWORK_ONLY = auto()
    ORTHODONTIA = auto()
    OTHER = auto()
    RECOMMENDED = auto()
    RICHEST = auto()


MEDICAL_PLAN_TYPES = ("ppo", "epo", "hmo", "pos", "hdhp")
ON_TOPIC = (Cue.TOPIC, Cue.RELATED, Cue.PERIOD)
NAMES = (Word.WHOLE_NAME, Word.PART_OF_NAME, Word.USUAL_NAME)
#: A person's name never holds one of these.
NOT_IN_A_NAME = (
    Word.USUAL_NAME, Word.BENEFICIARY, Word.BORN, Word.CONTINGENT, Word.COVERAGE, Word.DISABLED, Word.EVENT, Word.LABEL,
    Word.SPLIT,
)  # fmt: skip

_FSA = "fsa|fas|f s a|flex|flex spending|flexible spending|flexable spending"
_DISABILITY = f"{codes.SHORT_TERM_DISABILITY}:|{codes.LONG_TERM_DISABILITY}"
_BOTH_DISABILITY = (
    "(both|all|all the|the two|two|the 2|both the|both of the|either) [kinds of|types of|kind of|type of] "
    "(disability|disabilities), disabilities, disability (both|plans|options|coverages|policies), "
    "short (and|/) long [term] [disability], long (and|/) short [term] [disability]"
)
_BENEFITS = {
    codes.MEDICAL: "medical, health, healthcare, health care",
    codes.HSA: "hsa, hsas, h s a, health savings, health saving",
    codes.HEALTHCARE_FSA: f"[health|healthcare|health care|medical|general|regular|general purpose] ({_FSA}), hcfsa",
    codes.LIMITED_FSA: f"limited [purpose] ({_FSA}), limited purpose, lpfsa, lp fsa, dental [and] vision fsa",
    codes.DEPENDENT_CARE: (
        f"(dependent|dependant|dep|child|day|kid) care [{_FSA}], (daycare|childcare|dependent|dc|care) ({_FSA}), "
        "daycare, childcare, dcfsa, dca, dcap, fsa for (daycare|childcare|dependent care), care account, "
        "care (of|for) (my|the|our) (child|children|kid|kids|son|daughter)"
    ),
    codes.DENTAL: "dental, dent, teeth, tooth, dentist (plan|coverage|insurance), plan for the dentist",
    codes.VISION: (
        "vision, vis, eye, eyes, eyeball, eyeballs, eyesight, eyewear, eye care, eyecare, optical, "
        "(glasses|eyeglasses) (plan|coverage|insurance|one), (plan|coverage|insurance) for [the] glasses"
    ),
    codes.LIFE: "life, (supplemental|supp|extra|additional|voluntary|optional|term) life, supplemental",
    codes.SHORT_TERM_DISABILITY: "std, (short|short term|shortterm|st) disability, short term, shortterm, short",
    codes.LONG_TERM_DISABILITY: "ltd, (long|long term|longterm|lt) disability, long term, longterm, long",
    _DISABILITY: f"disability, {_BOTH_DISABILITY}",
}
_TRAITS = {
    Trait.CHEAPEST: (
        "cheap, cheaper, cheapo, cheapest, inexpensive, bare bones, (less|least) expensive, most affordable, "
        "(low|lower|lowest|smallest) (cost|price|priced|premium|premiums|tier), budget (one|plan|option), "
        "(smaller|lower) (one|plan), "
        "[that] (costs|cost|takes) [me|us] [the] (least|less) [out of my paycheck|out of my check|per paycheck], "
        "(lowest|smallest) (paycheck|monthly) (cost|deduction)"
    ),
    Trait.DEAREST: (
        "(more|most) expensive, pricier, priciest, expensive (one|plan), (top|higher|highest) tier, "
        "(bigger|higher|highest) (one|plan), fancy, fancier, deluxe, upgraded, nicer"
    ),
    Trait.RICHEST: (
        "(better|best|good) (one|plan|coverage), top, the (better|best), "
        "(higher|highest|bigger|biggest|larger) [annual|yearly] (max|maximum|limit|cap)"
    ),
    Trait.RECOMMENDED: (
        "recommended, suggested, recommendation, suggestion, best fit, [what|whatever|whichever] [one] "
        "you [are|would] (recommend|recommended|suggest|suggested|recommending|suggesting)"
    ),
    Trait.OTHER: "(other|remaining) (one|plan|option)",
    Trait.HSA: (
        "hsa [eligible|compatible] (plan|one|option), high (deductible|ded) [health] [plan], hdhp, "
        "(one|plan|whichever) (with|has|that has|comes with|that comes with) [the|an|a] "
        "(hsa|health savings account|savings account), "
        "(one|plan) that (lets|allows) (me|us) [to] (have|open|get|use) (an|the) hsa, "
        "(one|plan) (where|that) (the company|my employer|you|they) (puts|put|contributes|kicks in|adds) [money]"
    ),
    Trait.LOW_DEDUCTIBLE: "(low|lower|lowest|smallest) deductible",
    Trait.LOW_MAXIMUM: "(lower|lowest|smallest) (out of pocket|oop) [max|maximum]",
    Trait.ORTHODONTIA: (
        "(with|covering|covers|pays for|that has|that covers|that includes|that pays for) "
        "(braces|ortho|orthodontia|orthodontics), (braces|ortho) (one|plan|coverage)"
    ),
    Trait.NETWORK_ONLY: "(with no|without) out of network, in network only",
}
_EVENTS = {
    Event.OPEN_ENROLLMENT: (
        "(open|annual|yearly|regular|normal|usual|fall) (enrollment|enrolment|enroll|enrolling|season|sign "
        "up|signup|election|elections|renewal), oe, re enroll, reenroll, re enrolling, re enrollment, renew, "
        "renewing, renewal, that time of [the] year, enrollment (period|window|season|time), "
        "(once a year|yearly|annual) (thing|enrollment|sign up), open period, (normal|regular|usual) once a year, "
        "re up, re upping"
    ),
    Event.NEW_HIRE: (
        "new (hire|employee|here|job|to the company|starter), newly hired, "
        "(just|recently) (started|joined|hired|got hired), (was|got) hired, "
        "first (week|day|month) (here|on the job|at work), am new, onboarding, newhire"
    ),
    Event.MARRIAGE: "married, remarried, marriage, wedding, tied the knot, newlywed[s], got hitched, eloped",
    Event.DIVORCE: "divorce, divorced, legally separated, legal separation, annulment",
    Event.BIRTH: (
        "(had|welcomed|delivered) (a|our|my|the|another) [new|first|second|third] "
        "(baby|child|son|daughter|kid|boy|girl) [boy|girl], (had|welcomed) twins, gave birth, birth, new baby, "
        "(baby|son|daughter|twins) (arrived|came), childbirth"
    ),
    Event.ADOPTION: "adopted, adoption, (adopted|adopting) (a|our|my) (child|son|daughter|baby|boy|girl)",
    Event.DEATH_OF_DEPENDENT: "died, passed away, death, widowed",
    Event.LOSS_OF_COVERAGE: (
        "(lost|losing|loss of|loses) [my|our|her|his|their|the] [other|old] [health|medical] "
        "(coverage|insurance|benefits|cover|plan), "
        "(coverage|insurance|cobra|plan|benefits) (ended|ran out|expired|stopped|terminated|was terminated), "
        "aged (off|out), (kicked|dropped) (off|from)"
    ),
    Event.MEDICAID_CHIP: "medicaid, chip, medi cal",
}
_FEATURES = {
    Feature.PRICE: "cost, costs, price, prices, priced, pricing, rate, rates, premium, premiums, charge, come out, "
    "comes out, coming out, taken out, deducted, deduction, deductions, paying, run me, work out to, come to",
    Feature.DEDUCTIBLE: "deductible, deductibles, ded",
    Feature.OUT_OF_POCKET: "(out of pocket|oop) [max|maximum|maximums|limit], (max|maximum) out of pocket, moop",
    Feature.COINSURANCE: "coinsurance, co insurance",
    Feature.PRESCRIPTIONS: (
        "prescription[s], rx, drug[s], medication[s], medicine[s], meds, scripts, generic[s], pharmacy"
    ),
    Feature.NETWORK: "network[s], (out of|in|outside|outside the|outside of the|out of the) network, oon",
    Feature.ORTHODONTIA: "braces, ortho, orthodontia, orthodontics, orthodontist, orthodontic, invisalign",
    Feature.DEADLINE: "deadline, last day, due date, how long do (i|we) have, by when, until when",
    Feature.DOCUMENT: "document[s], sbc, brochure, summary of benefits, pdf, fine print",
    Feature.ESTIMATE: (
        "worst case, bad year, (total|overall|estimated) [yearly|annual] cost, estimate[s], overall, all in"
    ),
    Feature.ADVICE: "recommend, recommending, suggest, suggesting, advice, advise, better, best for, right for",
}
_SECRETS = "[my|his|her] (ssn|ss|social|social security|passport|medicare|bank account|card) [number] [is|:]"
_BARS = {
    HsaBar.MEDICARE: "medicare, medicare part (a|b)",
    HsaBar.OTHER_COVERAGE: "tricare",
    HsaBar.TAX_DEPENDENT: "(claim|claims|claiming) me, claimed as a dependent, tax dependent",
}

BENEFITS_ENGLISH = ENGLISH.plus(
    *(phrases(words, Word.USUAL_NAME, Cue.TOPIC, value=f"{code}:") for code, words in _BENEFITS.items()),
    *(
        phrases(f"{name} (account|acct)", Word.USUAL_NAME, Cue.TOPIC, value=f"{code}:")
        for code in codes.ACCOUNTS
        for name in _BENEFITS[code].split(",")
    ),
    phrases(f"({_FSA}) [account|acct]", Word.PART_OF_NAME, value=f"{codes.LIMITED_FSA}:|{codes.DEPENDENT_CARE}:"),
    phrases(_BOTH_DISABILITY, Word.EVERY_KIND),
    phrases(
        "(health|medical) (account|acct)", Word.PART_OF_NAME, Cue.TOPIC, value=f"{codes.HSA}:|{codes.HEALTHCARE_FSA}:"
    ),
    phrases("account, acct", Cue.FILLER),
    *(phrases(words, Word.TRAIT, Cue.OPTION, value=name) for name, words in _TRAITS.items()),
    *(phrases(words, Word.EVENT, value=event) for event, words in _EVENTS.items()),
    *(phrases(words, Word.FEATURE, Cue.RELATED, value=name) for name, words in _FEATURES.items()),
    *(phrases(words, Word.HSA_BAR, Cue.RELATED, value=bar) for bar, words in _BARS.items()),
    phrases("(am|are) (good|all set|fine|set|covered) on", Cue.DROP),
    phrases("enroll me, enroll us, (complete|finish) (my|the|our) enrollment", Cue.SUBMIT, Cue.WANT),
    phrases("starting, effective, uninsured", Cue.RELATED),
    phrases("401 k, 403 b", Cue.UNKNOWN),
    phrases("use it or lose it", Cue.RELATED),
    (((*words, REDACTED), senses) for words, senses in phrases(_SECRETS, Cue.REDACTED)),
    phrases("how long do (i|we) have, by when, until when", Cue.WH),
    phrases("is (better|best) for (me|us)", Word.FEATURE, value=Feature.ADVICE),
    phrases("life (event|events|change), qualifying [life] event, qle, status change", Word.EVENT),
    phrases(
        "enroll, enrol, enrolling, cover, covering, insure, contribute, contributing, deposit, depositing, save, "
        "saving, sock away, stash, fund, allocate, withhold, deduct, elect, electing, name, list, designate, assign, "
        "buy, put away, throw, purchase",
        Cue.WANT,
    ),
    phrases("waive, waiving, waived, wave, waiver, unenroll, disenroll, not participating, not participate", Cue.DROP),
    phrases(
        "coverage, coverages, insurance, ins, insured, covered, plan, plans, benefit, benefits, policy, policies, "
        "cover",
        Word.COVERAGE,
        Cue.FILLER,
    ),
    phrases(
        "contribution, contributions, election, tier, package, protection, pre tax, pretax, money, dollars, funds, "
        "myself personally, personally, program, add on, add ons, extras",
        Cue.FILLER,
    ),
    phrases(
        "enrollment, application, form, paperwork, elections, choices, selections, picks", Word.ENROLLMENT, Cue.FILLER
    ),
    phrases("[base|annual|yearly] (salary|salaries|pay|income|earnings|wages)", Cue.FILLER),
    phrases(
        "once, (a|one|1) year ('s|of) (salary|pay), (a|one|1) year[s] salary, one salary, single (salary|pay)",
        Word.MULTIPLE,
        Cue.OPTION,
        value="1",
    ),
    phrases("double, twice, two salary, (two|2) years [of] (salary|pay)", Word.MULTIPLE, Cue.OPTION, value="2"),
    phrases("triple, thrice, (three|3) years [of] (salary|pay)", Word.MULTIPLE, Cue.OPTION, value="3"),
    phrases(
        "guaranteed [issue] [amount], "
        "(without|with no|that does not need|that does not require|that avoids) [the|a|an|any|needing|doing] "
        "(eoi|evidence of insurability|medical exam|exam|health questions|medical questions|"
        "health questionnaire|medical questionnaire|underwriting|approval|health review|health form)",
        Word.GUARANTEED,
        Cue.RELATED,
    ),
    phrases(
        "nothing else, no (other|more|further) changes, no others, that is (it|all), nothing more",
        Word.NOTHING_ELSE,
        Cue.FILLER,
    ),
    phrases(
        "glasses, contacts, lenses, frames, lasik, braces, crown[s], fillings, cavities, cleanings, dentist, "
        "root canal, copay[s], co pay[s], surgery, therapy, hospital, checkups, "
        "(medical|health|dental|doctor|vision) (bills|costs|expenses|work|stuff|issues|problems|visits), "
        "prescription[s], meds, deductible, eye (exam|exams|doctor)",
        Word.HEALTH_COST,
        Cue.RELATED,
    ),
    phrases(
        "[summer|day] camp[s], nanny, babysitter, babysitting, sitter, preschool, after school [care|program], "
        "afterschool, aftercare, after care, au pair, elder care, adult day care",
        Word.CARE_COST,
        Cue.RELATED,
    ),
    phrases(
        "money, tax, taxes, expenses, bills, mortgage, savings, afford, budget, healthy, sick, eoi, emergencies, "
        "emergency, cushion, rainy day, retirement, receipts, claims, "
        "(health|medical) (questions|exam|review|form|questionnaire|history), evidence of insurability, "
        "underwriting, peace of mind, flexibility, irs, breadwinner",
        Cue.RELATED,
    ),
    phrases(
        "free money, (does|will) work, employer, company, "
        "(employer|company) ['s] (match|contribution|deposit|money|part), match, seed, kick in, kicks in, chip in, "
        "chips in",
        Word.EMPLOYER,
        Cue.RELATED,
    ),
    phrases(
        "[the] same as (last year|last time|before|this year), what i had last year, same as i have now", Word.LAST_TIME
    ),
    phrases(
        "family, fam, household, "
        "(whole|entire|full) (family|fam|household|crew|gang|clan|squad|tribe|bunch|house|brood)",
        Word.FAMILY,
        Cue.RELATED,
    ),
    phrases(
        "everyone, everybody, all of us, us all, all (four|five|six|4|5|6) of us, everyone (in the house|at home)",
        Word.FAMILY,
    ),
    phrases(
        "my person, (am|be) the only one [who needs it|that needs it|who needs coverage|who needs insurance], "
        "employee, single, individual, ee",
        Word.ONESELF,
    ),
    phrases(
        "solo, (nobody|no one) (else|but me), "
        "(not|no need) [to|need to|want to] (cover|add|covering|adding) (anyone|anybody) [else], no dependents",
        Word.ONESELF,
        Cue.ONLY,
    ),
    phrases(
        "born, borned, came along, arrived, dob, b, bday, birthday[s], birthdate, birth date[s], date of birth, bd, "
        "b day",
        Word.BORN,
    ),
    phrases("(last|family) name[s], surname[s]", Word.LABEL),
    phrases("relationship, relation, other, spelled, spelt, gender, age", Word.LABEL),
    phrases(
        "disabled, incapacitated, special needs, (can not|unable to) (care for|take care of|look after) "
        "(herself|himself|themself|themselves), needs (care|full time care)",
        Word.DISABLED,
    ),
    phrases("beneficiary, beneficiaries, bene, benes, heir[s], payout, death benefit", Word.BENEFICIARY, Cue.RELATED),
    phrases(
        "contingent[s], backup[s], fallback, next in line, failing that, secondary, alternate[s], as [a] back up",
        Word.CONTINGENT,
        Cue.RELATED,
    ),
    phrases("no (contingent|contingents|backup|backups) [beneficiary|beneficiaries]", Cue.FILLER),
    phrases("primary, primaries, main", Word.LABEL),
    phrases(
        "split, splitting, splits, divide, divided, share, shares, shared, between, among, amongst, ways", Word.SPLIT
    ),
    phrases("estate, trust, charity, foundation, church", Word.ENTITY),
    phrases("(file|files|filing) [our|my] [taxes] (separately|separate), mfs", Word.FILES_SEPARATELY, Cue.RELATED),
    phrases("earn, earns, earning, makes, brings in", Word.EARNS, Cue.VERB),
    phrases("dependents, household, who is covered, who i cover", Word.STEP, value="household"),
    phrases("preferences, priorities", Word.STEP, value="preferences"),
    phrases("dr, doctor[s], doc, physician, pediatrician, provider[s], specialist[s], pcp", Word.DOCTOR, Cue.RELATED),
    phrases("hr, human resources, benefits (team|office|department|person)", Word.LABEL),
    phrases(
        "(talk|speak|chat) (to|with) (hr|human resources|someone in hr|someone from hr), "
        "(ask|contact|call|email|reach) hr, (get|need|want) hr, hr (person|rep), "
        "(me|this|question) (to|with|for) hr, open a ticket, (can|could) hr",
        Cue.REPAIR,
        value="person",
    ),
)
