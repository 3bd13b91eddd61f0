format: 1
name: quality
description: Accuracy, recall, coverage, pass rates and uptime.

subjects:
  - measures: [quality]
    words: >-
      accuracy, acc, accurate, recall, precision, f1, F1, f score, coverage, covered, uptime,
      availability, reliability, quality, (val|validation|train|training|test|eval) loss,
      task success, tests pass(ed|ing), correctness, correct(ly), is right, efficacy, consistency,
      correct answers, relevance, fidelity, score(s), scored, scoring,
      (pass|hit|recall|precision|R|P) @ (1|3|5|10|20|50|100|k),
      (pass|success|hit|win|error|failure|solve) rate(s),
      (detection|acceptance|resolution|completion|resolve|crash|miss|timeout) rate(s),
      false (positive|positives|negative|negatives|alarms), error(s), hallucination(s), bugs,
      crashes, failures, wer, cer, bleu, rouge, mrr, ndcg, mAP, auc, auroc, iou, miou, perplexity,
      ppl, sdr, snr, mos, pesq, spearman, pearson, kappa, chrf, comet, meteor, cider, dice, AP,
      psnr, ssim, fid, mae, rmse, mse, exact match, top (1|5), elo, conformance, compliance,
      compatibility, passing, success, loss, mmlu, gsm8k, humaneval, swe bench, hellaswag, mteb,
      specificity, DER, EER, imagenet, squad, glue, mt bench, gpqa, aime, mbpp, truthfulqa

changes:
  - way: better
    measures: [quality]
    words: more (accurate|accurately|precise|reliable|relevant|robust), as (accurate|reliable)
  - way: worse
    measures: [quality]
    words: less (accurate|accurately|precise|reliable|relevant)

units:
  dB: dB

roles:
  plain: >-
    (high|low|arbitrary|full|mixed|single) precision
  success: >-
    pass(es|ed|ing), solv(e|es|ed|ing), resolv(es|ed), detect(s|ed|ing|), catch(es|ing|), caught,
    identif(ies|ied), cover(s|ed|ing), find(s), found, classif(ies|ied), answer(s|ed),
    succeed(s|ed), fail(s|ed) on, miss(es|ed), recover(s|ed), block(s|ed), won, wins, correct(ly),
    right, recalls, retriev(es|ed), match(es|ed), verified, kept, retain(s|ed), preserv(es|ed),
    fixes, complete(s|d), is right
  score: >-
    accuracy, acc, accurate, recall, precision, f1, F1, f score, coverage, uptime, availability,
    relevance, (pass|hit|recall|precision|R|P) @ (1|3|5|10|20|50|100|k),
    (pass|success|hit|win|error|solve|detection|acceptance|resolve) rate(s),
    false (positive|positives|negative|negatives), wer, cer, bleu, rouge, mrr, ndcg, mAP, auc,
    auroc, iou, miou, perplexity, ppl, psnr, ssim, fid, mae, rmse, exact match, elo, mmlu, gsm8k,
    humaneval, swe bench, hellaswag, mteb, imagenet, squad, mt bench, gpqa, aime, mbpp, truthfulqa,
    sdr, snr, mos, pesq, spearman, pearson, kappa, chrf, comet, meteor, cider, dice, score(s),
    (val|validation|train|training|test|eval) loss, scored, (box|mask) AP, AP, specificity, DER, EER,
    rate
  result: score(s|d), scoring
  merit: quality, reliability
  equative: as (accurate|reliable)
  weak: >-
    error(s), correct(ly), compatibility, compliance, success, loss, passing, bugs, failures,
    covered, consistency

examples:
  flag:
    - It reaches 94.2% accuracy on the test set.
    - The suite has 100% test coverage.
    - It scores 0.91 on our evaluation.
    - It gives 40% fewer false positives.
    - Uptime was 99.98% last year.
  pass:
    - Pull requests must keep coverage above 90%.
    - Results with a score under 0.5 are dropped by default.
    - It is 100% open source.
