"""Trains the CRF baseline and tags files of texts in order. Prints the CPU seconds of each step, as JSON.

usage: crf.py BASELINE_FOLDER TRAIN.jsonl TEXTS.jsonl...
"""
import json
import sys
import tempfile
import time

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import crf_baseline as crf


def seconds_to_tag(tagger, path: str) -> float:
    texts = [record["text"] for record in crf.read(path)]
    began = time.process_time()
    for text in texts:
        tokens, rows = crf.features(text)
        crf.to_spans(tokens, tagger.tag(rows))
    return time.process_time() - began


with tempfile.NamedTemporaryFile() as model:
    examples = crf.read(sys.argv[2])
    began = time.process_time()
    tagger = crf.train(examples, model.name)
    training = time.process_time() - began
    print(json.dumps({"training": training, "tagging": [seconds_to_tag(tagger, path) for path in sys.argv[3:]]}))
