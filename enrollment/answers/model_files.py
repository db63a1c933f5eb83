"""What the model's folder holds. Looking for it imports none of the libraries that run it."""

from pathlib import Path

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
FILES = (WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")
#: The vectors of the example questions that come with the product.
EXAMPLES = "examples.npz"


def has_model(folder: Path) -> bool:
    return all((folder / name).is_file() for name in FILES)


def cautions(folder: Path) -> dict[str, bool]:
    """What to say at start-up, each with whether it applies."""
    missing = f"The model that matches questions is not in {folder}, so few get an answer. Run fetch_answer_model."
    slow = "The model has not read the example questions, so the first question will be slow. Run fetch_answer_model."
    return {missing: not has_model(folder), slow: has_model(folder) and not (folder / EXAMPLES).exists()}
