"""The everyday English that every flow shares."""

from .cues import Cue
from .lexicon import Entry, Lexicon, phrases
from .relatives import RELATIVES
from .shares import FRACTIONS
from .small_talk import REPAIRS, SMALL_TALK

_PRONOUNS = (
    phrases("i, we", Cue.ME),
    phrases("me, us, myself, ourselves, self, yours truly", Cue.US),
    phrases("my, our, mine, ours, my own", Cue.MY),
    phrases("you, your", Cue.YOU),
    phrases("he, she, they, someone, somebody, people", Cue.THEY),
    phrases("him, her, them, em", Cue.THEM),
    phrases("his, her, hers, their, theirs, 's, (his|her|their) own", Cue.THEIR),
    phrases("it, that, this, those, these, (that|this) one", Cue.IT),
    phrases(
        "will, may, max, bill, grace, hope, mark, long, short, young, price, love, best, good, do, an, he, so, son, "
        "can, chase, grant, page, day, april, june, august, jan, mar, jun, ma, per, sue, major, low, rich, said, ty",
        Cue.ALSO_A_NAME,
    ),
)

_VERBS = (
    phrases("do, does, can, could, would, will, shall, should, may, must", Cue.AUXILIARY),
    phrases("am, is, are", Cue.BE, Cue.AUXILIARY),
    phrases("be, sound[s], feels", Cue.BE),
    phrases("was, were", Cue.PAST, Cue.AUXILIARY),
    phrases("did", Cue.PAST, Cue.AUXILIARY),
    phrases("have, has, have got, has got, got, already", Cue.HAVE),
    phrases(
        "gets, needs, wants, takes, puts, uses, goes, keeps, makes, gives, pays, pay, spend[s], cost[s], covers, "
        "stays, stay, lives, live, wear[s], work, works, like[s] to, likes, loves, see[s], know[s], earn[s], "
        "offers, provides, includes, comes, runs, run, matter[s], help[s], own[s], receive[s], contributes, "
        "prefers, (i|we) make [about], expect, tend to, usually, normally, typically, always, rarely, barely, hardly",
        Cue.VERB,
    ),
    phrases(
        "want, wanted, wanting, needing, need, needed, take, taking, choose, choosing, choice, pick, picking, "
        "select, selecting, do, doing, put, putting, set, set (aside|up), setting aside, make, add, adding, include, "
        "including, give, get, getting, grab, prefer, try, go, going, (go|going|roll|run) (with|for), "
        "opt (for|in|into), opting for, (would|d) [really|just|also] (like|love|rather), "
        "(will|let me|would|would rather|to) have, lock (in|it in), sign [me|us] up, signing up, "
        "(put|mark) (me|us) down, count (me|us) in, let us, let us (say|have), call it, throw in, toss in, "
        "[have] (decided|settled) (on|to|upon), [have] decided, have chosen, decision, final answer, meant, "
        "(should|must|will|needs to|has to) be, wish to, (it|that) makes [the] [most|more] sense, ready (for|to), "
        "hook (me|us) up, were going with, id (like|love|rather), wed (like|better), well (take|do|go with), "
        "id (prefer|go with|take), use, stick, tack on, request, (i|we) like (put|choose|take), "
        "(i|we) like to (put|have|save|contribute), [it is] time to, "
        "hold back, set back, tuck away, squirrel away, kick over, shove, load, load up, throw (me|us) on, "
        "stick (me|us) (on|in), get (me|us) on, rock, aim for, shoot for, sock, book (me|us), "
        "(taken|taken out|deducted|withheld|held back), manage, chuck, plop, slap, toss, dump, snag, hit me with, "
        "(down|in|up) for, (am|are) after, settle (on|for), land on, commit, proceed with, move forward with, "
        "vote for, sold on, go in for, pencil (me|us) in, enter, apply, register, accept, swing, sold me on, let me, "
        "(agreed|agree) on, put aside, play it safe with, (i|we) (figure|guess) (i|we) should, "
        "(i|we) (had|would) better, start (with|me at|at), max (me|us) at, would not (say no to|mind), "
        "nothing less than, can spare",
        Cue.WANT,
    ),
    phrases(
        "change, changes, changing, switch, switching, swap, update, move, adjust, edit, fix, modify, "
        "correct (my|the), replace, upgrade, downgrade, revise, touch, redo, bring, knock",
        Cue.CHANGE,
    ),
    phrases("raise, increase, bump, bump up, boost, up (it|my|the|that)", Cue.CHANGE, Cue.MORE),
    phrases("lower, reduce, decrease, cut, cut back, trim, dial (back|down), scale back", Cue.CHANGE, Cue.LESS),
    phrases(
        "drop, dropping, remove, removing, delete, cancel, skip, skipping, decline, declining, declined, refuse, "
        "reject, bag, dump the, pull the, strike the, knock off, cut out, sit (this|that) [one] out, hard pass [on], "
        "stay out of, steer clear of, can live without, leave out, get rid of, ditch, lose the, nix, axe, kill, "
        "scrap, scratch, forget, forgo, forego, exclude, pass, pass on, passing, (opt|opting) [me|us] out [of], "
        "count (me|us) out, (do|go) without, turn down, zero (it|that) out, zero out, not interested [in], "
        "not [going to] (bother|bothering) [with], take out, decided against, no go on, (do|will) not bother [with], "
        "stop (my|the), [take a] rain check on, take a hike, thumbs down [on], [a] no go, hard no [on], leave me out",
        Cue.DROP,
    ),
    phrases("provided for, providing for", Cue.VERB),  # and so no "if"
    phrases("skip (to|ahead|forward|ahead to)", Cue.UNKNOWN),  # moves on, and turns nothing down
    phrases("keep, keeping, leave, leaving, (stick|sticking|stay|staying) with", Cue.KEEP),
    phrases(
        "submit, submitted it, submitting it, confirm, finalize, finalise, send (it|this|that) [in|off|through], "
        "(turn|put) it (in|through), lock (it|everything|it all) in, make it official, proceed, i approve, "
        "sign (it|off on it), sign and submit, ship it, process (it|this), send away, file it",
        Cue.SUBMIT,
    ),
)

_STANCES = (
    phrases(
        "yes, yeah, yea, yep, yup, ya, yah, y, sure, absolutely, definitely, certainly, of course, affirmative, si, "
        "for sure, you bet, why not, go ahead, go for it, please do, thumbs up [on]",
        Cue.YES,
    ),
    phrases("no, nope, nah, naw, no (thanks|thank you|thx|way), negative", Cue.NO),
    phrases("not, never, no need [for|to], no longer, no more, nor", Cue.NOT),
    phrases("nor", Cue.OR),
    phrases(
        "none, nothing, neither, nada, zilch, zip, n/a, not applicable, neither one, none of the above, empty, blank, "
        "(does|do) not apply",
        Cue.NONE,
    ),
    phrases("off, out, away, removed, dropped, cancelled, canceled, excluded, deleted, gone", Cue.OFF),
    phrases(
        "alone, as [it] is, as (they are|it was), [the] same, unchanged, (the way|how|where|like) (it is|they are)",
        Cue.AS_IS,
    ),
    phrases("[the] same (for|with|goes for), ditto, likewise", Cue.LIKEWISE),
    phrases("except, except for, without, other than, apart from, minus, excluding, sans", Cue.EXCEPT),
    phrases("instead of, rather than, over the, in place of, as opposed to, than", Cue.INSTEAD_OF),
    phrases("through, thru, via, elsewhere, somewhere else", Cue.ELSEWHERE),
    phrases("from", Cue.FROM, Cue.PREPOSITION),
    phrases(
        "ok, okay, k, kk, okey, alright, all right, fine, good, great, perfect, cool, awesome, excellent, right, "
        "correct, accurate, exactly, works, "
        "(will|should|would) (work|do|do it|cover it|cover us|cover me|cover things), enough, plenty, best, "
        "all the way, the one for (me|us), the way to go, wins, the winner, all set, agree, agreed, approve, "
        "no (problem|worries|changes|issues|corrections), nothing (to change|else), about right, lgtm, "
        "is what (i|we) (want|need|would like|can do|can swing|can afford|can manage), is doable, "
        "(will|should) suffice, is (my|our) (choice|decision|answer|number), does the (job|trick), "
        "is the (right|best) (one|choice|call|fit), is (better|best) for (me|us), for (me|us) is (better|best), "
        "best for (me|us) is, checks out, true, "
        "[have] (read|reviewed|checked|double checked|verified) (it|it all|everything|this|that) "
        "[over|through|twice], [have] (looked|went|gone|read) (it|it all|everything) (over|through), "
        "[have] (looked|went|gone) (over|through) (it|it all|everything), (i|we) [have] (reviewed|double checked), "
        "look[s] (good|great|right|correct) to me, no brainer, all (i|we) (need|want), "
        "is (the one|it for me|my pick|the move|the play), suits (me|us), fits, best fit, "
        "(will|would|should) suit (me|us), nothing to (fix|correct), in order, "
        "is all (i|we) can (afford|do|swing|manage|spare), "
        "(do not|no need to) change (anything|a thing), no (notes|mistakes|errors), "
        "makes [the] [most|more] sense, confirmed",
        Cue.APPROVE,
    ),
    phrases(
        "too (much|high|low|little|expensive|pricey|risky|steep|costly|big), expensive, pricey, afford, hate[s], "
        "terrible, awful, horrible, bad, worst, sucks, ripoff, ugh, yikes, rip off, scam, scary, scares, wrong, "
        "mistake, ridiculous, crazy, nuts, joke, useless, waste, overkill, a lot, yeah right, as if, no good, "
        "(do not|not) [really] (like|love), not a fan, no way, incorrect",
        Cue.OBJECT,
    ),
    phrases("only, just, solely, sole, simply, by myself, solo", Cue.ONLY),
    phrases("also, too, as well, additionally", Cue.ALSO),
    phrases("both, either, either one, both (kinds|types|ones), the two", Cue.BOTH),
    phrases(
        "all, everything, all of (it|them|that|the above), all (three|3), "
        "the whole (lot|enchilada|shebang|nine yards|pot|benefit|amount), the lot, "
        "[the] (full|whole|entire) (benefit|payout|sum), the works, whole, entire, the whole thing",
        Cue.ALL,
    ),
    phrases(
        "rest, remainder, remaining, balance, everything else, what is left, whatever (is|'s) left [over], "
        "what remains, leftover",
        Cue.REST,
    ),
    phrases("each, ea, apiece, a piece, each one", Cue.EACH),
)

_MOODS = (
    phrases("what, which, who, whom, whose, when, where, why, how, how (much|many|long|come|high)", Cue.WH),
    phrases(
        "tell me, explain, define, describe, compare, comparison, show, list the, remind me, look up, "
        "(want|like|need|love) to (know|see|understand|hear|learn), wondering (what|how|when|which|why), curious, "
        "question, help me (understand|choose|decide|pick|compare), (do not|not) (understand|get), meaning, "
        "(do not know|no idea|not sure) what, difference[s], vs, versus, (info|information|details) (on|about), "
        "walk me through, [take a] look at, talk about, go over, check out, price out, run the numbers, details, "
        "info, more on, check (if|whether), more about, confused, side by side, next to each other",
        Cue.ASK,
    ),
    phrases("what if, suppose, supposing, say (i|we), let us say (i|we), imagine, (what|how) about", Cue.SUPPOSE),
    phrases(
        "if, only if, unless, (as|so) long as, provided, providing, assuming, on condition, once (i|we|you|my|the|it), "
        "after (i|we|you), as soon as, in case, until",
        Cue.IF,
    ),
    phrases(
        "maybe, perhaps, probably, prob, probs, prolly, possibly, might, could be, may be, thinking, leaning, lean, "
        "considering, consider, tempted, tempting, interesting, interested, looking at, seem[s], looks like, likely, "
        "hoping, hope, wish, would be nice, toying, or (so|something), almost, ideally, (kind of|kinda) want, "
        "(oh|lol) (sure|great)",
        Cue.HEDGE,
    ),
    phrases(
        "think (about|it over), debating, torn, unsure, undecided, uncertain, wonder, wondering, whether, depends, "
        "not [too|so|really|quite|totally|100 %] (sure|certain|convinced), (do not|not) [really] know, "
        "no (idea|clue), who knows, depending, back and forth, on the fence, "
        "(trying|need|have|hard) to (decide|figure|choose between), (can not|not) (decide|decided|choose), deciding, "
        "mulling, weighing, either way, sleep on it, hard to say, let me (think|check|ask|talk|see), "
        "(need|have|want) to (think|check|ask|talk|discuss), we will see, doubt, in theory, "
        "[a] (few|couple|couple of) (hundred|thousand|grand), (that|nothing|not|so) much, at (least|most), "
        "(one|1) of, (plan|one|something|anything) like, (one|either) or the other, sort of, close to, part of, "
        "some of",
        Cue.HEDGE,
        Cue.DOUBT,
    ),
    phrases("(i|we) [really|kinda|do] (like|love), (i|we) (should|could|may)", Cue.HEDGE, Cue.ME),
    phrases("do not think", Cue.HEDGE, Cue.NOT),
    phrases(
        "not [just] yet, yet, hold off, kidding, jk, joking, "
        "just (curious|asking|looking|browsing|wondering|thinking), hypothetical, hypothetically, not final, "
        "for example, for instance, do not (save|record|lock|quote), "
        "not (deciding|choosing|picking|committing|ready), thinking out loud, not a (no|yes), tbd, "
        "tentatively, tentative",
        Cue.HOLD,
    ),
    phrases(
        "said, say[s] (i|we|to|that|the|it), says, saying, told, tells, heard, hear, read that, swears by, recommends, "
        "suggests, according to, thinks, wants (me|us) to, apparently, supposedly, mentioned, claims, advised, asked",
        Cue.HEARSAY,
    ),
    phrases(
        "had, left, used to, been, last (year|time), previously, originally, initially, at first, in the past, "
        "years ago, (old|last|previous|former|prior) (job|company|employer|plan|work|place), back then, took, chose, "
        "picked, went, spent, paid, lost, ran, used, thought, ended up, currently, right now (i|we|it), at the moment, "
        "so far",
        Cue.PAST,
    ),
    phrases(
        "now, for now, right now, this (time|year), this time around, next year, going forward, from now on, "
        "(coming|upcoming|new) year",
        Cue.NOW,
    ),
    phrases(
        "later, tomorrow, tonight, someday, eventually, next (week|month|time), down the (road|line), in the future, "
        "(get|come) back to you, one day, at some point, before (i|we), soon, year after",
        Cue.LATER,
    ),
    phrases(
        "please, pls, plz, kindly, por favor, if (possible|i can|i may|you can|you could|you would|you do not mind), "
        "if (that|it) is (ok|okay|alright|fine|possible|allowed)",
        Cue.PLEASE,
    ),
    phrases(
        "actually, wait, sorry, oops, whoops, i mean, correction, rather, on second thought[s], my (bad|mistake), "
        "typo [on my end], hold on, hang on, (i|we) changed (my|our) mind[s], change of plans, er, err, "
        "you know what, or rather",
        Cue.RETRACT,
    ),
    phrases("so that one, so that is the one", Cue.SO, Cue.WANT, Cue.IT),
    phrases(
        "make that, (i|we) meant [to say], change that to, (was|is) (supposed|meant) to be, should have been",
        Cue.RETRACT,
        Cue.WANT,
    ),
    phrases(
        "never mind, nevermind, nvm, (scratch|forget|ignore|strike|disregard|cancel) (that|this), forget it", Cue.CANCEL
    ),
)

_QUANTITIES = (
    phrases(
        "(a|per|each|every|/|//|for the|for a|over the|for the whole|for the entire|for the full|all the|all|in "
        "the) (year|yr), (per|for|in) one year, one year, the year, yearly, on (a yearly|an annual) basis, annually, "
        "all year long, (for|over) (twelve|12) months, year round, per calendar year, for the plan year, "
        "for whole [the] year, annual, per annum, year, yr, / y",
        Cue.PERIOD,
        value="year",
    ),
    phrases(
        "(a|per|each|every|/|//|once a|by) (month|mo|mth), monthly, on a monthly basis, month, mo, / m",
        Cue.PERIOD,
        value="month",
    ),
    phrases(
        "[a|per|each|every|/|//] (paycheck|pay check|pay period|payperiod|payday|pay day|paycheque), "
        "(each|every) time (i|we) (get|am|are) paid, (on|every|each) (payday|paydays|pay days), "
        "(per|each|every) (pay cycle|pay stub|paystub|payroll), (from|off) (each|every|my) (check|paycheck), "
        "[in|from] (each|every|per) salary, [each|every|per] salary (payment|check), "
        "on a (per paycheck|paycheck) basis, "
        "paychecks, (a|per|each|every|/|//) (check|pay|period|pp), "
        "out [of] (each|every|my|per) (check|paycheck|pay|pay period)",
        Cue.PERIOD,
        value="paycheck",
    ),
    phrases(
        "(twice|two times|2 times|2 x) (a|per|each|every) month, twice monthly, semi monthly, semimonthly",
        Cue.PERIOD,
        value="half_month",
    ),
    phrases("every (two|2|other) week[s], biweekly, bi weekly, fortnightly", Cue.PERIOD, value="two_weeks"),
    phrases("(a|per|each|every|/|//) (week|wk), weekly", Cue.PERIOD, value="week"),
    phrases("(a|per|each|every|/|//) quarter, quarterly", Cue.PERIOD, value="quarter"),
    phrases("[a|one] half, the other half", Cue.FRACTION, value="50"),
    phrases("quarter", Cue.FRACTION, value="25"),
    *FRACTIONS,
    phrases(
        "evenly, equally, equal, even split, split even, even shares, down the middle, half and half, thirds, "
        "1/3 each, same amount",
        Cue.EVENLY,
    ),
    phrases(
        "max, maximum, maximize, maxed, maxed out, max out, max (it|that|me|this) out, maxing [it] out, most, "
        "highest, as much as (possible|allowed|i can|we can), full amount, (full|whole) limit, the limit, the cap, "
        "(max|maximum|most|highest) [amount] [that] (i|we) (can|am allowed|are allowed) [to], "
        "as much as (i am|it is|is) allowed [to], "
        "(as much as|whatever|what) (they|you|it|the irs|the law|the plan) [will] (let|lets|allow|allows) [me|us], "
        "whatever the (max|maximum|limit) is, all the way (up|to the top), to the brim, all (i|we) can, "
        "legal (max|limit), as high as (possible|it goes|i can), to the hilt, to the gills, the ceiling, "
        "as much as (i|we) (legally|possibly) can, (largest|biggest) [possible] (amount|contribution), "
        "every (penny|dollar) (i can|allowed), as high as it will go, top it (off|out), fill it up, fully fund, "
        "[the] (whole|entire|full) amount (allowed|permitted|possible), as (i|we) can (get|have), "
        "as (high|much) as (it|you|they) will (let|allow) (me|us) [go|put]",
        Cue.MOST,
    ),
    phrases("more, another, extra, additional, higher", Cue.MORE),
    phrases("less, fewer", Cue.LESS),
    phrases("about, around, roughly, approximately, approx, ish", Cue.ROUGHLY),
)

_COMMA: Entry = ((",",), {Cue.COMMA: ""})  # the one phrase that the notation cannot spell
_JOINTS = (
    phrases("., ?, ;, //", Cue.STOP),
    iter([_COMMA]),
    phrases("and, plus, along with, as well as, together with, /, and also, adn, nad", Cue.AND),
    phrases("or, and / or", Cue.OR),
    phrases("but, however, though, tho, too bad, sadly, unfortunately", Cue.BUT),
    phrases("so, therefore, and so, so then, which is why, that is why", Cue.SO),
    phrases(
        "because, since, cause, cuz, coz, bc, cos, given that, seeing as, although, even (though|if), despite, while, "
        "due to, so that, now that, as (i|we)",
        Cue.BECAUSE,
    ),
    phrases(
        "to, for, in, into, on, onto, of, at, with, by, as, toward[s], under, :, up, down, w, per", Cue.PREPOSITION
    ),
)

ENGLISH = Lexicon().plus(
    *_PRONOUNS, *_VERBS, *_STANCES, *_MOODS, *_QUANTITIES, *_JOINTS, *SMALL_TALK, *REPAIRS, *RELATIVES
)
