"""The arguments and output that `evaluate` and `train` share."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from chartsift.cli.options import Jobs, Label, OptionalSeed, Out, Overwrite, rules_option
from chartsift.cli.progress import progress_bar
from chartsift.cli.table_options import reads_tables
from chartsift.errors import ChartsiftError

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation
    from chartsift.tables import ReadOptions

ROWS_SHOWN = 8
SHOWN = {
    "sensitivity": "sens.",
    "specificity": "spec.",
    "ppv": "PPV",
    "npv": "NPV",
    "f05": "F0.5",
    "auroc": "AUROC",
    "auprc": "AUPRC",
}


def _option(name: str, metavar: str, description: str) -> Any:
    return Option(f"--{name}", metavar=metavar, help=description, show_default=False)


def modelling_command(name: str, work: Callable[..., "Evaluation"], written: str) -> Callable[..., None]:
    """A command that calls `work(source, folder, **arguments of chartsift.evaluate)` and reports."""

    @reads_tables
    def command(
        source: Annotated[
            str, Argument(metavar="STUDY_OR_TABLE", help="A study file, or a table of features.")
        ],
        out: Out,
        label: Label = None,
        positive: Annotated[
            str | None, _option("positive", "VALUE", "The label of a case, if not 1 or yes.")
        ] = None,
        text: Annotated[
            list[str] | None, _option("text", "COL", "Classify this text. May be repeated.")
        ] = None,
        rules: Annotated[str | None, rules_option("core, for --text")] = None,
        feature: Annotated[
            list[str] | None, _option("feature", "COL", "Use only these columns, beside any text.")
        ] = None,
        ignore: Annotated[list[str] | None, _option("ignore", "COL", "Do not use this column.")] = None,
        trust: Annotated[
            list[str] | None, _option("trust", "COL", "Use it although it all but gives the label.")
        ] = None,
        labels: Annotated[
            str | None, _option("labels", "TABLE", "Ids and labels; other episodes are left out.")
        ] = None,
        model: Annotated[
            list[str] | None, _option("model", "NAME", "Only these, as in logistic or boosting.")
        ] = None,
        feature_set: Annotated[
            list[str] | None, _option("feature-set", "NAME", "Only these feature sets.")
        ] = None,
        sensitivity: Annotated[
            float | None, _option("sensitivity", "SHARE", "Set the threshold for it (0.9).")
        ] = None,
        npv: Annotated[
            float | None, _option("npv", "SHARE", "Set the threshold for this NPV instead.")
        ] = None,
        holdout: Annotated[
            str | None, _option("holdout", "DATE|COL=VALUE", "Also test on a later period or a site.")
        ] = None,
        outer_folds: Annotated[str | None, _option("outer-folds", "N|none", "Folds to test on (3).")] = None,
        inner_folds: Annotated[int | None, _option("inner-folds", "N", "Folds to tune on (5).")] = None,
        select: Annotated[str | None, _option("select", "N,N|all", "Columns for chi-square to keep.")] = None,
        downsample: Annotated[
            str | None, _option("downsample", "N|none", "Training negatives per positive (1).")
        ] = None,
        max_missing: Annotated[
            float | None, _option("max-missing", "SHARE", "Drop emptier features (0.25).")
        ] = None,
        seed: OptionalSeed = None,
        jobs: Jobs = None,
        overwrite: Overwrite = False,
        *,
        reading: "ReadOptions",
    ) -> None:
        from chartsift.report.evaluation import write_evaluation
        from chartsift.tables import result_folder

        protocol = {
            "threshold": {"sensitivity": sensitivity, "npv": npv}
            if (sensitivity, npv) != (None, None)
            else None,
            "holdout": holdout and _holdout(holdout),
            "outer_folds": outer_folds,
            "inner_folds": inner_folds,
            "select": select and [part.strip() for part in select.split(",")],
            "downsample": downsample,
            "max_missing": max_missing,
            "seed": seed,
        }
        with result_folder(out, overwrite, name) as folder, progress_bar("Computing features") as show:
            evaluation = work(
                source,
                folder,
                label=label,
                positive=positive,
                text=text or (),
                rules=rules,
                features=feature or (),
                ignore=ignore or (),
                trust=trust or (),
                labels=labels,
                models=model or (),
                feature_sets=feature_set or (),
                protocol={key: value for key, value in protocol.items() if value is not None},
                options=reading,
                jobs=jobs,
                progress=lambda done, total: show("Fitting folds", done / total),
            )
            evaluation.measure_importances(lambda done, total: show("Measuring importances", done / total))
            show("Writing the report", None)
            write_evaluation(evaluation, folder)
        print_summary(evaluation)
        print(f"Wrote {written} to {out}. Open {out / 'report.html'}")

    return command


def _holdout(given: str) -> dict[str, Any]:
    column, by_value, values = given.partition("=")
    if by_value:
        return {"column": column.strip(), "values": [value.strip() for value in values.split(",")]}
    try:
        return {"since": date.fromisoformat(given)}
    except ValueError:
        raise ChartsiftError(
            "--holdout: give a date, as in 2024-01-31, or a column's value, as in site=North"
        ) from None


def print_summary(evaluation: "Evaluation") -> None:
    for remark in evaluation.dataset.remarks:
        print(remark)
    leading = [(result.model, result.feature_set) for result in evaluation.ranked[:ROWS_SHOWN]]
    for validation, rows in evaluation.metrics.groupby("validation"):
        table = rows.set_index(["model", "feature_set"]).loc[leading, list(SHOWN)].rename(columns=SHOWN)
        cut = f", the best {len(leading)} of {len(rows)}" if len(leading) < len(rows) else ""
        print(f"\n{str(validation).capitalize()}{cut}:")
        print(table.reset_index().to_string(index=False, float_format="{:.3f}".format))
    for name in dict.fromkeys(feature_set for _, feature_set in leading):
        if title := evaluation.dataset.set_titles.get(name):
            print(f"  {name}: {title}")
    print(f"\n{evaluation.conclusion}")
