"""Files to blocks of visible text that know their locations, whatever the markup.

`markups.py` picks a file's reader. A reader builds a tree of `nodes`, and gives each leaf an
inline reader for its text. `outline.py` then turns the tree into `blocks`.
"""
