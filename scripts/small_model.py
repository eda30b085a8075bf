"""Serves a small real model on loopback, for tests and benchmarks: `python -m scripts.small_model`.

SmolLM2-360M-Instruct (Hugging Face, Apache 2.0) is fetched and converted once, into the cache folder.
It needs llama.cpp's `llama-server`, on the PATH or named by LLAMA_SERVER. It is too weak to play with.
"""

import json
import os
import shutil
import socket
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import gguf
import numpy as np
from filelock import FileLock
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

from sapwood.errors import SapwoodError
from sapwood.llm import Model

REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"
NAME = "smollm2-360m-q8"
FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
STARTUP_SECONDS = 120


def llama_server() -> str | None:
    return shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))


def weights() -> Path:
    """The GGUF file, fetched and converted if it is not there yet."""
    path = user_cache_path("sapwood", ensure_exists=True) / f"{NAME}.gguf"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            partial = path.with_suffix(".part")
            convert(Path(snapshot_download(REPOSITORY, allow_patterns=FILES)), partial)
            partial.rename(path)
    return path


@contextmanager
def small_model() -> Iterator[Model]:
    """Run the server. The model is held to short answers, as it tends to ramble."""
    program = llama_server()
    if program is None:
        raise SapwoodError("llama-server was not found: install llama.cpp, or name it in LLAMA_SERVER.")
    model = weights()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --threads 1 --ctx-size 4096 --parallel 1 --flash-attn on".split()
    )
    quiet = subprocess.DEVNULL
    with subprocess.Popen([program, "--model", model, *options], stdout=quiet, stderr=quiet) as server:
        try:
            _wait_until_healthy(server, f"http://127.0.0.1:{port}/health")
            yield Model(NAME, f"http://127.0.0.1:{port}/v1", temperature=0, max_tokens=250, deadline=240)
        finally:
            server.kill()


def convert(source: Path, target: Path) -> None:
    """Write a Llama-style model in bfloat16 safetensors as 8-bit GGUF. numpy is enough for that."""
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config)
    _add_vocabulary(writer, source)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in _tensors(source / "model.safetensors"):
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
    }
    for key, setter in setters.items():
        setter(config[key])


def _add_vocabulary(writer: gguf.GGUFWriter, source: Path) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    control = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    ids = range(len(by_id))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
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


def _wait_until_healthy(server: subprocess.Popen[bytes], url: str) -> None:
    direct = build_opener(ProxyHandler({}))
    deadline = time.monotonic() + STARTUP_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(url, timeout=5):
            return
        time.sleep(0.2)
    raise SapwoodError("llama-server did not start: run it by hand to see why.")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt), small_model() as served:
        print(f"Serving until Ctrl-C: --model {NAME} --base-url {served.url}", flush=True)
        while True:
            time.sleep(3600)
