"""The sections of the evaluation report that stand between the plots and the method.

A section is a function of the evaluation, which returns None where it does not apply. `SECTIONS` gives their
order: first those on how well the models did, and then those on the features.
"""

from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from chartsift.ml.analyses.breakdowns import FEWEST_FOLDS, errors_by_subclass, sign_tests
from chartsift.ml.analyses.early_warning import baseline_table, by_lead
from chartsift.ml.analyses.levels import TIERS, evaluate_levels
from chartsift.ml.dataset import NUMERIC_KINDS
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.matrices import chi_square
from chartsift.ml.measures import PERCENTS, npv_interval
from chartsift.report.frame import environment

SUBCLASSES_SHOWN = 15  # of each class
COHORT_PER_BLOCK = 4
EXAMPLES = 3
FREQUENCIES_SHOWN, FREQUENCIES_PER_BLOCK = 16, 2
IMPORTANCES_SHOWN = 10
SPLITS_SHOWN = 20
TREE_LEVELS = 2


class ReportSection:
    """A template in `templates/sections`, the values to fill it with, and tables to write by file name."""

    def __init__(self, template: str, files: dict[str, pd.DataFrame] | None = None, **values: Any) -> None:
        self.template, self.files, self.values = template, files or {}, values

    def html(self, evaluation: Evaluation) -> Markup:
        """Fill the template, which may also use `evaluation` and `dataset`."""
        template = environment().get_template(f"sections/{self.template}")
        return Markup(template.render(evaluation=evaluation, dataset=evaluation.dataset, **self.values))


def alert_burden(evaluation: Evaluation) -> ReportSection | None:
    """Show the alerts and lead times of a study that scores patients again and again."""
    if "alerts" not in evaluation.metrics:
        return None
    return ReportSection("alert_burden.html", monitoring=evaluation.dataset.extras["monitoring"])


def leads(evaluation: Evaluation) -> ReportSection | None:
    """Show the AUROC and the yield of the top scores, for each length of warning."""
    if "ahead" not in evaluation.sample.episodes:
        return None
    table = by_lead(evaluation)
    rows = table.to_dict("records")
    return ReportSection("leads.html", {"yield.csv": table}, rows=rows, percents=PERCENTS)


def triage(evaluation: Evaluation) -> ReportSection | None:
    """Show the treatments that triage would avoid, and the NPV that it reached."""
    if "avoidable" not in evaluation.metrics:
        return None
    return ReportSection("triage.html", npv_interval=npv_interval)


def _by_tier(rows: pd.DataFrame) -> pd.DataFrame:
    counts = rows.groupby("tier")["label"].agg(cases="size", labelled="count", positives="sum")
    return counts.reindex(TIERS, fill_value=0)


def levels(evaluation: Evaluation) -> ReportSection | None:
    """Show the results for sentences, reports and patients, with the tiers and the first alerts."""
    if "tiers" not in evaluation.dataset.extras:
        return None
    measures, reports, patients = evaluate_levels(evaluation)
    ill = patients[patients["label"].eq(1).fillna(False)]
    return ReportSection(
        "levels.html",
        {"levels.csv": measures, "reports.csv": reports, "patients.csv": patients},
        measures=measures.to_dict("records"),
        tiers={"Reports": _by_tier(reports), "Patients": _by_tier(patients)},
        ill=len(ill),
        alerted=ill["first_alert"].count(),
        ahead=ill.get("days_before_diagnosis", pd.Series(dtype=float)).dropna(),
    )


def sign_test(evaluation: Evaluation) -> ReportSection | None:
    """Show every model's precision, recall and F1 on every feature set, and sign tests among the leaders."""
    if len(evaluation.best.splits) < FEWEST_FOLDS or len(evaluation.ranked) < 2:
        return None
    ranked, leaders = evaluation.ranked, evaluation.leaders
    baselines = [own for own in ranked if own.feature_set == evaluation.baseline][:1]
    compared = list({(own.model, own.feature_set): own for own in leaders + baselines}.values())
    table = sign_tests(ranked)
    pairs = table.set_index(["model", "feature_set", "against_model", "against_feature_set"])
    return ReportSection(
        "sign_test.html",
        {"sign_test.csv": table},
        models={own.model: own.model_title for own in evaluation.results},
        feature_sets=list(dict.fromkeys(own.feature_set for own in evaluation.results)),
        rows={(own.model, own.feature_set): evaluation.row(own) for own in ranked},
        compared=compared,
        pairs=pairs.to_dict("index"),
    )


def subclasses(evaluation: Evaluation) -> ReportSection | None:
    """Show the best model's errors by subclass, where a column gives one."""
    if "subclass" not in evaluation.best.predictions:
        return None
    table = errors_by_subclass(evaluation.best)
    rows = table.groupby("label").head(SUBCLASSES_SHOWN).to_dict("records")
    return ReportSection("subclasses.html", {"subclass_errors.csv": table}, rows=rows)


def cohort(evaluation: Evaluation) -> ReportSection | None:
    """Show how the patients of an early-warning study differ, with and without the outcome."""
    if "known_by" not in evaluation.sample.episodes or (table := baseline_table(evaluation.dataset)).empty:
        return None
    ranked = table.drop_duplicates("feature").sort_values("p", kind="stable")
    shown = ranked.groupby("block").head(COHORT_PER_BLOCK)
    rows = table[table["feature"].isin(shown["feature"])].to_dict("records")
    return ReportSection("baseline.html", {"cohort.csv": table}, rows=rows, most=COHORT_PER_BLOCK)


def feature_sets(evaluation: Evaluation) -> ReportSection | None:
    """Show what each feature set holds, as names such as "ND BIN" tell a reader nothing."""
    dataset, baseline = evaluation.dataset, evaluation.baseline
    names = dict.fromkeys(result.feature_set for result in evaluation.results)
    if len(names) < 2:
        return None
    base = set(dataset.feature_sets[baseline])
    rows = []
    for name in names:
        features = dataset.features_in(name)
        extends = baseline in names and base < {feature.name for feature in features}
        own = [feature for feature in features if not (extends and feature.name in base)]
        # From first to last, as a set's blocks follow one another.
        spread = dict.fromkeys(step * (len(own) - 1) // (EXAMPLES - 1) for step in range(EXAMPLES))
        examples = [own[at].description or own[at].name for at in spread]
        rows.append({"name": name, "extends": extends, "count": len(own), "examples": examples})
    return ReportSection("feature_sets.html", rows=rows, baseline=baseline)


def frequencies(evaluation: Evaluation) -> ReportSection | None:
    """Show how the features that are most related to the label differ between the classes."""
    dataset = evaluation.dataset
    labels, rows = dataset.table["label"].to_numpy(), []
    for feature in dataset.features:
        if feature.kind not in NUMERIC_KINDS:
            continue
        values = dataset.table[feature.source].to_numpy(dtype=float, na_value=np.nan)
        known = np.isfinite(values)
        classes = [values[known & (labels == label)] for label in (1, 0)]
        if min(map(len, classes)):
            rows.append(
                {
                    "feature": feature,
                    "block": feature.block,
                    "chi_square": chi_square(values[known, None], labels[known])[0],
                    "classes": [(side.mean(), side.std(), (side != 0).mean()) for side in classes],
                }
            )
    if not rows:
        return None
    table = pd.DataFrame(rows).sort_values("chi_square", ascending=False, kind="stable")
    # The strongest of each block first, so that one block's near-copies do not fill the table.
    later = table.groupby("block").cumcount().ge(FREQUENCIES_PER_BLOCK).sort_values(kind="stable")
    shown = table[table.index.isin(later.index[:FREQUENCIES_SHOWN])]
    return ReportSection("frequencies.html", rows=shown.to_dict("records"))


def importances(evaluation: Evaluation) -> ReportSection:
    """Show each model's permutation importances and mean coefficients."""
    tables = []
    meanings = {feature.name: feature.description for feature in evaluation.dataset.features}
    for result in evaluation.leaders:
        own = evaluation.importances[evaluation.importances["model"] == result.model].head(IMPORTANCES_SHOWN)
        widths = (own["importance"].clip(lower=0) / max(own["importance"].max(), 1e-9)).fillna(0)
        rows = own.assign(width=widths).to_dict("records")
        tables.append((evaluation.title(result), own["coefficient"].notna().any(), rows))
    return ReportSection("importances.html", tables=tables, meanings=meanings)


def _split_importances(evaluation: Evaluation) -> pd.DataFrame | None:
    parts = []
    for result in evaluation.ranked:
        if result.predictors[0].kind == "tree_boosting":
            folds = [
                pd.Series(own.estimator["importances"][: len(own.columns)], own.names)
                for own in result.predictors
            ]
            total = pd.concat(folds).groupby(level=0).sum().sort_values(ascending=False, kind="stable")
            relative = (100 * total[total > 0] / total.max()).rename_axis("feature").rename("importance")
            parts.append(relative.reset_index().assign(model=result.model, feature_set=result.feature_set))
    return pd.concat(parts, ignore_index=True) if parts else None


def relative_importances(evaluation: Evaluation) -> ReportSection | None:
    """Show what gradient tree boosting splits on, relative to its most important feature."""
    if (table := _split_importances(evaluation)) is None:
        return None
    # For each model, the best of the feature sets that have enough columns to rank.
    sizes = table.groupby(["model", "feature_set"], sort=False).size()
    chosen = sizes.ge(SPLITS_SHOWN).groupby("model", sort=False).idxmax()
    shown = table.groupby(["model", "feature_set"]).head(SPLITS_SHOWN).groupby(["model", "feature_set"])
    return ReportSection(
        "relative_importances.html",
        {"relative_importances.csv": table},
        tables={key: shown.get_group(key).to_dict("records") for key in chosen},
    )


def tree(evaluation: Evaluation) -> ReportSection | None:
    """Show the first questions of one tree of the best forest."""
    result = next((own for own in evaluation.leaders if own.predictors[0].kind == "random_forest"), None)
    if result is None or not len(result.predictors[0].columns):
        return None
    predictor = result.predictors[0]
    trees = [member.tree_ for member in predictor.estimator.estimators_]
    roots = [tree.feature[0] for tree in trees]
    tree, origins = trees[roots.index(max(roots, key=roots.count))], predictor.origins
    binary = {
        feature.name for feature in evaluation.dataset.features if feature.kind in ("binary", "category")
    }

    def node(number: int, level: int) -> dict[str, Any]:
        weights = tree.weighted_n_node_samples
        shown = {"share": weights[number] / weights[0], "positive": tree.value[number, 0, 1], "branches": []}
        if level < TREE_LEVELS and tree.children_left[number] >= 0:
            encoder, column = origins[tree.feature[number]]
            limit = encoder.original(column, tree.threshold[number])
            plain = limit is None or encoder.sources[column] in binary
            shown["question"] = encoder.names[column] + ("?" if plain else f" above {limit:.4g}?")
            shown["meaning"] = encoder.description(column)
            children = {"Yes": tree.children_right[number], "No": tree.children_left[number]}
            shown["branches"] = [(answer, node(child, level + 1)) for answer, child in children.items()]
        return shown

    return ReportSection("tree.html", root=node(0, 0), title=evaluation.title(result))


SECTIONS = (
    *(alert_burden, leads, triage, levels, sign_test, subclasses),
    *(cohort, feature_sets, frequencies, importances, relative_importances, tree),
)
