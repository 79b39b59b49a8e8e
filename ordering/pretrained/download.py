"""Pins the pretrained models, and downloads them into the hub client's cache."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ordering.errors import ResourceError
from ordering.pretrained.libraries import reporting
from wrappers.common.progress import shown as progress_shown

ALBERT = "albert/albert-base-v2@8e2f239c5f8a2c0f253781ca60135db913e5c80c"
MINILM = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
NLI_DEBERTA = "cross-encoder/nli-deberta-v3-base@6c749ce3425cd33b46d187e45b92bbf96ee12ec7"
ANLI_DEBERTA = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M@93efa2f097d58c2a74874c7e644dbc9b0cee75a2"

_MEGABYTES = {ALBERT: 49, MINILM: 91, ANLI_DEBERTA: 378}

PINNED = re.compile(r"([\w.-]+/[\w.-]+)@([0-9a-f]{40})")  # OWNER/MODEL@COMMIT
CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")


def find_cached(model: str) -> Path:
    """Return the cached folder of OWNER/MODEL@COMMIT, or raise a ResourceError. It makes no request."""
    from huggingface_hub import try_to_load_from_cache

    repository, _, commit = model.partition("@")
    paths = [try_to_load_from_cache(repository, name, revision=commit) for name in FILES]
    if not all(isinstance(path, str) for path in paths):
        raise ResourceError(f"{repository} is downloaded on first use, or by `ordering tools install`")
    return Path(paths[0]).parent


def download_progress(models: Sequence[str]) -> dict[str, int]:
    """Return the `megabytes` of these pinned models, and how many are `downloaded` so far."""
    total, found = sum(_MEGABYTES[model] for model in models), 0
    with suppress(ImportError, OSError):  # the hub client renames a file as it finishes
        from huggingface_hub.constants import HF_HUB_CACHE

        for model in models:
            blobs = Path(HF_HUB_CACHE, f"models--{model.partition('@')[0].replace('/', '--')}", "blobs")
            found += min(round(sum(each.stat().st_size for each in blobs.glob("*")) / 1e6), _MEGABYTES[model])
    return {"megabytes": total, "downloaded": found}


def download(model: str, title: str, remedy: str) -> Path:
    """Return the folder of OWNER/MODEL@COMMIT, downloading it unless cached. `title` and `remedy` word the error."""
    with suppress(ResourceError):
        return find_cached(model)
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_url, snapshot_download, utils

    class HiddenBar(utils.tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})

    repository, _, commit = model.partition("@")
    bar = None if progress_shown.is_set() else HiddenBar
    with reporting(f"cannot download {title}", remedy):
        # Offline, this fails at once. Resuming a download would retry for 23 seconds, and log each try.
        with suppress(errors.HfHubHTTPError):
            get_hf_file_metadata(hf_hub_url(repository, CONFIG, revision=commit))
        folder = Path(snapshot_download(repository, revision=commit, allow_patterns=FILES, tqdm_class=bar))
        if lacking := [name for name in FILES if not (folder / name).is_file()]:
            raise FileNotFoundError(f"the server gave no {', '.join(lacking)}")
    return folder
