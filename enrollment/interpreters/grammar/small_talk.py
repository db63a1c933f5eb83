"""Words that decide nothing, and words that steer the conversation itself."""

from .cues import Cue
from .lexicon import literal, phrases
from .tokens import REDACTED

SMALL_TALK = (
    phrases("hi, hello, hey, hiya, howdy, yo, hola, greetings, good (morning|afternoon|evening|day)", Cue.GREETING),
    phrases(
        "thanks, thank you, thank, thx, thanx, ty, tysm, thanks (a lot|so much|a bunch), thank you (so|very) much, "
        "cheers, [much] appreciated, [i] appreciate (it|that|the help|your help), many thanks, gracias, "
        "thanks for [all] (the|your) help",
        Cue.THANKS,
    ),
    phrases("the, a, an, one, ones, some, any, anything, there, here, whichever, whatever, teh, hte, da", Cue.FILLER),
    phrases(
        "well, oh, ah, um, umm, uh, uhh, hm, hmm, hmmm, eh, lol, lmao, haha, meh, wow, gosh, geez, man, dude, bro, "
        "sir, madam, dear, heck, hell, damn, tbh, imo, ngl, fr, alrighty, okie, dokie, aight, yay, woo, boom, pal, "
        "chief, mate, btw, fyi, obv, def, you know, thank (goodness|god), whew, phew, period, full stop, easy, "
        "simple, sorry (for|about) (that|the delay|the wait|the confusion)",
        Cue.FILLER,
    ),
    phrases(
        "then, like, really, very, pretty, quite, totally, honestly, basically, obviously, clearly, anyway, anyways, "
        "after all, instead, again, still, first, even, ever, anymore, at all, back, ahead, go ahead and, "
        "altogether, entirely, completely, fully, finally, ultimately, seriously, literally, simply put, frankly, "
        "preferably, truly, gladly, happily, officially, directly, exactly, precisely, specifically, overall, "
        "straight, flat, regardless, otherwise, lastly, quickly, quick, real quick, asap, for real, for good, "
        "for the win, ftw, no doubt, no question, hands down, in that case, if so, that said, all things considered, "
        "in the end, at the end of the day, long story short, bottom line, to be (honest|clear|safe), "
        "[to be] on the safe side, just in case, to (make up|cover|fill) the (rest|difference|gap), "
        "in the (long|short) (term|run), to start [with], for starters, as usual, "
        "[just] like (last year|before|always), after (thinking|talking) (it over|about it), "
        "on (reflection|balance), might as well, may as well, respectively",
        Cue.FILLER,
    ),
    phrases(
        "(i|we) (think|guess|suppose|believe|figure|reckon), i would say, guess, "
        "(two|three|2|3|a few|a couple of|a couple) (things|changes|tweaks|fixes), one (thing|change|tweak|fix), "
        "that is (it|all), (whichever|whatever|that) [one] (has|gives me|gives us|offers), "
        "on this (page|step|screen|list), in this (section|step|part), if you please, play it safe, "
        "something (small|modest|simple), no frills, attached, nothing (special|fancy|major), keep it simple, "
        "(if|when) (anything|something) happens [to me], (if|when) i (die|pass|pass away), make sure, be sure to",
        Cue.FILLER,
    ),
    phrases(
        "thing, things, stuff, option, options, kind, kinds, type, types, version, level, amount, total, worth, "
        "much, way, part, side, line, item, deal, route, sum, figure, number, portion, section, able, done, final, "
        "looks, look, nice, possible, allowed, available, offered, full, hit, reach, fill, plain, little, bit, "
        "happy, glad, ready, comfortable, lil, ol, all day, flying, think, nicely, oof",
        Cue.FILLER,
    ),
    phrases("[that] you (have|offer|got|allow)", Cue.YOU, Cue.FILLER),
    literal(REDACTED, Cue.REDACTED),
)

REPAIRS = (
    phrases(
        "go back [a step|one step|a page], back up, take me back, "
        "(previous|prior|last) (step|question|page|screen|section), step back, back (a|one) step, "
        "go (to|back to) the previous [one]",
        Cue.REPAIR,
        value="back",
    ),
    phrases(
        "undo, revert, take (that|it) back, "
        "(undo|reverse|revert) (my|the|that) [last] (change|answer|choice|one|thing), (change|put) (it|that) back",
        Cue.REPAIR,
        value="undo",
    ),
    phrases(
        "repeat, repeat (the|your|that) [last] question, (say|ask) (that|it|me) again, come again, pardon, "
        "one more time, what was (that|the question), what did you (say|ask), where were we, "
        "what (now|next|is next), huh",
        Cue.REPAIR,
        value="repeat",
    ),
    phrases(
        "what (have|did) (i|we) (chosen|choose|picked|pick|selected|select|elected|elect|got|done|signed up "
        "for|sign up for), what do (i|we) have, what (i|we) [have] (chosen|chose|picked|selected|elected|have), "
        "summary, summarize, recap, "
        "(show|see|review|list|what are) [me] [all] my (choices|selections|elections|answers|picks), "
        "where (am i|are we|do i stand), what am i signed up for",
        Cue.REPAIR,
        value="summary",
    ),
    phrases(
        "start [it] [all] (over|again|fresh|afresh), restart, reset, begin again, "
        "[start] from (scratch|the beginning|the top), (clear|erase|wipe|redo) (everything|it all)",
        Cue.REPAIR,
        value="restart",
    ),
    phrases(
        "stop, pause, quit, exit, bye, goodbye, take a break, (have|need|got) to (go|run), "
        "save (and exit|my progress|for later), "
        "(finish|continue|do|resume) [this|it|the rest] (later|tomorrow|another time), "
        "come back [to this|to it] later, come back [later|tomorrow], done for (now|today), (log|sign) (off|out), "
        "that is (it|all) for (now|today)",
        Cue.REPAIR,
        value="pause",
    ),
    phrases(
        "(a|real|live|actual|a real|a live|an actual) (person|human|agent), human, human being, representative, "
        "operator, (talk|speak|chat) (to|with) (someone|somebody|a person|a human|a real person|an agent|a rep|a "
        "representative)",
        Cue.REPAIR,
        value="person",
    ),
)
