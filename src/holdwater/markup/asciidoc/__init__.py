"""AsciiDoc, for which Python has no parser that keeps positions."""
