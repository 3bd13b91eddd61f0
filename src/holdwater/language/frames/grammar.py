"""The closed classes of English words by which a sentence's structure is read."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PUNCTUATION = word_set(", ; : — – - -- --- | · • / → -> => ⇒ ， ； ： 、")
OPENING_BRACKETS = word_set("( [ （")
CLOSING_BRACKETS = word_set(") ] ）")
LIST_JOINTS = word_set("and or & / ,")
RELATIVES = word_set("that which who where")
CONJUNCTIONS = RELATIVES | word_set(
    "and or & but while whilst whereas because so yet though although since"
)

CONCESSIONS = word_set("despite although though while whilst whereas")

PREPOSITIONS = word_set("""
    on for with without in at by to from into onto over under across through during after before
    when whenever if using via within inside between among about around upon behind
""")
AGAINST = word_set("than vs versus against unlike")
AGAINST_PAIRS = frozenset(
    tuple(pair.split())
    for pair in (
        "compared to", "compared with", "compared against", "comparing to", "comparing with",
        "comparison to", "comparison with", "relative to", "next to", "instead of", "opposed to",
        "respect to", "ahead of", "par with",
    )
)  # fmt: skip
CONTESTS = word_set("""
    beat beats beating outperform outperforms outperformed outperforming outpace outpaces outpaced
    outrun outruns surpass surpasses surpassed surpassing trail trails trailed lags lagged
    underperforms undercuts
""")
"""Verbs whose object is the other side: `it beats grep`."""

AUXILIARIES = word_set("""
    is are was were be been being has have had can could will would may might should must do does
    did isn't aren't doesn't don't won't can't cannot gets get got becomes became
""")
RESULT_VERBS = word_set("take takes took reach reaches reached achieves achieved needs weighs")
DETERMINERS = word_set("a an the this these those its their your his her our my")
PRONOUNS = word_set("it they this that these those which you one there")
OURSELVES = word_set("we our ours us i my")
EMPHASES = word_set("even only especially particularly also just")
WHATEVER = word_set("whatever whichever")
EVERY = WHATEVER | word_set("all every any both everything")
EVERY_PAIRS = (("each", "of"), ("no", "matter"), ("the", "board"))
NOT_EVERY_PAIRS = (
    ("of", "all"), ("nearly", "all"), ("almost", "all"), ("all", "its"), ("all", "you"),
    ("everything", "you"), ("all", "cores"), ("all", "threads"),
)  # fmt: skip
"""`half of all calls` leaves some out, and `on all cores` is one case."""
GUARANTEES = word_set("guarantee guarantees guaranteed")
NONE = word_set("no none nothing")
ALWAYS = word_set("always never invariably regardless everywhere universally")
SOME = word_set("some certain many several")
USUALLY = word_set("usually typically typical generally average")
SOMETIMES = word_set("sometimes occasionally")
ADVERBS = word_set("""
    not no now also only just even still already very much more most less least such same well
    then here again today often usually up down out off of as per each either
    other else than times roughly almost nearly approx how what too respectively
""")

FUNCTION_WORDS = frozenset().union(
    CONJUNCTIONS, PREPOSITIONS, AGAINST, AUXILIARIES, DETERMINERS, PRONOUNS, OURSELVES, EVERY,
    ALWAYS, SOME, SOMETIMES, ADVERBS, *AGAINST_PAIRS,
) - {"before", "after"}  # fmt: skip
"""The words that name nothing. `Before` and `After` do, over a column."""

STAND_INS = word_set("""
    replacement alternative clone port fork successor rewrite reimplementation compatible like
    wrapper plugin binding bindings
""")
"""After a name, these make it something else: `a grep replacement` is not grep."""
LIKENESS = ("-like", "-style", "-compatible", "-inspired")
"""So do these endings: `a grep-like tool`."""
REMOVALS = word_set("""
    replace replaces replacing disable disables disabling remove removing ditch ditching
""")
"""Verbs whose object is left out: `disabling the cache`."""
SWITCHES = ("turn", "switch")
SWITCHED_OFF = word_set("off disabled")
PRODUCTS = word_set("implementation version one code parser library equivalent")
"""These say whose they are in the next phrase: `the one in libc`."""
