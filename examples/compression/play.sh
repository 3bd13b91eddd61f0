#!/bin/sh
# Backs a table of zlib, bz2 and lzma with real measurements, in a scratch repository.
# shellcheck source=examples/stage.sh
. "$(dirname "$0")/../stage.sh"

tell "Three declarations and three links cover nine cells. Nothing is measured yet."
passes "cat evidence/methodology.yaml README.md"
refused "holdwater check"

tell "refresh records both suites, and fills in the table."
passes "holdwater refresh"
passes "cat README.md"
passes "git add -A && git commit -qm 'Measure the codecs'"

tell "The compression level changes, which withdraws the table."
edit bench/measure.py 's/^LEVEL = 1/LEVEL = 6/'
refused "git commit -qam 'Compress harder'"

tell "refresh records again, and updates each cell that no longer agrees."
passes "holdwater refresh"
passes "cat README.md"
passes "git add -A && git commit -qm 'Compress harder, and measure it again'"

tell "Two rows get each other's label. Every number was measured, and the table is false."
edit README.md 's/^| zlib /| lzma /; t
s/^| lzma /| zlib /'
refused "git commit -qam 'Swap two labels'"
