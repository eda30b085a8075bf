"""The English that is the same in any game: slang, courtesies, and the words that join or hedge orders."""

from sapwood.behaviours.conscious.orders.patterns import Phrases


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SLANG = {
    "you": "u ya yu",
    "your": "ur yer",
    "yourself": "urself",
    "before": "b4",
    "are": "r",
    "and": "& + n nd",
    "the": "da teh",
    "some": "sum",
    "them": "em",
    "what": "wat wut wht",
    "please": "pls plz plox pleez pleas plss pleaze",
    "thanks": "thx thanx thnx ty tysm tyvm cheers",
    "because": "cause cuz coz bc",
    "give me": "gimme gimmie gimi",
    "let me": "lemme",
    "let us": "lets",
    "come here": "cmere comere",
    "come on": "cmon",
    "out of": "outta",
    "want to": "wanna",
    "got to": "gotta",
    "going to": "gonna",
    "stop": "stahp",
    "never mind": "nvm nevermind nm",
    "right now": "rn asap",
    "what are you doing": "wyd",
    "where are you": "wya",
    "what do you": "whatcha whaddya",
    "what is": "whats",
    "where is": "wheres",
    "how is": "hows",
    "that is": "thats",
    "there is": "theres",
    "it is": "its",
    "who is": "whos",
    "what have": "whatve",
    "what are": "whatre",
    "where did": "whered",
    "why did": "whyd",
    "how did": "howd",
    "we have": "weve",
    "i am": "im",
    "i have": "ive",
    "i would": "id",
    "you are": "youre",
    "you have": "youve",
    "do not": "dont",
    "can not": "cant cannot",
    "will not": "wont",
    "did not": "didnt",
    "should not": "shouldnt",
    "is not": "isnt",
}
SLANG = {short: full.split() for full, shorts in _SLANG.items() for short in shorts.split()}
"""By a word without its apostrophe, the words that it stands for."""

OPENING = Phrases(
    "please|ok|okay|hey|yo|oi|and|first|now|immediately|kindly|alright|um|uh|oh|hi|hello|so|also|actually",
    "right now",
    "from now on",
    "after that|this",
    "afterwards|finally",
    "when|once|after you are done|finished [with that]",
    "can|could|would|will you",
    "do you think you can|could",
    "is it possible [for you] to",
    "be able to",
    "[is there] any chance you can|could",
    "i wonder|wondered if you can|could",
    "i was wondering|hoping [if] you could|would",
    "it would be great|nice|good if you could",
    "i would appreciate it if you could|would",
    "be so kind as to",
    "do me a favor|favour",
    "why do not you",
    "how about you",
    "i|we [would] want|need|like you to",
    "you should|must|can|could|may",
    "you need|have|got to",
    "i think you should",
    "do not forget to",
    "remember to",
    "make sure to",
)
CLOSING = Phrases(
    "please|thanks|and|then|now|immediately|ok|okay",
    "right now|away",
    "for now",
    "at once",
    "thank you",
    "thanks a lot",
    "will|would|can|could you",
    "if you can|could|would|please",
    "if you do not mind",
    "can|could|will|would you do|manage|handle|arrange that|it [for me]",
    "can|could|will|would you sort that|it [out]",
    "can|could you help [me] [out]",
    "when you can",
    "when|once|after you are done|finished",
    "after that",
    "afterwards",
    "when you get|have a chance|sec|second|moment|minute",
)
URGENT = Phrases("now|immediately", "right now|away", "at once")

_ANYWHERE = (
    "just|quick|quickly|carefully|safely|slowly|quietly|promptly|maybe|anyway|instead|hurry|lol|haha",
    "yeah|yes|sorry|wait|well",
    "bro|bruh|dude|man|mate|buddy|bud|pal|friend|bot|sir|guys|everyone|everybody|bots",
    "real quick",
    "hurry up",
    "come on",
    "if possible|needed|necessary",
)
_PRAISE = "thanks|gj|gg|wp", "thank you", "you are the best", "good|nice|great job|work|one|bot", "well done"
LEADING_ASIDES = Phrases(*_ANYWHERE, *_PRAISE, "[had] better")
ASIDES = Phrases(
    *_ANYWHERE,
    "fast|too|again|already|next|nearby|around|here|closely|somewhere|today|first",
    "for me|us",
    "in melee",
    "as well",
    "at all",
    "a bit|little|lil",
    "a little bit",
    "for a bit|while|sec|second|moment",
    "as fast|soon|quickly as possible",
    "as fast|soon|quickly as you can",
    "as needed",
    "right|over|around|near|in|from here",
    "close by",
    "in|from the area",
    "behind you",
    "to safety",
    "to|at a safe distance|place|spot|location|area",
)
"""What adds nothing at the end of an order. Unlike a courtesy it may be a skill's word, so it is left out
only if the order cannot be read with it."""

NEGATIONS = _set("not never no nothing none nobody without except")
CONDITIONS = _set("if when whenever unless until till once after before while but or only every each")
COPULAS = _set("is are was were am be been looks seems sounds sucks")
HEDGES = NEGATIONS | CONDITIONS | COPULAS
DETERMINERS = _set("a an the this that these those my your our some any all")
PRONOUNS = _set("it them him her you yourself everyone everybody someone something anything everything")
PREPOSITIONS = _set("to for with from at by near of in into on onto over up down out off back along behind")
NO_NAMES = DETERMINERS | PRONOUNS | PREPOSITIONS | HEDGES
SUBJECTS = _set("i it we you there that this they")
QUESTION_WORDS = _set("what where how which who why do does did are is have has should")
HEARSAY = _set("said say says told tell asked kidding joking jk mean meant will would might later tomorrow")
"""A remark with one of these may change what the order beside it means."""

UNWANTED = Phrases("we do not need it|them|that|those [anymore]")
"""Of the remarks with a negation, these take back nothing that was ordered."""
REASONS = Phrases("so|because|since", "in order to", "while i|we", "before it|they")
MEANS = Phrases("using", "with your", "from nearby", "from the nearest|nearby")
"""These begin to say how a thing is to be done, which the agent works out for itself."""
AIMS = _set(
    "avoid be clear ensure escape gain help increase keep live maintain prepare prevent reach recover regain "
    "replenish restore see stay survive use"
)
"""Verbs that say what an order is for, as in "eat to stay alive". So does the verb of any order."""
TIMES = _set("second seconds sec secs minute minutes min mins hour hours day days")
BEFORE_A_GERUND = _set("mind start begin keep continue go try get about")
PAST = _set(
    "made gave got came went built found brought took dug ate slept fought held wore threw ran said bred fed "
    "shot met lit"
)

WORDINGS = {
    "go|try|come [ahead] [and|to] {order}": "{order}",
    "go off|out and {order}": "{order}",
    "let us {order}": "{order}",
    "time to {order}": "{order}",
    "it is time to {order}": "{order}",
    "we need|have|got to {order}": "{order}",
    "make sure you {order}": "{order}",
    "help me|us [to] {order}": "{order}",
    "do you mind {doing}": "mind {doing}",
    "how about {doing}": "about {doing}",
    "we should|could {order}": "? {order}",
    "want to {order}": "{order}",
}

YES = Phrases(
    "y|yes|yeah|yea|yep|yup|ok|okay|sure|right|correct|exactly|please", "do it", "go ahead|on", "that one"
)
NO = Phrases("no|nope|nah|neither|none|and", "never mind", "forget it", "do not")  # "n" is slang for "and"
AGAIN = Phrases(
    "do [it|that|the] [same] [thing] again",
    "again",
    "same again",
    "repeat [it|that]",
    "do it|that one|once more [time]",
    "once more",
    "one more time",
    "more",
)
THANKS = Phrases(*_PRAISE)
NOISES = Phrases(
    "lol|lmao|haha|hehe|xd|ok|okay|k|kk|cool|nice|wow|oops|hmm|brb|afk|great|perfect|awesome|good|yay",
    "yes|yeah|yep|no|nope|sorry|bye|cya|gn|np|idk|hi|hey|hello|yo|oh",
    "hi|hey|hello there",
    "good morning|afternoon|evening|night|luck",
    "goodnight|goodbye",
    "be|stay careful|safe",
    "see you [later|soon|tomorrow]",
)
