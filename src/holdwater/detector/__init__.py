"""Decides whether an uncited quantity is a measured result.

`features/` holds what speaks for and against that. `classifier` adds it up, and says whether the
project surely claims the figure today. `scan` runs a whole file through `markup`, `language` and
the classifier. What a quantity means is settled before the detector sees it, so nothing here can
change how a citation is judged.
"""
