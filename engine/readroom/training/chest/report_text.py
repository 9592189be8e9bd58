"""Open-I's sentences, reduced to what a draft may say.

The model sees one study and outputs only the checklist. A sentence that gives a site, size, degree, earlier
study or other finding would teach the generator to invent one, so such words are cut or the sentence is dropped.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from readroom.chest.mentions import find_mentions, sentences
from readroom.chest.observations import State
from readroom.chest.vocabulary import words_of
from readroom.training.chest.corpus import Case

LONGEST_SENTENCE = 20

_SITE = (
    r"(?:(?:left|right)(?:[- ]sided)?|bilateral|bibasilar|basilar|basal|biapical|apical|perihilar|retrocardiac"
    r"|lingular|(?:upper|middle|lower|mid) ?(?:lobes?|lungs?)|lung bases?|bases?|lingula|apex)"
)
_DEGREE = (
    r"(?:mild(?:ly)?|moderate(?:ly)?|severe(?:ly)?|marked(?:ly)?|minimal(?:ly)?|slight(?:ly)?|small|large|tiny|trace)"
)
_CUTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:stable|unchanged|persistent|continued) (?!appearance|chest|exam)", ""),
        (r"\b(?:again|otherwise,?|specifically,?) ", ""),
        (r" bilaterally", ""),
        (r"\bremains\b", "is"),
        (r"\bremain\b", "are"),
        (rf" (?:in|at|within) (?:the |both )?{_SITE}(?: {_SITE}| lung)*(?=[.,])", ""),
        (rf"\b(?:{_DEGREE} to )?{_DEGREE} (?=\w)", ""),
        (rf"(?:^|(?<=there is )|(?<=there are )|(?<=with )|(?<=is a ))(?:{_SITE} )+(?!is|are|and)", ""),
        (r"\ba (?=[aeiou])", "an "),
    )
]
_UNSUPPORTED = re.compile(
    rf"\d|xxxx|[^a-z ,.-]|\b(?:{_SITE}|stable|unchanged|again|prior|previous\w*|interval|since|compar\w+|change|new"
    r"|persist\w+|improv\w+|increas\w+|decreas\w+|resol\w+|wors\w+|continued|redemonstr\w+|remov\w+|known|history"
    r"|recommend\w*|consider|correlat\w+|follow\w*|ct|scan|further|if|above|patient|views?|frontal|lateral|pa|ap"
    r"|images?|radiographs?|obtained|exam\w*|stud(?:y|ies)|films?|limited|techni\w+|tips?|this|these|which|they|it|than"
    r"|upper(?! abdomen)|lower|mid\w+(?<!midline)|anterior|posterior|medial|hilar (?:lymph|nod\w+)|cm|mm"
    r"|also|other|however|additional|remainder|top|cardio|preoperative|critical|primordial|t-spine|tuberculo\w+|metasta\w+)\b"
)
_OFF_THE_CHECKLIST = re.compile(r"hyper|hypo|\blow\b|emphysem|degenerat|tortu|calcif|granulom|scar|chronic|atheroscl")
# A statement of a finding may use these words beside its name, and no others.
_PLAIN_WORDS = frozenset(
    """. , a an the is are there of and or with without no be may seen noted present identified in size
    heart cardiac silhouette enlarged enlargement cardiomegaly borderline mediastinum mediastinal
    widening widened lung lungs pulmonary opacity opacities airspace air space disease infiltrate
    infiltrates nodule nodules mass edema vascular congestion consolidation pneumonia atelectasis
    pneumothorax pleural effusion effusions thickening fracture fractures possible possibly probable
    suspected compatible consistent represent representing clear""".split()
)


@dataclass(frozen=True)
class Report:
    findings: tuple[str, ...]
    impression: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(self.findings + self.impression)


@cache
def sentence_states(sentence: str) -> dict[str, State]:
    return {mention.observation: mention.state for mention in find_mentions(sentence)}


def clean_reports(cases: Sequence[Case], usable: set[str]) -> list[Report]:
    def section(text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(sentence for sentence in _clean_sentences(text) if sentence in usable))

    return [Report(section(case.findings), section(case.impression)) for case in cases]


def usable_sentences(cases: Sequence[Case]) -> set[str]:
    """Those written for at least two studies, which leaves out dictation errors."""
    counts = Counter(sentence for case in cases for sentence in set(_clean_sentences(case.report)))
    return {sentence for sentence, count in counts.items() if count >= 2}


def _clean_sentences(text: str) -> list[str]:
    cleaned = (_cut(sentence) for sentence in sentences(re.sub(r"(?:^| )\d\. ", " ", text.lower())))
    return [sentence for sentence in cleaned if _is_usable(sentence)]


def _cut(sentence: str) -> str:
    sentence = sentence.strip(" .") + "."
    for pattern, replacement in _CUTS:
        sentence = pattern.sub(replacement, sentence)
    return sentence


def _is_usable(sentence: str) -> bool:
    words = words_of(sentence)
    if _UNSUPPORTED.search(sentence) or "." in words[:-1] or not 2 <= len(words) <= LONGEST_SENTENCE:
        return False
    states = sentence_states(sentence)
    if any(state.is_positive for name, state in states.items() if name != "no_finding"):
        return "no_finding" not in states and _PLAIN_WORDS.issuperset(words)
    return len(words) > 2 and bool(states) and not _OFF_THE_CHECKLIST.search(sentence)
