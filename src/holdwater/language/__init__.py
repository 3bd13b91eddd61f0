"""Turns a block of visible text into sentences and rows, and says what each one claims.

The steps, in order:

0. `source_prefilter` and `prefilter` pick the blocks and sentences that may hold a figure.
1. `tokenizer` cuts text into tokens, and looks each up in the `lexicon` that the rule packs make.
2. `quantity_parser` finds the quantities among the tokens: `about 3x`, `30–50%`.
3. `keywords` and `meanings` say what each quantity is of, and in which direction it moves.
4. `anchors` ties citations to quantities, and `changes` finds the claims that have no figure.

`block_parser` runs them, and `statements` has the shapes of the result. Nothing here decides
whether an uncited quantity is a measured result: that is the job of `holdwater.detector`.
"""
