"""Reads the cases described in engines.ts and prints what Python's re extracts."""
import re
import sys

texts, *regexes = sys.stdin.read().splitlines()
texts = [bytes.fromhex(text).decode() for text in texts.split(" ")]
for line in regexes:
    source, flags, group = line.split(" ")
    regex = re.compile(bytes.fromhex(source).decode(), sum({"i": re.I, "m": re.M}[flag] for flag in flags))
    print(";".join(",".join("%d-%d" % match.span(int(group)) for match in regex.finditer(text)) for text in texts))
