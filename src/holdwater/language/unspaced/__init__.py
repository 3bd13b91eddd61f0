"""Reads Chinese and Japanese, which put no space between words, and order them in other ways.

`script` tells such text from other text, and `segmenter` cuts it into tokens. `word_order` finds
the parts of a quantity that English has elsewhere, and `context` says what the quantity means.
`latin_names` gives its frame. The words themselves are in
`rules/chinese.yaml` and `rules/japanese.yaml`.
"""
