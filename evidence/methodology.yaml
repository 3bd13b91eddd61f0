# holdwater's own figures. docs/performance.md says where the documents come from.
version: 1
primary_metric: cold

suites:
  - id: speed
    title: Whole processes, side by side with Vale
    kind: benchmark
    freshness_inputs: [/src, /rules, /benchmarks/speed.py, /benchmarks/fetch_documents.py, /benchmarks/vale]
    build: python benchmarks/fetch_documents.py speed
    command: >-
      python benchmarks/speed.py .cache/documents/speed/rust-lang__rfcs
      --only quick --rounds 2 --folder .cache/laid-out
    format: json
    repetitions: 9
    publication: {min_repetitions: 6}
  - id: large
    title: Whole processes on large inputs
    kind: benchmark
    freshness_inputs: [/src, /rules, /benchmarks/speed.py, /benchmarks/fetch_documents.py]
    build: python benchmarks/fetch_documents.py speed
    command: >-
      python benchmarks/speed.py .cache/documents/speed/rust-lang__rfcs
      --only large --rounds 1 --folder .cache/laid-out
    format: json
    repetitions: 6
    publication: {min_samples: 6, min_repetitions: 6}
  - id: whole
    title: Model-labelled samples of whole repositories that the rules were not tuned on
    kind: exact
    freshness_inputs: [/src, /rules, /benchmarks/detection.py, /benchmarks/fetch_documents.py, /benchmarks/whole]
    build: python benchmarks/fetch_documents.py whole
    command: >-
      python benchmarks/detection.py
      --whole benchmarks/whole/findings.tsv benchmarks/whole/lines.tsv .cache/documents/whole
    format: json
  - id: cited
    title: Model-labelled true and false copies of claims that the rules were not tuned on
    kind: exact
    freshness_inputs: [/src, /rules, /benchmarks/cited_claims/score_claims.py, /benchmarks/cited_claims/test.jsonl]
    command: python benchmarks/cited_claims/score_claims.py --json benchmarks/cited_claims/test.jsonl
    format: json

metrics:
  - {id: cold, title: "Uncached check, over Vale on the tree", suite: speed, series: /cold, unit: x, better: lower, measures: time}
  - {id: warm, title: "Unchanged check, over Vale on the README", suite: speed, aliases: [tree nothing changed], series: /warm, unit: x, better: lower, measures: time}
  - {id: usual-commit, title: "Usual commit, over Vale on the README", suite: speed, series: /usual_commit, unit: x, better: lower, measures: time}
  - {id: table, title: "The table, over Vale on the table", suite: speed, series: /table, unit: x, better: lower, measures: time}
  - {id: many-records, title: "Many records, over few", suite: speed, series: /tenfold_records, unit: x, better: lower, measures: time}
  - {id: memory, title: Peak memory on the tree, suite: speed, series: /memory, unit: B, measures: memory}
  - {id: memory-large, title: Peak memory on the large tree, suite: large, series: /memory_tenfold, unit: B, measures: memory}
  - {id: memory-table, title: Peak memory on the long table, suite: large, series: /memory_table, unit: B, measures: memory}
  - {id: memory-old-sets, title: "Peak memory with many old sets of records, over none", suite: speed, series: /memory_old_sets, unit: x, better: lower, measures: memory}
  - id: whole
    title: Detection on whole repositories
    suite: whole
    series: /*
    unit: ratio
    better: higher
    measures: quality
    labels:
      error_precision: errors that are claims, pooled
      error_precision_by_repository: errors that are claims, mean over repositories
      own_recall: the project's own claims that are errors
      precision: errors and warnings that are claims
      recall: claims that get an error or a warning
  - {id: false-errors, title: False texts that are errors, suite: cited, series: /false_errors, unit: ratio, better: higher, measures: quality}
  - {id: false-silent, title: False texts that pass in silence, suite: cited, series: /false_silent, unit: ratio, better: lower, measures: quality}
  - {id: true-no-error, title: True texts that get no error, suite: cited, series: /true_no_error, unit: ratio, better: higher, measures: quality}
  - {id: true-silent, title: True texts that get no warning either, suite: cited, series: /true_silent, unit: ratio, better: higher, measures: quality}
