version: 1
suites:
  - id: sizes
    kind: exact
    freshness_inputs: [src, sizes.sh]
    command: sh sizes.sh
    format: text
    pattern: '^(?P<name>\w+) +(?P<value>\d+) (?P<unit>B)$'
metrics:
  - {id: size, suite: sizes, series: '*'}
copies:
  - {metric: size.tour, file: package.json, text: "only {} bytes"}
