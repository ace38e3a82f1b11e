"""`chartsift features`: a study's feature table, with its data dictionary."""

from pathlib import Path
from typing import Annotated

import typer

from chartsift.cli.options import Jobs, Out, OutputFormat, Overwrite, TableFormat
from chartsift.wording import counted


def features(
    study: Annotated[Path, typer.Argument(metavar="STUDY", help="A study file.")],
    out: Out,
    table_format: TableFormat = OutputFormat.parquet,
    jobs: Jobs = None,
    overwrite: Overwrite = False,
) -> None:
    """Export a study's features, one row an episode, with a data dictionary."""
    from chartsift.ml.study.feature_table import build, data_dictionary
    from chartsift.ml.study.study_file import load_study
    from chartsift.tables import result_folder, write_table
    from chartsift.tables.origin import marked_synthetic

    loaded = load_study(study)
    with result_folder(out, overwrite, "features") as folder:
        dataset, unmapped = build(loaded, jobs)
        write_table(marked_synthetic(dataset.table, dataset.synthetic), folder / f"features.{table_format}")
        write_table(data_dictionary(dataset), folder / "dictionary.csv")
        write_table(unmapped, folder / "unmapped.csv")
        account = [*(f"{step}: {count:,}" for step, count in dataset.flow), *dataset.remarks]
        (folder / "remarks.txt").write_text("".join(f"{line}\n" for line in account), "utf-8")
    print(*account, sep="\n")
    rows = counted(len(dataset.table), "synthetic " * dataset.synthetic + dataset.unit)
    print(
        f"Wrote {counted(len(dataset.features), 'feature')} of {rows} to {out / f'features.{table_format}'}"
    )


def register(app: typer.Typer) -> None:
    app.command()(features)
