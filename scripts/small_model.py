"""Serves a small real model from Ollama on loopback: `python -m scripts.small_model [NAME] [--port PORT]`.

The model (Hugging Face, Apache 2.0) is fetched and converted once, into the cache folder. It needs `ollama`,
on the PATH or named by OLLAMA. The server is its own, and touches no other Ollama or its models.
"""

import argparse
import json
import os
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import gguf
import numpy as np
from filelock import FileLock
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

from sapwood.errors import SapwoodError
from sapwood.llm import Model


class Source(NamedTuple):
    repository: str
    pre_tokenizer: str
    opening: str  # of a turn in the chat template, with {} for its role
    closing: str
    parameters: str = ""


SOURCES = {
    "smollm2-360m": Source(
        "HuggingFaceTB/SmolLM2-360M-Instruct",
        "smollm",
        "<|im_start|>{}\n",
        "<|im_end|>",
        "PARAMETER repeat_penalty 1",  # It can only copy examples, which Ollama's 1.1 discourages.
    ),
    "granite-3.3-2b": Source(
        "ibm-granite/granite-3.3-2b-instruct",
        "refact",
        "<|start_of_role|>{}<|end_of_role|>",
        "<|end_of_text|>",
    ),
}
SMALLEST = "smollm2-360m"
FILES = ["config.json", "model*.safetensors", "tokenizer.json", "tokenizer_config.json"]
STARTUP_SECONDS = 120


def ollama() -> str | None:
    return shutil.which(os.environ.get("OLLAMA", "ollama"))


@contextmanager
def small_model(name: str = SMALLEST, port: int = 0, threads: int = 1) -> Iterator[Model]:
    """Run the server. The model is held to short answers, as it tends to ramble."""
    program = ollama()
    if program is None:
        raise SapwoodError("ollama was not found: install it, or name it in OLLAMA.")
    with socket.create_server(("127.0.0.1", port)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    home = user_cache_path("sapwood", ensure_exists=True) / name
    home.mkdir(exist_ok=True)
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "OLLAMA_HOST": address}
    environment |= {"OLLAMA_NO_CLOUD": "1", "OLLAMA_KEEP_ALIVE": "1h", "OLLAMA_NOPRUNE": "1"}
    quiet: dict[str, Any] = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

    def succeeds(*words: str | Path) -> bool:
        return subprocess.run([program, *words], **quiet).returncode == 0

    with subprocess.Popen([program, "serve"], **quiet) as server, tempfile.TemporaryDirectory() as folder:
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while not succeeds("list"):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise SapwoodError("Ollama did not start: run `ollama serve` by hand to see why.")
                time.sleep(0.2)
            with FileLock(home / "lock"):
                base = name if succeeds("show", name) else _fetch(SOURCES[name], Path(folder))
                recipe = Path(folder, "Modelfile")
                recipe.write_text(_recipe(base, SOURCES[name], threads))
                if not succeeds("create", name, "--file", recipe):
                    raise SapwoodError(f"Ollama could not import {name}: delete {home} and try again.")
            with patch.dict(os.environ, OLLAMA_HOST=address):
                yield Model(f"ollama/{name}", temperature=0, max_tokens=250, deadline=240, ledger=None)
        finally:
            server.terminate()  # Killed, it would leave its runner behind.


def _fetch(source: Source, folder: Path) -> Path:
    target = folder / "model.gguf"
    convert(Path(snapshot_download(source.repository, allow_patterns=FILES)), target, source.pre_tokenizer)
    return target


def _recipe(base: str | Path, source: Source, threads: int) -> str:
    """An Ollama Modelfile."""
    turn = source.opening.format("{{ .Role }}") + "{{ .Content }}" + source.closing
    template = "{{ range .Messages }}" + turn + "\n{{ end }}" + source.opening.format("assistant")
    return f'FROM {base}\nTEMPLATE """{template}"""\nPARAMETER num_thread {threads}\n{source.parameters}\n'


def convert(source: Path, target: Path, pre_tokenizer: str) -> None:
    """Write a Llama-style model in bfloat16 safetensors as 8-bit GGUF. numpy is enough for that."""
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, config["model_type"])
    _describe(writer, config)
    _add_vocabulary(writer, source, pre_tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in chain.from_iterable(map(_tensors, sorted(source.glob("*.safetensors")))):
        layer = name.split(".")[-2]
        values = _interleave_halves(tensor, heads[layer]) if layer in heads else tensor
        kind = gguf.GGMLQuantizationType["Q8_0" if values.ndim == 2 else "F32"]
        renamed = names.get_name(name.removesuffix(".weight"))
        writer.add_tensor(f"{renamed}.weight", gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    setters: dict[str, Any] = {
        "hidden_size": writer.add_embedding_length,
        "intermediate_size": writer.add_feed_forward_length,
        "max_position_embeddings": writer.add_context_length,
        "num_attention_heads": writer.add_head_count,
        "num_hidden_layers": writer.add_block_count,
        "num_key_value_heads": writer.add_head_count_kv,
        "rms_norm_eps": writer.add_layer_norm_rms_eps,
        "rope_theta": writer.add_rope_freq_base,
        "attention_multiplier": writer.add_attention_scale,  # This and the rest are Granite's alone.
        "embedding_multiplier": writer.add_embedding_scale,
        "logits_scaling": writer.add_logit_scale,
        "residual_multiplier": writer.add_residual_scale,
    }
    for key in sorted(setters.keys() & config.keys()):
        setters[key](config[key])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)


def _add_vocabulary(writer: gguf.GGUFWriter, source: Path, pre_tokenizer: str) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    by_id |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    control = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    ids = range(len(by_id))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_add_bos_token(False)
    writer.add_token_list([by_id[number] for number in ids])
    writer.add_token_types([gguf.TokenType["CONTROL" if number in control else "NORMAL"] for number in ids])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)


def _tensors(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """A safetensors file is the length of a JSON index, the index, and the data."""
    with path.open("rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        index = json.loads(file.read(length))
    index.pop("__metadata__", None)
    for name, entry in index.items():
        start, end = entry["data_offsets"]
        halves = np.fromfile(path, np.uint16, count=(end - start) // 2, offset=8 + length + start)
        # A bfloat16 is the upper half of a float32.
        yield name, np.left_shift(halves, 16, dtype=np.uint32).view(np.float32).reshape(entry["shape"])


def _interleave_halves(matrix: np.ndarray, heads: int) -> np.ndarray:
    """Rotary embedding pairs a head's two halves in transformers, but neighbouring rows in llama.cpp."""
    rows = np.arange(len(matrix)).reshape(heads, 2, -1).transpose(0, 2, 1)
    return matrix[rows.ravel()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", choices=SOURCES, default=SMALLEST)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), small_model(**vars(parser.parse_args())) as served:
        print(f"Serving until Ctrl-C: OLLAMA_HOST={served.host}, --model {served.name}", flush=True)
        while True:
            time.sleep(3600)


if __name__ == "__main__":
    main()
