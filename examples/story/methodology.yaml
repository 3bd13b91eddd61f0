version: 1
suites:
  - id: speed
    kind: benchmark
    freshness_inputs: [src, bench]
    command: python3 bench/measure.py
    format: json
    # The width is generous, so that the story also plays on a busy machine.
    publication: {min_repetitions: 6, max_interval_width_bp: 10000}
metrics:
  - {id: speedup, suite: speed, control: /plain, treatment: /ours, unit: ms}
