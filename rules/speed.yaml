format: 1
name: speed
description: Time, latency and throughput.

subjects:
  - measures: [time]
    words: >-
      time(s), of the time, timing(s), (tail |)latenc(y|ies), duration, runtime(s), run time,
      wall (clock|time), elapsed, cold start(s), warm start(s), startup, start up,
      time to first (token|byte), TTFB, TTFT, TPOT, ITL, RTT, round trip(s), pause(s), lag,
      response(s) time(s), time cost, jitter, CPU (time|usage|cycles|load|overhead|utilization),
      cycles, (CPU |)instructions, LCP, FCP, TTI, inference time, RTF, (cold|warm) boot, boot time,
      (of the |)time (is |was |)spent, of (the |)CPU
  - measures: [throughput]
    words: throughput, bandwidth, goodput, frame rate, framerate, RTFx, realtime, real time factor
  - measures: [time, throughput]
    words: speed(s), performance, perf

changes:
  - way: better
    measures: [time, throughput]
    words: >-
      faster, fastest, quicker, speedier, snappier, speedup(s), speed(s|ing|) up, speed ups, sped up,
      speed(s) (it|them|things) up, as (fast|quick|quickly)( as), accelerat(e|es|ed|ing|ion),
      more (quickly|performant|responsive), sooner, match(es) the (speed|performance) of, outrun(s),
      outpac(e|es|ed), multipl(ies|ied) the (speed|throughput)
  - way: worse
    measures: [time, throughput]
    words: slower, slowdown(s), slow(s|ed|ing|) down, slow(s|ed), slow (the|it|them|your), (performance|perf|speed) (hit|penalty), as slow, (as long|longer) to, more slowly, less (performant|fast|quick)

units:
  ps: picosecond(s)
  ns: ns, nsec(s), nanosecond(s), nanos, nano second(s)
  us: us, µs, μs, usec(s), µsec, microsecond(s), micros, micro second(s)
  ms: ms, msec(s), millisecond(s), millis, milli seconds
  s: s, sec(s), second(s)
  min: m, min(s), minute(s)
  h: h, hr(s), hour(s)
  d: day(s)
  ops/s: >-
    rps, qps, tps, fps, iops, eps, pps, ips, wps, OPS, flop(s)
  1e3 ops/s: kops, kqps, krps
  1e6 ops/s: mops, mpps, mqps, mflop(s)
  1e9 ops/s: gflop(s), gops
  1e12 ops/s: tflop(s), teraflop(s)
  kB/s: kBps, KBps
  MB/s: MBps
  GB/s: GBps
  kbit/s: kbps, kbit / s, Kb / s
  Mbit/s: mbps, Mb / s
  Gbit/s: gbps, Gb / s
  cycles: cycles, cpb

statistics:
  p99: tail latenc(y|ies)

roles:
  score: speedup(s)
  of: of the time
  merit: speed(s), performance, perf
  ratio: speedup(s), speed up, slowdown(s), faster, slower, relative
  equative: as (fast|quick|quickly|slow)( as), match(es) the (speed|performance) of
  boast: fast(est), quick(ly), rapid(ly), slow
  ambiguous: m, us
  weak: times, round trip(s), cycles, of the time, duration, instructions

examples:
  flag:
    - It is 3x faster than grep.
    - Parses JSON at 2.5 GB/s.
    - Cold starts dropped from 1.2 s to 300 ms.
    - The p99 latency is under 5 ms.
    - It is twice as fast as the old parser.
    - It indexes the kernel in about 4 seconds.
  pass:
    - The timeout defaults to 30 seconds.
    - Wait 5 seconds, then try again.
    - It retries 3 times.
    - Each client is limited to 100 requests per second.
    - Our goal is a latency under 100 ms.
