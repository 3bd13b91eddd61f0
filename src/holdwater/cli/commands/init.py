"""`holdwater init`: write a methodology to fill in, and add the hook and the CI jobs."""

from argparse import Namespace

from holdwater.setup.scaffold import init
from holdwater.views import setup_text


def run(args: Namespace) -> int:
    print(setup_text.render(init(ci=args.ci), args.ci))
    return 0
