"""Features of a quantity in a Chinese or Japanese sentence, where a verb may be on either side."""

from holdwater.detector.registry import FeatureTable
from holdwater.language.quantity_context import QuantityContext
from holdwater.language.statements import Form, Qualifier
from holdwater.language.tags import Tag, is_per, measured_in, names_metric, tags_of

UNSPACED = FeatureTable[QuantityContext]("a quantity in a Chinese or Japanese sentence")


def may_be_figure(quantity: QuantityContext) -> bool:
    """A bare number must look like a score, and `half` must be said of something measurable."""
    mention, keywords = quantity.mention, quantity.keywords
    if mention.form is Form.BARE:
        return mention.first_number.decimals > 0 and quantity.clause.has_before(Tag.SCORE, 3)
    if mention.is_everyday_word:
        return bool(keywords.measures or keywords.subject)
    return True


@UNSPACED.feature("stated change", +3, "比 grep 快 9 倍。")
def change(quantity: QuantityContext) -> bool:
    """It is the size of a change, or one of a before and an after."""
    mention = quantity.mention
    return bool(
        quantity.keywords.change or mention.is_paired or (mention.sign and mention.is_ratio)
    )


@UNSPACED.feature("stated metric", +2.5, "延迟为 5 毫秒。")
def metric(quantity: QuantityContext) -> bool:
    """Its clause names something that it could measure."""
    keywords = quantity.keywords
    words = [*keywords.subject, keywords.change] if keywords.change else keywords.subject
    of_unit = measured_in(quantity.mention.unit)
    if of_unit and keywords.measures and of_unit.isdisjoint(keywords.measures):
        return False
    return names_metric(words) or bool(keywords.change and keywords.measures)


@UNSPACED.feature("stated result", +2, "2秒で完了します。")
def result(quantity: QuantityContext) -> bool:
    """Its clause has a verb such as `achieve`, or names the work done in that time."""
    mention, clause = quantity.mention, quantity.clause
    if clause.has(Tag.RESULT, before=3, after=4):
        return True
    return (mention.is_in("s") or mention.is_rate) and clause.has(Tag.WORK, before=5, after=5)


@UNSPACED.feature("praised", +3, "わずか 118 バイトです。")
def praised(quantity: QuantityContext) -> bool:
    """`only` or `tiny` presents an amount as an achievement."""
    return quantity.mention.form is Form.AMOUNT and quantity.window.has(Tag.BOAST, 3, 2)


@UNSPACED.feature("bounded", +1, "不到 2 秒。")
def bounded(quantity: QuantityContext) -> bool:
    """An upper bound or a range hints at values that vary."""
    return quantity.mention.qualifier is Qualifier.UNDER or quantity.mention.is_range


@UNSPACED.feature("compared", +1.5, "是原来的 3 倍。")
def compared(quantity: QuantityContext) -> bool:
    """The sentence sets it against something, or speaks of a benchmark."""
    return not quantity.sentence.tags.isdisjoint((Tag.COMPARISON, Tag.MEASURED))


@UNSPACED.feature("chosen", -7, "默认超时为 30 秒。", group="chosen")
def chosen(quantity: QuantityContext) -> bool:
    """Its clause, or the label before it, speaks of a setting, a requirement, a price or a case."""
    mention, clause = quantity.mention, quantity.clause
    tags = tags_of(clause.nearest(before=6, after=5))
    if tags & {Tag.TARGET, Tag.SUPPOSITION}:
        return True
    if mention.is_ratio and quantity.keywords.change and quantity.keywords.measures:
        return False  # 默认配置下快 3 倍
    if mention.is_in("s") and Tag.SCHEDULE in tags:
        return True
    is_divisor = mention.form is Form.AMOUNT and any(map(is_per, clause.before[:1]))
    return is_divisor or bool(tags & {Tag.SETTING, Tag.PRICE})


@UNSPACED.feature("chosen nearby", -2, "默认情况下，延迟为 5 毫秒。", group="chosen")
def chosen_nearby(quantity: QuantityContext) -> bool:
    """Such a word is in another clause."""
    tags = tags_of(quantity.window.nearest(before=8, after=6))
    return not tags.isdisjoint((Tag.SETTING, Tag.TARGET, Tag.PRICE, Tag.SUPPOSITION))


@UNSPACED.feature("of something else", -4, "写入了 5 GB 的数据。")
def of_something_else(quantity: QuantityContext) -> bool:
    """It gives the size of an input or a machine, or a share of something that is no measure."""
    mention, clause = quantity.mention, quantity.clause
    if quantity.keywords.change or mention.is_paired:
        return False
    if mention.is_ratio:
        return clause.has_after(Tag.OFF_TOPIC, 2) or clause.has_after(Tag.HARDWARE, 1)
    if mention.is_rate or mention.is_subsecond:
        return False
    return clause.has_after(Tag.INPUT, 2) or (mention.is_in("B") and clause.has(Tag.HARDWARE, 2, 2))
