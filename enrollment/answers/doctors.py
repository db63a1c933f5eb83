"""The doctor or the facility that a question names."""

import re

from enrollment.answers.topics import known_words
from enrollment.answers.wording import plain, says
from policy.rules import providers
from policy.rules.catalog import Catalog

MOST_WORDS, LONGEST_NAME = 4, 120
#: Each try reads the whole directory.
MOST_TRIED = 4
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|[.,;?!]")


def find_name(text: str, catalog: Catalog) -> str:
    """A name counts after "Dr.", or if the directory has it, or if it is asked about as in or out of network."""
    words = [re.sub(r"['’]s$", "", each) for each in _WORD.findall(re.sub(r"(?i)\bdr\.", "Dr ", text))]
    known, asked = known_words(catalog), plain(text)

    def is_uncommon(word: str) -> bool:
        return word[0].isalpha() and plain(word).removesuffix("s") not in known and plain(word).split()[0] not in known

    # In A Message Typed Like This, capitals mark nothing.
    has_marks, tried = any(each.islower() for each in words), 0
    for at, word in enumerate(words):
        before = words[at - 1].lower() if at else ""
        is_marked = has_marks and word[0].isupper() and at > 0 and before[0].isalpha() and not word.isupper()
        has_title = before == "dr" or (before in ("doctor", "doc") and is_marked and is_uncommon(word))
        if word.lower() in providers.TITLES or not (is_uncommon(word) or (has_title and is_marked)):
            continue
        if not has_title and (tried := tried + 1) > MOST_TRIED:
            continue
        if listed := _listed(words, at, catalog, least=1 if has_title or says(asked, "network") else 2):
            return listed
        if has_title or (is_marked and says(asked, "in network", "out of network") and before in ("is", "about")):
            name = [word]
            for following in words[at + 1 : at + MOST_WORDS]:
                if not (following.istitle() if is_marked else is_uncommon(following)):
                    break
                name.append(following)
            return " ".join(["Dr."] * has_title + name)[:LONGEST_NAME]
    return ""


def _listed(words: list[str], at: int, catalog: Catalog, *, least: int) -> str:
    """The longest run of words from here that the directory has, unless a surname follows that it does not."""
    for length in range(min(MOST_WORDS, len(words) - at), least - 1, -1):
        run, following = words[at : at + length], words[at + length : at + length + 1]
        if all(each[0].isalpha() for each in run) and providers.find(catalog, " ".join(run)):
            is_cut_short = following and following[0].istitle() and any(each.islower() for each in words)
            return "" if is_cut_short else " ".join(run)[:LONGEST_NAME]
    return ""
