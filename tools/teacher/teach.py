"""Fine-tunes a pretrained encoder on examples, then labels posts for the CRFs to learn from.

A line of EXAMPLES has `id`, `words`, and for a labelled text `layers` (a tag per word) and
`passes`. A line of the output has a post's id, its number of words, and a field per layer in
alphabetical order: spans as `first-end` in words, or one tag per word.
"""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

BATCH_PIECES = 480
FROZEN_LAYERS = 3
LEARNING_RATE = 7e-5
LOWERED_SHARE = 0.12  # of examples shown in lower case, as many people write
MAX_PIECES = 160
UNLABELLED = -100


@dataclass
class Example:
    id: str
    words: list[str]
    layers: dict[str, list[str]] = field(default_factory=dict)
    passes: float = 0
    set: str = ""
    pieces: list[int] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)  # each word's first piece


class Teacher(torch.nn.Module):
    """One encoder with a head per layer."""

    def __init__(self, name: str, tags: dict[str, list[str]]) -> None:
        super().__init__()
        self.tags = tags
        self.tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        # Random masks cost a CPU more than the arithmetic does, and the examples are seen few times.
        self.encoder = AutoModel.from_pretrained(
            name, add_pooling_layer=False, attention_probs_dropout_prob=0, hidden_dropout_prob=0.05
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.heads = torch.nn.ModuleDict({layer: torch.nn.Linear(width, len(t)) for layer, t in tags.items()})

    def batches(self, examples: list[Example]) -> Iterator[list[Example]]:
        """Cuts examples into word pieces and groups those of like length, leaving out very long ones."""
        encoded = self.tokenizer([example.words for example in examples], is_split_into_words=True)
        usable = []
        for n, example in enumerate(examples):
            first = {word: i for i, word in reversed(list(enumerate(encoded.word_ids(n))))}
            example.pieces = encoded["input_ids"][n]
            example.starts = [first.get(word, 0) for word in range(len(example.words))]
            if len(example.pieces) <= MAX_PIECES:
                usable.append(example)
        batch: list[Example] = []
        for example in sorted(usable, key=lambda example: len(example.pieces)):
            if len(example.pieces) * (len(batch) + 1) > BATCH_PIECES:
                yield batch
                batch = []
            batch.append(example)
        if batch:
            yield batch

    def forward(self, batch: list[Example]) -> dict[str, torch.Tensor]:
        """Returns each layer's scores, a row per word of the batch."""
        pad = self.tokenizer.pad_token_id
        longest = max(len(example.pieces) for example in batch)
        pieces = torch.tensor([example.pieces + [pad] * (longest - len(example.pieces)) for example in batch])
        rows = [n * longest + start for n, example in enumerate(batch) for start in example.starts]
        with torch.autocast("cpu", dtype=torch.bfloat16):
            states = self.encoder(input_ids=pieces, attention_mask=pieces != pad).last_hidden_state
            words = states.flatten(0, 1)[rows]
            return {layer: head(words).float() for layer, head in self.heads.items()}

    def loss(self, batch: list[Example]) -> torch.Tensor:
        total = torch.zeros(())
        for layer, scores in self(batch).items():
            wanted = [
                self.tags[layer].index(example.layers[layer][i]) if layer in example.layers else UNLABELLED
                for example in batch
                for i in range(len(example.words))
            ]
            total = total + torch.nn.functional.cross_entropy(scores, torch.tensor(wanted), reduction="sum")
        return total / BATCH_PIECES

    def label(self, examples: list[Example]) -> Iterator[tuple[Example, dict[str, list[str]]]]:
        for batch in self.batches(examples):
            with torch.inference_mode():
                best = {layer: iter(scores.argmax(1).tolist()) for layer, scores in self(batch).items()}
            for example in batch:
                yield example, {k: [self.tags[k][next(tags)] for _ in example.words] for k, tags in best.items()}


def learn(teacher: Teacher, examples: list[Example]) -> None:
    shown = []
    for example in examples:
        for _ in range(int(example.passes + random.random())):
            lowered = random.random() < LOWERED_SHARE and "pos" not in example.layers
            shown.append(replace(example, words=[w.lower() for w in example.words] if lowered else example.words))
    random.shuffle(shown)
    batches = [batch for n in range(0, len(shown), 2000) for batch in teacher.batches(shown[n : n + 2000])]
    random.shuffle(batches)
    groups = [
        {"params": [p for p in teacher.encoder.parameters() if p.requires_grad], "lr": LEARNING_RATE},
        {"params": list(teacher.heads.parameters()), "lr": 10 * LEARNING_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / (0.06 * steps), 1 - n / steps))
    teacher.train()
    for step, batch in enumerate(batches):
        loss = teacher.loss(batch)
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 50 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}", file=sys.stderr, flush=True)


def items(tags: list[str]) -> list[str]:
    """Returns the spans of BIO tags as `first-end`, and any other tags as they are."""
    if not set(tags) <= {"B", "I", "O"}:
        return tags
    spans: list[list[int]] = []
    for i, tag in enumerate(tags):
        if tag == "I" and spans and spans[-1][1] == i:
            spans[-1][1] += 1
        elif tag != "O":
            spans.append([i, i + 1])
    return [f"{first}-{end}" for first, end in spans]


def report(teacher: Teacher, examples: list[Example]) -> None:
    """Prints span F1, or accuracy for parts of speech, on the development examples."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for example, found in teacher.label(examples):
        for layer, tags in example.layers.items():
            wanted, given = (set(enumerate(t)) if layer == "pos" else set(items(t)) for t in (tags, found[layer]))
            right[f"{example.set} / {layer}"] += 2 * len(wanted & given)
            total[f"{example.set} / {layer}"] += len(wanted) + len(given)
    for name, count in total.items():
        print(f"{name}: {right[name] / count:.3f}", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--encoder", default="FacebookAI/roberta-base", help="a model on Hugging Face, or a folder")
    parser.add_argument("--weights", type=Path, help="keeps the tuned weights, so that a second run only labels")
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)

    with args.examples.open(encoding="utf-8") as lines:
        examples = [Example(**row) for row in map(json.loads, lines) if row["words"]]
    labelled = [example for example in examples if example.layers]
    layers = sorted({layer for example in labelled for layer in example.layers})
    teacher = Teacher(args.encoder, {k: sorted({t for x in labelled for t in x.layers.get(k, [])}) for k in layers})
    if args.weights and args.weights.exists():
        teacher.load_state_dict(torch.load(args.weights))
    else:
        learn(teacher, labelled)
        if args.weights:
            torch.save(teacher.state_dict(), args.weights)

    teacher.eval().to(torch.bfloat16)
    report(teacher, [example for example in labelled if not example.passes])
    posts = [example for example in examples if not example.layers]
    for n in range(0, len(posts), 4000):
        for post, found in teacher.label(posts[n : n + 4000]):
            print(post.id, len(post.words), *(" ".join(items(found[layer])) for layer in layers), sep="\t")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
