"""`chartsift syndromic`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.options import Alpha, C3Limit, Jobs, Labels, MinSd, Out, Overwrite, rules_option
from chartsift.cli.table_options import reads_tables
from chartsift.errors import ChartsiftError
from chartsift.surveillance.alerts import Limits


def register(app: Typer) -> None:
    app.command()(syndromic)


@reads_tables
def syndromic(
    source: Annotated[str, Argument(metavar="COMPLAINTS", help="A table with text, date and perhaps site.")],
    out: Out,
    reading: Any,
    rules: Annotated[str | None, rules_option("syndromes")] = None,
    train: Annotated[
        str | None,
        Option(metavar="TABLE", help="Labelled complaints. Naive Bayes learns from them, in place of rules."),
    ] = None,
    label: Labels = None,
    alpha: Alpha = Limits.alpha,
    min_sd: MinSd = Limits.min_sd,
    c3_limit: C3Limit = Limits.c3_limit,
    jobs: Jobs = None,
    overwrite: Overwrite = False,
) -> None:
    """Classify emergency department complaints, and find the days that deserve a look.

    The table of --train has a column `syndrome`, or one of yes and no for each --label.
    """
    from chartsift.report.syndromic import summary, write_syndromic
    from chartsift.surveillance.syndromic.by_rules import RuleClassifier
    from chartsift.surveillance.syndromic.complaints import classify, read_complaints
    from chartsift.surveillance.syndromic.daily_alerts import monitor
    from chartsift.tables import result_folder

    if label and not train:
        raise ChartsiftError("--label names a column of labelled complaints; give those with --train")
    if train and rules:
        raise ChartsiftError("give --rules or --train, not both")
    limits = Limits(alpha, min_sd, c3_limit)
    with result_folder(out, overwrite, "syndromic") as folder:
        complaints = read_complaints(source, reading)
        classifier = (
            _trained(train, label or [], reading, jobs, folder)
            if train
            else RuleClassifier(rules or "syndromes", jobs)
        )
        classified = classify(complaints, classifier)
        watched = monitor(classified, limits)
        write_syndromic(classified, watched, limits, folder)
    print(summary(classified, watched), f"Report: {out / 'report.html'}", sep="\n")


def _trained(source: str, labels: list[str], reading: Any, jobs: int | None, folder: Path) -> Any:
    from chartsift.report.evaluation import write_evaluation
    from chartsift.surveillance.syndromic.by_bayes import BayesClassifier

    classifier = BayesClassifier(source, labels, reading, jobs)
    for syndrome, evaluation in classifier.evaluations.items():
        (place := folder / "evaluation" / syndrome).mkdir(parents=True)
        write_evaluation(evaluation, place)
        row = evaluation.row(evaluation.best)
        print(f"{syndrome}, cross-validated: sensitivity {row['sensitivity']:.2f}, PPV {row['ppv']:.2f}")
    return classifier
