# The words that every topic shares. This file is always loaded; docs/packs.md explains its keys.
format: 1
name: language
description: English numbers, qualifiers and grammar, and the words for and against a claim.

numbers:
  number: {1: one, 2: "two, (a |)couple( of)", 3: "three, a few, several", 4: four,
    5: "five, single digit", 6: six, 7: seven, 8: eight, 9: nine, 10: "ten, tens of, double digit",
    11: eleven, 12: "twelve, dozens of", 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen,
    17: seventeen, 18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: forty, 50: fifty,
    60: sixty, 70: seventy, 80: eighty, 90: ninety, 100: hundreds of, 1e3: thousands of,
    1e4: tens of thousands of, 1e5: hundreds of thousands of, 1e6: millions of,
    1e7: tens of millions of, 1e8: hundreds of millions of, 1e9: billions of,
    1e10: tens of billions of, 1e11: hundreds of billions of}
  scale: {12: dozen, 100: hundred, 1e3: "k, thousand", 1e6: "M, million(s), mio, mln", 1e9: "B, b, bn, billion(s)",
    1e12: trillion}
  fraction: {0.5: "half, halv(e|es|ed|ing)", 0.3333333333333333: third(s), 0.25: "quarter(s), fourth(s)",
    0.2: fifth(s), 0.16666666666666666: sixth(s), 0.125: eighth(s), 0.1: tenth(s), 0.05: twentieth,
    0.01: hundredth(s)}
  multiple:
    2: twice, twofold, doubl(e|es|ed|ing)
    3: thrice, threefold, tripl(e|es|ed|ing)
    4: fourfold, quadrupl(e|es|ed|ing)
    5: fivefold
    6: sixfold
    7: sevenfold
    8: eightfold
    9: ninefold
    10: tenfold, (an|one|1) order of magnitude, order of magnitude
    100: hundredfold, (two|2) orders of magnitude, orders of magnitude
    1000: thousandfold, (three|3) orders of magnitude
    10000: (four|4) orders of magnitude

qualifiers:
  about: >-
    ~, ∼, ≈, ～, about, around, approx, approx., approximately, roughly, near, nearly, almost, circa, ca.,
    close to, on the order of, in the order of, an estimated, est., as (low|little|few|fast|small) as
  over: >-
    >, >=, ≥, over, above, at least, more than, greater than, upward(s) of, in excess of, north of,
    no less than, not less than, no fewer than, a minimum of, well over, just over, exceed(s|ing|),
    top(s|ped|ping|)
  under: >-
    <, <=, ≤, under, below, sub, at most, less than, fewer than, no(t) more than, well under,
    just under, never more than, a maximum of
  up to: up to, upto, as (much|many|high) as
  within: ±, +/-, within, to within

statistics:
  median: median(s), p50, 50th percentile
  mean: mean, average(s|d|), averaging, avg, on average, geomean
  min: min, minimum, best case, best of, at best
  max: max, maximum, worst case, at worst
  p75: 75th percentile
  p90: 90th percentile
  p95: 95th percentile
  p99: 99th percentile
  p99.9: 99.9th percentile, p999

subjects:
  - words: resource usage, usage, savings, consumption, overhead(s), footprint, utili(s|z)ation, waste, impact, gap, ratio, rate
  - words: performance, perf, efficiency, productivity

changes:
  - way: lower
    words: >-
      lowest, a fraction of, down to, less, fewer, less than, fewer than, lower(s|ed|ing|), reduc(e|es|ed|ing|tion|tions),
      cut(s|ting|), sav(e|es|ed|ing|ings), drop(s|ped|ping|), decreas(e|es|ed|ing), shrink(s|ing|),
      shr(a|u)nk, trim(s|med|ming|), slash(es|ed|ing|), shav(e|es|ed|ing), shed(s), strip(s|ped|),
      fell, fall(s|en|), remov(e|es|ed|ing), eliminat(e|es|ed|ing), discard(s|ed|),
      shorten(s|ed|ing|), condens(e|es|ed|ing), shorter, off, down, narrow(s|ed), eas(es|ed), halv(e|es|ed|ing),
      declin(e|es|ed), minimi(s|z)(e|es|ed), spar(es|ed), avoid(s|ed), as (few|little|low)( as),
      prun(es|ed), los(es|t), free(s|d) up, frees, freed, skip(s|ped), filter(s|ed) out, ↓, ⬇, ▼
  - way: higher
    words: >-
      highest, more, more than, higher, greater, longer, increas(e|es|ed|ing), rais(e|es|ed|ing), rise(s|n|),
      rose, grow(s|n|th|), grew, jump(s|ed), climb(s|ed), doubl(es|ed|ing), tripl(es|ed|ing),
      quadrupl(es|ed|ing), as (many|much|high|long)( as), (go|goes|went) up, up, inflat(e|es|ed),
      wast(es|ed), ↑, ⬆, ▲, add(s|ed|ing), extra, additional, overhead(s)
  - way: better
    words: >-
      perform(s|ed) better, on (a |)par with, better, improv(e|es|ed|ing|ement|ements), boost(s|ed|ing|), gain(s|ed|),
      outperform(s|ed|ing|), beat(s|ing|), surpass(es|ed|ing|),
      more (efficient|efficiently|effective), as (good|efficient), uplift, enhanc(es|ed), win(s),
      advantage, superior
  - way: worse
    words: >-
      worse, wors(ens|ened), regress(es|ed|ion|ions), degrad(e|es|ed|ation), penalt(y|ies),
      less (efficient|efficiently|effective), underperform(s|ed), trail(s|ed), lag(s|ged) behind,
      behind

roles:
  keep: >-
    us(e|es|ed|ing), tak(e|es|ing), took, need(s|ed|ing), requir(e|es|ed), keep(s), kept,
    retain(s|ed|ing), leav(es|ing), send(s), sent, consum(e|es|ed|ing), spend(s), occup(y|ies),
    reach(es|ed), achiev(es|ed), deliver(s), offer(s), give(s), has, have, only, just, at, with,
    for, is, are, was, were, tak(e|es|ing) up, took up
  all: all, every
  gap: gap, difference, diff, delta, Δ, change, margin, lead, impact
  out_of: of, out of
  guide: >-
    quickstart, quick start, get(ting|) started, tutorial, setup, set up, install(ation|ing|),
    walkthrough, tour, step(s), lesson, exercise, workshop, agenda
  dataset: >-
    dataset(s), data set(s), corpus, corpora,
    (input|payload|message|record|value|key|object) size(s), workload(s), fixture(s),
    (pre|)training (token|tokens|corpus), during training
  definition: >-
    means, meaning, denotes, indicates, represents, corresponds to, stands for, is defined as,
    (is|are) considered, rang(e|es) from, (a|the) value of, scale (of|from), ranging from,
    defin(e|es), equals, formula
  condition: when, whenever, once, until, if, unless, only if, in case, as soon as
  column: >-
    before, after, baseline, delta, Δ, diff, difference, change, without, ours, vs, result, total,
    with, old, new, original, optimi(s|z)ed, raw, naive, duration
  on: on
  hedge: almost, nearly, should, might, may, could, would, hopefully, try to, aim(s) to, must
  survey: >-
    survey(s|ed|), respondent(s), liked, disliked, votes, voted, popularity, market share,
    browser(s|) share, analytics, dominance, volunteer(s), salar(y|ies), funded, funding,
    non profit, visitors, visits, population, participants, downloads, voter(s), ballot(s),
    election(s), quorum, most (downloaded|popular), cumulative, portion, occurrences, histogram, (as|more|less) often
  tariff: >-
    input, output, in, out, cached, cache (read|write), month(ly), annual(ly), yearly, amount,
    rate(s)
  times: x, ×, ✕, ⨉, times, fold, 倍, 배
  factor: factor of, factor, factors of
  magnitude: (an |one |1 |)order of magnitude, (two |2 |three |3 |four |4 |)orders of magnitude
  percent: >-
    %, ％, percent, per cent, pct
  points: pp, p.p., percentage point(s), percent points, % points, point(s), pts
  per: >-
    /, per, a, an, every
  range: >-
    -, –, —, --, ‑, ~, ～, to, …
  between: between
  or_more: >-
    +, or more, or higher, or greater, and up, (and|or) above
  or_less: or less, or fewer, or lower
  ambiguous: >-
    top(s|ped|ping|), no, etc, third(s), quarter(s), fourth(s), fifth(s), sixth(s), eighth(s), tenth(s), twentieth,
    hundredth(s), guarantee(s), promise(s), up, behind, zero, negligible
  vague: >-
    (a |)couple( of), a few, several, (tens|dozens|hundreds|thousands) of, sub, orders of magnitude
  article: a, an
  determiner: >-
    the, its, their, your, our, my, his, her, each, (total |)(number|amount) of, how (many|much)
  from: from, down from, up from, instead of
  to: to, down to, into
  arrow: >-
    →, ->, -->, =>, ⇒, ➜, ➔, ⟶, ➡, down to, becom(e|es), became, turn(s|ed) into
  than: than
  by: by
  of: of, off
  in: in
  be: is, are, was, were
  preposition: >-
    of, in, on, at, to, for, from, with, without, by, into, over, under, across, through, during,
    after, before, when, while, if, that, which, because, since, via, using, as, per, is, are, was,
    were, so
  and: and, or, &
  break: then, but, whereas, however, although, though, yet
  negation: >-
    not, never, no longer, neither, nor, cannot, (is|are|was|were|does|do|did|wo|ca|could|would)n't,
    no, fail(s|ed) to, zero, negligible
  abbreviation: e.g, i.e, eg, ie, etc, vs, approx, ca, cf, est, avg, incl, resp, fig, al, max, min
  promise: >-
    guarantee(s|d|), always, proven to, provably, is proven, certain to, sure to, never fails to,
    without fail, invariably, promis(e|es|ed)
  plain: >-
    third part(y|ies),
    double (click|clicks|clicking|check|checked|free|frees|quote|quotes|quoted|precision),
    half (open|closed|precision|duplex|width|way|baked), real time, at a time,
    (first|second|other|latter) half, (top|bottom|upper|lower|left|right) half,
    drop in (replacement|replacements|alternative|support|compatible|solution), drop down,
    trade off(s), (one|turn|turned|kick) off,
    (this|that|each|first|same|next|last|any|over|of the|all the) time(s) (you|we|it|around),
    at the same time, (each|first|next|any|point in|ahead of|just in) time, add on(s),
    fall(s|) back, (learn|read|see|one) more, for more,
    more (details|information|info|likely), as likely, as well as,
    (shut|scroll|break|track|write|top) down, less likely, more or less, first party, no doubt,
    not (only|just|merely),
    (test|validation|training|dev|eval|evaluation|data|feature|holdout|result|full|whole) set(s), set of,
    should I, when to use, SET, better off, auto save, double (extended|precision),
    quadruple precision, rather than, 50 / 50, 1 : 1, benchmark set, (lower|upper) bound(s),
    average sized, this means, which means, that means, both halves, two halves, trial and error, S,
    should expect, (as|than) expected, IPs, always on, best of all,
    (make|makes|made|set|sets|back|look|warm|clean|sign|pick|picks) up, making up,
    should (see|notice|observe),
    (nano|micro|milli)second (resolution|precision|granularity|timestamp|timestamps)
  merit: >-
    performance, perf, efficiency, productivity, perform(s|ed) better, on (a |)par with,
    outperform(s|ed|ing|), beat(s), more (efficient|efficiently|effective)
  incidental: add(s|ed|ing), extra, additional, overhead(s), wast(es|ed)
  weak: >-
    ratio, rate, gap, more, more than, less, less than, longer, shorter, off, down,
    as (many|much|long)( as), remov(e|es|ed|ing), strip(s|ped|), discard(s|ed|), avoid(s|ed),
    add(s|ed|ing), extra, additional, win(s), greater, grow(s|n|), fall(s), rais(e|es), spar(es|ed),
    prun(es|ed), doubl(e|es|ed|ing), tripl(e|es), usage, point(s), ↓, ↑, ⬇, ⬆, enhanc(es|ed),
    eas(es|ed), drop(s), los(es|t), up, skip(s|ped), filter(s|ed) out, frees, freed, behind,
    wast(es|ed), down to, highest, lowest
  equative: as (few|little|low|many|much|high|long|good|efficient)( as), on (a |)par with
  result: >-
    sav(e|es|ed|ing|ings), cut(s), shav(es|ed), trim(s|med), shed(s), gain(s|ed), remov(es|ed),
    tak(e|es|ing), took, use(s|d), achiev(e|es|ed|ing), reach(es|ed|ing|), deliver(s|ed|ing|), got,
    gets, consum(e|es|ed|ing), add(s|ed), spen(ds|t), yield(s|ed|ing), attain(s|ed|ing),
    sustain(s|ed|ing), clock(s|ed|ing) in at, com(es|ing) in at, hits, hitting, retain(s|ed|ing),
    maintain(s|ing), preserv(es|ing), incur(s|red|), occup(y|ies), averag(es|ed|ing), peak(s|ed) at,
    obtain(s|ed|ing), reach, tops out at, boast(s|ing), free(s|d) up, wast(e|es|ed|ing), eat(s|ing), inject(s|ed), dump(s|ed), see(s),
    saw, com(es|e) to, came to, account(s|ed|ing) for, spent, need(s|ed), end(s|ed) up at,
    total(s|ing|ling), a total of, tak(e|es|ing) up, took up
  work: >-
    run(s|ning|), ran, complet(e|es|ed|ing), finish(es|ed|ing|), process(es|ed|ing|),
    pars(e|es|ed|ing), handl(e|es|ed|ing), serv(e|es|ed|ing), load(s|ed|ing|), start(s|ed|),
    boot(s|ed|), build(s), built, compil(e|es|ed|ing), render(s|ed|ing|), respond(s), return(s|ed),
    execut(e|es|ed), index(es|ed|ing|), search(es|ed|), scan(s|ned|), train(s|ed|),
    generat(e|es|ed|ing), transcrib(e|es|ed), convert(s|ed|), (en|de)cod(e|es|ed|ing),
    (de|)compress(es|ed|), (de|)seriali(z|s)(e|es|ed), install(s|ed), launch(es|ed), lint(s),
    format(s), resolv(es|ed), sort(s|ed), ingest(s|ed|), insert(s), quer(y|ies), answer(s|ed),
    comput(e|es|ed), solv(e|es|ed), detect(s|ed), catch(es), caught, pass(es|ed), spin(s|) up,
    restor(es|ed), distill(s), deploy(s|ed), analy(z|s)(e|es|ed), download(s|ed), upload(s|ed),
    extract(s|ed), fine tun(e|es|ed), finetun(e|es|ed), embed(s), sync(s|ed), rebuild(s), reload(s),
    import(s|ed), export(s|ed), done, ready, catch, creat(e|es|ed), draw(s), stream(s),
    updat(es|ing), writ(es|ing), reads, find(s), fetch(es), open(s), fit(s)
  comparison: >-
    than, less than, fewer than, more than, vs, vs., versus, compared (to|with), relative to,
    instead of, against, baseline, as opposed to, down from, up from, in comparison, previously,
    competitor(s), state of the art, sota, before :, after :, before and after, with :, without :,
    was :, now :, old :, new :
  measured: >-
    benchmark(s|ed|ing|), bench, microbenchmark(s), measur(e|es|ed|ement|ements), results,
    evaluation(s), eval(s), experiment(s|al|ally|), observed, tested, (our|my) (tests|testing),
    in testing, in practice, in production, profil(ed|ing), comparison(s), show(s|ed) that,
    we (saw|see|found), I (saw|found), on my, real world, leaderboard, stats, statistics, numbers,
    findings, study, load test(s|ing|), empirical(ly), validated, verified, perfect, headline,
    (lower|higher|smaller|less|more|bigger|larger) is better
  boast: >-
    only, just, mere(ly), as (little|low|few) as, blazing(ly), lightning, ultra, instant(ly),
    negligible, extremely, whopping, impressive, massive(ly), significant(ly), dramatic(ally),
    typical(ly), consistently
  setting: >-
    default(s|ed|ing|), limit(s|ed|ing|), timeout(s), time out, timed out, times out, threshold(s),
    max, maximum, minimum, cap(s|ped|), quota(s), set to, set(s|ting|tings|),
    configur(e|es|ed|ing|able|ation), config, option(s), parameter, permitted, reserv(e|es|ed),
    align(ed|ment), round(ed) (up|down), padd(ed|ing), buffer size, capacity, rate limit(s|ed|ing|),
    budget(s), specif(y|ies|ied), warn(s), warning (at|when), alert(s), trigger(s|ed|),
    truncat(e|es|ed), restrict(ed|s|), requirement(s), prerequisite(s), throttl(e|es|ed|ing),
    sampl(e|ing) rate, weight(ed|ing), tolerance, confidence (interval|intervals|level), env,
    environment variable(s), flag(s), argument(s), offset, header, cache line(s), exceeds, exceeded,
    not exceed, don't exceed, doesn't exceed, (pre|)train(ed|ing) (on|for|with), split,
    safety (buffer|margin), headroom, starts at, kicks in, fires (at|when), fail(s) (the build|CI),
    decay(s), slot(s), CIs, percentile(s) of, chunks size, significance, allowed, in bold,
    grow(s|) at a rate of, growth factor, overlap,
    (captured|recorded|sampled|played|plays|rendered) at, buffer for, stops at,
    (learning|dropout|refresh|bit|growth) rate(s), temperature, dropout, momentum,
    doubl(e|es|ed|ing) in size, occupancy, load factor,
    (block|chunk|page|batch|window|segment|pool|cache|step|sample) size(s)
  schedule: >-
    wait(s|ed|ing|), sleep(s|ing|), delay(s|ed), interval(s), expir(e|es|ed|y|ation), ttl,
    retr(y|ies|ied), backoff, poll(s|ed|ing|), schedul(e|es|ed), ago, later, last(s), past, next,
    window(s), period(s), lifetime, retention, refresh(es|ed|), heartbeat, idle, inactivity,
    debounc(e|es|ed), deadline, cooldown, cached for, valid for, old, long, quickstart, quick start,
    get(ting|) started, tutorial, setup, set up, video, read time, demo, guide, walkthrough,
    from now
  supposition: >-
    if, unless, suppos(e|ing), assum(e|es|ing), imagine, say, let's, hypothetical(ly), would, might,
    for example, for instance, e.g., example(s), scenario, given, consider, whether, in theory,
    theoretical(ly), this means, which means, may be, can be set, probably, pretend,
    illustrat(e|es|ion), simulat(e|es|ing), therefore, basically, potential(ly), belief, even a
  example: >-
    in (this|that|the above) example, (output|snippet|example|listing|command) above,
    above (output|snippet|example|listing|command), following (example|expression|snippet),
    previous (command|output|example), equivalent to, suppose, imagine, pretend
  attribution: >-
    according to, (reported|found|published|claimed) by, et al, (a|one|another) study,
    studies, (authors|vendor|they) (report|reports|claim|claims), (user|users) (report|reported)
  target: >-
    target(s|ed|ing|), goal(s), aim(s|ing|), should, must, shall, ideal(ly), plan(s|ned|), roadmap,
    todo, want(s), (I|we) expect, (are|is) expected to, hope(fully), ensure, make sure, acceptable,
    SLA, SLO, objective(s), criteria, checklist, need(s|) to, requir(e|es|ed), best practice(s),
    rule of thumb, guideline(s), at minimum, strive, recommend(s), (is|are) recommended,
    recommended (:|size|value|values|setting|settings|range|minimum), recommendation,
    (will|you'll) need, you need, at a minimum, confirm,
    in order to (achieve|reach), should get, success metrics, expectations,
    expected, projected, rough estimate(s)
  instruction: >-
    set, keep, use, try, wait, add, make, allow, give, leave, choose, pick, change, adjust,
    allocate, start with, avoid, prefer, check, verify, monitor, enter, press, create, specify,
    increase, decrease, raise, lower, limit
  input: >-
    file(s), dataset(s), data, input, document(s), corpus, payload(s), message(s), audio, video,
    clip(s), image(s), stream, buffer(s), block(s), chunk(s), page(s), record(s), object(s),
    value(s), key(s), text, string(s), array, window, integer(s), sequence(s), packet(s), body,
    segment(s), sample(s), boundary, repo, database, table, log, json, csv, response(s), request(s),
    fixture(s), archive(s), upload(s), tweets, sentences
  hardware: >-
    intel, amd, nvidia, xeon, ryzen, epyc, vcpu(s), ghz, mhz, ssd, nvme, hdd, ddr(3|4|5), macbook,
    rtx, gtx, a100(s), h100(s), v100(s), a10(g), t4, l4, l40(s), ec2, machine(s), hardware, laptop,
    ubuntu, cpu(s), gpu(s), instance type(s), ecc, processor(s), threadripper, i(5|7|9),
    free (disk|disk space|space|memory|RAM), device(s), instances, VM(s), workstation(s), dram,
    connection, network, NIC, ethernet, uplink, interconnect, cores, apple, M1, M2, M3, M4, mac,
    graviton, (M1|M2|M3|M4) (Max|max)
  layout: >-
    width, height, zoom, opacity, margin, font, pixel(s), px, scale(d), viewport, screen, animation,
    transition, volume, brightness, alpha, color, colour, wide, tall, resiz(e|es|ed), playback,
    retina, green, yellow, red, orange
  price: >-
    pric(e|es|ed|ing), plan(s), tier(s), subscription(s), free, credit(s), discount(s), coupon,
    fee(s), billed, charge(s|d), sponsor(s|ship), donat(e|ion|ions), bount(y|ies), prize(s),
    per (1M|1k|million), / (1M|1k|million|mtok), premium, surcharge, free trial, promo, promo code,
    discount code, with (the |)code, discounted, per M, / M,
    (cached|base|input|output|list|standard|normal|regular|interest|tax|exchange) rate(s),
    (per|/) (GB|gb|seat),
    per user, prorated
  label: >-
    version(s), python, kernel, confidence, frequency, visibility, eligibility,
    date, year, id, no., rank, stars, downloads, param(s), parameters, thread(s), count,
    port, code, license, level, step(s), line(s), loc, dim(s|ension|ensions|), layer(s), epoch(s),
    batch, concurrency, seed, commit(s), files, priority, status, type, release, n, runs, samples,
    iterations, length, bits, workers, connections, clients, index, weight(s), deprecated,
    removed in, added in, since version
  denial: >-
    never claim(ed|s|), not claim(ing|), cannot (formally |yet |)claim, don't claim, no claim(s), not promise, no evidence,
    no guarantee, myth, stop claiming, unproven
  off_topic: >-
    users, visitors, people, respondents, developers, customers, employees, contributors, market,
    revenue, sales, survey, votes, population, participants, students, stars, downloads, likely,
    chance, probability, loc, open source, free, local, compatible, sure, safe, offline, private,
    rust, python, typescript, javascript, pure, companies, teams, fortune, projects, (site|web) traffic,
    percentage, proportion,
    lines of code, full, pull requests, members, devices, repositories, websites,
    (backward|backwards|forward|forwards) compatib(le|ility)
