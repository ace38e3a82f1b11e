import pandas as pd
import pytest

from chartsift.synthetic.demo import find_demo


@pytest.fixture
def study(tmp_path):
    """Writes a study file with these keys, and each table as a CSV file from its lines or its DataFrame."""

    def write(keys, **tables):
        for name, table in tables.items():
            text = table.to_csv(index=False) if isinstance(table, pd.DataFrame) else "\n".join(table)
            (tmp_path / f"{name}.csv").write_text(text)
        listed = ", ".join(f"{name}: {name}.csv" for name in tables)
        (tmp_path / "study.yaml").write_text(f"rules: core\ntables: {{{listed}}}\n{keys}")
        return tmp_path / "study.yaml"

    return write


@pytest.fixture(scope="session")
def cohort(tmp_path_factory):
    """A small copy of a demo's inputs, and beside it `quick.yaml`, which lays `keys` over its study."""

    def write(name, patients, keys="protocol: {}"):
        folder = tmp_path_factory.mktemp(name)
        find_demo(name).write(folder, 0, patients)
        (folder / "quick.yaml").write_text(f"extends: study.yaml\n{keys}")
        return folder / "quick.yaml"

    return write


@pytest.fixture(scope="session")
def rewrite_future():
    """A study's tables as they would be had everything that was not yet known at `cut` gone otherwise."""

    def rewrite(folder, cut, random):
        tables = {}
        for path in (folder / "data").glob("*.csv"):
            table = pd.read_csv(path)
            times = [name for name in table if name.endswith("time")]
            table[times] = table[times].apply(pd.to_datetime)
            if starts := [name for name in times if name != "end_time"]:
                later = table[starts].max(axis=1) > cut
                if "value" in table:
                    table.loc[later, "value"] *= random.uniform(0.9, 1.1, later.sum())
                for name, value in {"text": "HPI: Rigors. Assessment: Sepsis.", "result": "positive"}.items():
                    if name in table:
                        table.loc[later, name] = value
                if "end_time" in table:
                    table.loc[table["end_time"] > cut, "end_time"] += pd.Timedelta(hours=random.integers(99))
                table = pd.concat([table[~later], table[later].sample(frac=0.8, random_state=random)])
            tables[path.stem] = table.sample(frac=1, random_state=random)
        return tables

    return rewrite
