# Read wherever a text has kana or kanji; docs/packs.md explains the keys.
# The numerals that Japanese shares with Chinese are in chinese.yaml, which is always read with it.
format: 1
name: japanese
description: Japanese.

numbers:
  scale: {1e12: 兆}
  fraction: {0.5: "半分, 半減"}
  multiple: {2: 倍増}

qualifiers:
  about: 約, およそ, おおよそ, ほぼ, 概ね, 程度, 前後, ほど, くらい, ぐらい, 近く, 近い, 弱, 強, 〜
  over: 少なくとも, 最低(でも), 超, 超え, を超え(る|ます|ました|た|て|), 余り
  under: 未満, 足らず, を(切|下回)(る|り|ります|りました|った), を超え(ない|ません)
  up to: 最(大|高)で

statistics:
  median: 中央値(で)
  mean: 平均(で|値|して)
  min: 最小値
  max: 最大値, 最悪

subjects:
  - measures: [time]
    words: レイテンシ(ー), 遅延, コールドスタート, 所要時間
  - measures: [throughput]
    words: スループット, 帯域(幅), フレームレート
  - measures: [time, throughput]
    words: パフォーマンス, スピード, 速さ
  - measures: [memory]
    words: メモリ(ー|効率|使用量|消費|), アロケーション, ヒープ
  - measures: [size]
    words: ディスク, ストレージ, (バンドル|バイナリ|ファイル|モデル)サイズ, 圧縮後
  - measures: [size, memory, tokens, context]
    words: サイズ, フットプリント, 圧縮(率|比)
  - measures: [tokens, context]
    words: トークン, コンテキスト
  - measures: [cost]
    words: コスト, 請求額
  - measures: [tool_calls]
    words: ツール(呼び出し|コール)
  - measures: [quality]
    words: (正解|正答|再現|適合|認識|誤り|エラー|ヒット|合格|稼働)率, カバレッジ, スコア, 正確(さ|性)
  - words: オーバーヘッド, 消費(量), 効率, リソース

changes:
  - way: better
    measures: [time, throughput]
    words: 高速(化), (速|早)(い|く), スピードアップ
  - way: worse
    measures: [time, throughput]
    words: 低速(化), 遅(い|く)
  - way: lower
    measures: [size, memory, tokens, context]
    words: 小さ(い|く|な), 軽(い|く), 軽量化, 小型化
  - way: higher
    measures: [size, memory, tokens, context]
    words: 大き(い|く|な)
  - way: lower
    measures: [memory]
    words: 省メモリ
  - way: lower
    measures: [cost]
    words: 安(い|く|価), 低コスト
  - way: lower
    words: 削減(率), 低減, 軽減, 短縮, 低下, 減, 減(り|る|ら), 少な(い|く), (低|短)(い|く), カット, 圧縮, 抑え, 半減
  - way: higher
    words: 増, 増(え|加), 上昇, (高|多|長)(い|く), 倍増
  - way: better
    words: 向上, 上回(る|り|っ), アップ, 効率(的|化)
  - way: worse
    words: 悪化, 下回(る|り|っ), 劣(る|り)

units:
  ns: ナノ秒
  us: マイクロ秒
  ms: ミリ秒
  s: 秒間
  min: 分, 分間
  h: 時間
  d: 日間
  B: バイト
  kB: キロバイト
  MB: メガバイト
  GB: ギガバイト
  tokens: トークン
  USD: ドル
  JPY: 円

roles:
  percent: パーセント
  points: (パーセント|)ポイント
  tenths: 割
  parts: 分の
  per: 毎, あたり, 当たり
  postposed: >-
    程度, 前後, ほど, くらい, ぐらい, 近く, 近い, 弱, 強, 超, 超え, を超え(る|ます|ました|た|て|ない|ません|), 余り, 未満, 足らず,
    より(も), (と|に)(比べ|比較)(て|して|), で, では,
    を(切|下回)(る|り|ります|りました|った)
  ambiguous: 分, 時間
  particle: を, も, が, は
  arrow: から
  to: に, へ, まで(に), にまで
  of: の
  in: で(は)
  be: です, でした, である
  and: と, かつ, および, しつつ, ながら
  negation: (では|じゃ|は|)(ない|ありません), (し|され|なり|でき)ません, (し|され|なら)ない
  comparison: より(も), (と|に)(比べ|比較)(て|して|), 従来(比)
  merit: パフォーマンス, スピード, 速さ, 効率, メモリ効率
  score: (正解|正答|再現|適合|認識|誤り|エラー|ヒット|合格|稼働)率, カバレッジ, スコア, 圧縮(率|比)
  weak: コンテキスト, リソース, ポイント, アップ, 圧縮
  result: 達成, 達し, 実現, 記録, 維持, かかり, 消費
  work: 完了, 終了, 起動, 処理, 応答, ビルド, 動作, 実行, 推論, 検索, 変換, 合成, インデックス
  boast: わずか, たった, 軽量, 超(軽量|小型), 極小, コンパクト, だけ, のみ
  measured: ベンチマーク, 計測, 測定, 実測, 評価, 実験
  column: 最適化(前|後), 変更(前|後), ベースライン
  artifact: バイナリ, ライブラリ, モデル, イメージ, パッケージ
  setting: デフォルト, 既定, 初期値, 制限, タイムアウト, しきい値, 閾値, 指定, 予算, バッファ, コンテキスト(ウィンドウ|長), トリガー
  schedule: 待(機|ち|つ|っ), ごと, 間隔, 期限, リトライ, ポーリング, クイックスタート, チュートリアル, セットアップ
  target: 推奨, 必要, 必須, 要件, 予定, ください, 目指, べき
  supposition: もし, 例えば, たとえば, 仮に, 場合
  input: データ(セット), ファイル, 音声, 動画, コーパス, サンプル, 入力
  hardware: マシン, サーバー, ハードウェア, コア
  price: 価格, 料金, 割引, プラン, 無料, 月額, スポンサー, クーポン, オフ
  label: バージョン, 日付, パラメータ(ー|数|), スレッド(数), ポート
  off_topic: オープンソース, 互換, ローカル, オフライン, ユーザー, 開発者, 確率
  plain: 割(り|合), (分|役)割, (部|自|十|成)分, 分(析|散|類|岐|離|野), 一(部|覧|緒|度|つ|貫|時|般|括), (バック|ロード)アップ, アップ(ロード|デート|グレード), ショートカット, ミリ秒精度, 必要(は|が)(ありません|ない), 不要

examples:
  flag:
    - grep より 9 倍高速です。
    - メモリ使用量を4割削減します。
    - 起動時間が1.2秒から300ミリ秒に短縮されました。
    - トークン消費を約30分の1に削減します。
    - 毎秒１２０万リクエストを処理します。
    - わずか 118 バイトです。
  pass:
    - タイムアウトのデフォルトは30秒です。
    - 16 GB 以上のメモリが必要です。
    - 5分ごとに同期します。
    - カバレッジ 80% 以上を目指します。
