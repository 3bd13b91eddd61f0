"""Find the lines that hold a word, in any letter case."""


def search(word, text):
    return [line for line in text.split("\n") if word.lower() in line.lower()]
