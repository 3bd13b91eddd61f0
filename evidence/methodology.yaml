# holdwater's own figures. docs/performance.md says where the documents come from.
version: 1
primary_metric: cold

suites:
  - id: speed
    title: Whole processes, side by side with Vale
    kind: benchmark
    freshness_inputs: [/src, /rules, /benchmarks/speed.py, /benchmarks/vale]
    command: python benchmarks/speed.py "$RFCS" --only quick --rounds 2 --folder "$LAID_OUT"
    format: json
    repetitions: 9
    publication: {min_repetitions: 6}
  - id: large
    title: Whole processes on large inputs
    kind: benchmark
    freshness_inputs: [/src, /rules, /benchmarks/speed.py]
    command: python benchmarks/speed.py "$RFCS" --only large --rounds 1 --folder "$LAID_OUT"
    format: json
    repetitions: 6
    publication: {min_samples: 6, min_repetitions: 6}
  - id: tuned
    title: Model-labelled documents that the rules were tuned on
    kind: exact
    freshness_inputs: [/src, /rules, /benchmarks/detection.py]
    command: python benchmarks/detection.py "$TUNED/labels.tsv" "$TUNED/docs"
    format: json
  - id: whole
    title: Model-labelled samples of whole repositories that the rules were not tuned on
    kind: exact
    freshness_inputs: [/src, /rules, /benchmarks/detection.py, /benchmarks/whole]
    command: >-
      python benchmarks/detection.py
      --whole benchmarks/whole/findings.tsv benchmarks/whole/lines.tsv "$REPOSITORIES"
    format: json

metrics:
  - {id: cold, title: "Uncached check, over Vale on the tree", suite: speed, series: /cold, unit: x, better: lower, measures: time}
  - {id: warm, title: "Unchanged check, over Vale on the README", suite: speed, aliases: [tree nothing changed], series: /warm, unit: x, better: lower, measures: time}
  - {id: usual-commit, title: "Usual commit, over Vale on the README", suite: speed, series: /usual_commit, unit: x, better: lower, measures: time}
  - {id: table, title: "The table, over Vale on the table", suite: speed, series: /table, unit: x, better: lower, measures: time}
  - {id: many-documents, title: "The large tree, over the tree", suite: large, aliases: [holdwater], series: /tenfold_documents, unit: x, better: lower, measures: time}
  - {id: many-records, title: "Many records, over few", suite: speed, series: /tenfold_records, unit: x, better: lower, measures: time}
  - {id: memory, title: Peak memory on the tree, suite: speed, series: /memory, unit: B, measures: memory}
  - {id: memory-large, title: Peak memory on the large tree, suite: large, series: /memory_tenfold, unit: B, measures: memory}
  - {id: memory-table, title: Peak memory on the long table, suite: large, series: /memory_table, unit: B, measures: memory}
  - {id: memory-old-sets, title: "Peak memory with many old sets of records, over none", suite: speed, series: /memory_old_sets, unit: x, better: lower, measures: memory}
  - id: tuned
    title: Detection on tuned documents
    suite: tuned
    series: /*
    unit: ratio
    better: higher
    measures: quality
    labels: {prose: "recall, prose", table: "recall, tables", economics: "recall, economics"}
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
