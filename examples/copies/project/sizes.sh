#!/bin/sh
# Prints the size of each module.
for file in src/*.js; do
  printf '%-6s %6d B\n' "$(basename "$file" .js)" "$(wc -c <"$file")"
done
