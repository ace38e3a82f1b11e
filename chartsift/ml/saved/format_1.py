"""Reads a model of format 1 into the plain values of format 2.

Its `model.skops` is a zip of arrays and of JSON that describes Python objects. The objects are read as
dictionaries of their attributes and never built, so neither skops nor any one scikit-learn is needed.
"""

import json
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from zipfile import ZipFile

import numpy as np
from scipy import sparse

from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import encoder_name
from chartsift.ml.models.rbf_svm import plain_matrix
from chartsift.ml.models.trees import forest_of, histogram_trees
from chartsift.ml.saved.plain_files import mismatch, read_part

WEIGHTS = "model.skops"


def read_learned(folder: Path, card: dict[str, Any]) -> dict[str, Any]:
    """Return what the model in this folder has learned, laid out as in format 2."""
    packed = read_part(folder, WEIGHTS)
    if sha256(packed).hexdigest() != card["sha256"]:
        raise mismatch(folder / WEIGHTS)
    with ZipFile(BytesIO(packed)) as archive:
        fitted = _value(json.loads(archive.read("schema.json")), archive)
    predictor = fitted.pop("predictor")
    predictor["estimator"] = _estimator(predictor["kind"], predictor["estimator"])
    predictor["encoders"] = [_encoder(own) for own in predictor["encoders"]]
    return fitted | predictor


def _value(node: dict[str, Any], archive: ZipFile) -> Any:
    """Return the plain value of one node, or None for what no score depends on, such as a random state."""
    match node["__loader__"]:
        case "JsonNode":
            return json.loads(node["content"])
        case "ListNode" | "TupleNode":
            return [_value(own, archive) for own in node["content"]]
        case "DictNode":
            return {key: _value(own, archive) for key, own in node["content"].items()}
        case "ObjectNode" | "TreeNode" if node.get("content"):
            return _value(node["content"], archive)
        case "NdArrayNode" if node["type"] == "numpy":
            array = np.load(BytesIO(archive.read(node["file"])), allow_pickle=False)
            return array if array.ndim else array.item()
        case "SparseMatrixNode":
            return sparse.load_npz(BytesIO(archive.read(node["file"])))
    return None


def _encoder(attributes: dict[str, Any]) -> dict[str, Any]:
    features = attributes["features"]
    if "vocabulary" in attributes:
        attributes["vocabulary"] = _encoder(attributes["vocabulary"])
    names = [feature["name"] for feature in features]
    return attributes | {"kind": encoder_name(Feature(**features[0])), "features": names}


def _estimator(kind: str, old: dict[str, Any]) -> dict[str, Any]:
    match kind:
        case "logistic" | "svm" | "ridge":
            return {"weights": np.ravel(old["coef_"]), "intercept": float(np.ravel(old["intercept_"])[0])}
        case "naive_bayes":
            weights, [intercept] = np.diff(old["feature_log_prob_"], axis=0), np.diff(old["class_log_prior_"])
            return {"weights": weights[0], "intercept": float(intercept)}
        case "majority":
            answer = old["constant"] if old["strategy"] == "constant" else old["class_prior_"].argmax()
            return {"score": 2.0 * answer - 1}
        case "two_step":
            return old | {"infection": _estimator("logistic", old["infection"])}
        case "rbf_svm":
            return old | {"vectors": plain_matrix(old["vectors"])}
        case "random_forest":
            return forest_of([_tree(member["tree_"]) for member in old["estimators_"]])
        case "boosting":
            nodes = [tree["nodes"] for stage in old["_predictors"] for tree in stage]
            return histogram_trees(nodes, old["_baseline_prediction"].item())
        case "tree_boosting":
            del old["depth"]
            return old
    return old  # a network was plain arrays from the start


def _tree(state: dict[str, Any]) -> SimpleNamespace:
    """Give a stored tree's nodes the names under which scikit-learn shows those of a fitted one."""
    nodes = state["nodes"]
    return SimpleNamespace(
        children_left=nodes["left_child"],
        children_right=nodes["right_child"],
        feature=nodes["feature"],
        threshold=nodes["threshold"],
        value=state["values"],
    )
