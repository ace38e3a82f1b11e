import os
import pickle
import time
from pathlib import Path

import pytest

import chartsift
from chartsift import ChartsiftError, load_pack
from chartsift.rules.loading import pack_from_yaml, shipped_packs
from chartsift.rules.terms import Expander


def problems(name):
    with pytest.raises(ChartsiftError) as raised:
        load_pack(name)
    return raised.value.problems


def found(text, pack):
    return [(text[m.start : m.end], m.concept, *m.flag_names) for m in chartsift.explain(text, pack).mentions]


def test_every_problem_comes_in_one_pass_with_file_line_and_fix(cli, write):
    content = """\
        concpets: {}
        lists:
          site: [wound]
        concepts:
          pus: {terms: [pus, $stie]}
          pus: {terms: [again]}
          open: {terms: ["opened..3 wound"], regex: ['(a']}
        cues:
          absent: {terms: [no], sets: negatd, reach: far}
        mentions:
          wound_pus: {from: puss, all: ["open:negate", "open@sentense"]}
          lost: {all: [pus]}
    """
    result = cli("rules", "check", write("site.yaml", content))
    assert (result.status, result.out) == (2, "")
    expected = [
        'site.yaml:1: unknown key "concpets"; did you mean "concepts"?',
        'site.yaml:5: unknown list "stie"; did you mean "site"?',
        'site.yaml:6: duplicate key "pus" (first at site.yaml:5)',
        'site.yaml:7: "opened..3 wound": a gap needs a space on each side',
        'site.yaml:7: the regex "(a" cannot be read',
        'site.yaml:9: "sets" cannot be "negatd"; did you mean "negated"?',
        'site.yaml:9: "reach": input should be a valid integer',
        'site.yaml:11: unknown concept "puss"; did you mean "pus"?',
        'site.yaml:11: unknown state ":negate"; did you mean "negated"?',
        'site.yaml:11: unknown place "@sentense"; did you mean "sentence"?',
        'site.yaml:12: "from" is missing',
    ]
    lines = result.err.splitlines()
    assert [line.split(":")[1] for line in lines] == [line.split(":")[1] for line in expected]
    assert [start for start in expected if not any(line.startswith(start) for line in lines)] == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("concepts:\n\tpus: x", "a.yaml:2: not valid YAML"),
        ("- a\n- b", "a.yaml:1: a pack should hold keys"),
        ("name: a\n---\nname: b", "a.yaml:3: a second document"),
        ("# nothing yet", "a.yaml:1: a pack should hold keys"),
        ("format: 2", "upgrade chartsift"),
        ("extends: [cor]", 'a.yaml:1: no shipped pack or file "cor"; did you mean "core"?'),
        ("extends: a.yaml", "in a circle"),
        ("concepts: {x: {terms: [*ectomy]}}", "quote text that starts with *"),
        ("concepts: {x: {terms: [a|b]}}", "put alternatives in brackets"),
        ("concepts: {x: {terms: [(a|)]}}", "can be empty"),
        ("concepts: {x: {terms: [a*b]}}", "* can only end a word"),
        ("concepts: {x: {regex: ['a*']}}", "matches empty text"),
        ('concepts: {x: {terms: ["a ..2 \\u200b"]}}', "end with a gap"),
        ('concepts: {x: {terms: ["\\bpus"]}}', "a regex goes under regex"),
        ("sections: {x: {terms: a, keeps: [b ..2 c]}}", "has a term with a gap"),
        ("concepts: {x: {}}", "has nothing to match"),
        ("concepts: {x: remove}", 'no extended pack has "x"'),
        ("lists: {a: [$b], b: [$a]}", "contains itself"),
        ("concepts: {c: {terms: c}}\nmentions: {a: {from: b}, b: {from: a}}", "in a circle"),
    ],
)
def test_a_fault_is_named(write, content, message):
    assert message in problems(write("a.yaml", content))[0]


def test_yamls_traps_are_text_and_its_merge_key_works(write):
    content = """\
        concepts:
          a: &shared {terms: [no, 007, 1.10, null], sets: family}
          b: {<<: *shared, terms: [on]}
    """
    pack = load_pack(write("a.yaml", content))
    assert pack.concepts["a"].terms == ["no", "007", "1.10", "null"]
    assert (pack.concepts["b"].terms, pack.concepts["b"].sets) == (["on"], ["family"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_saved_on_windows_reads_the_same(write, encoding):
    content = "name: a\nconcepts:\n  x: {terms: [café]}\n"
    Path("b.yaml").write_bytes(content.replace("\n", "\r\n").encode(encoding))
    assert load_pack("b.yaml").digest == load_pack(write("a.yaml", content)).digest


def test_a_site_adds_removes_and_replaces_by_name(pack, write):
    content = """\
        extends: wounds.yaml
        lists:
          site: {add: [stump], remove: [wound]}
        concepts:
          pus: {add: {terms: [gunk], unless: [eye gunk]}, remove: [pus]}
          redness: {terms: [rubor]}
        cues:
          absent: {replace: {sets: uncertain}}
          contrast: remove
        documents:
          ssi:
            add: {cases: [{label: review, any: [ulcer]}]}
            remove: {cases: [{any: [red_site], label: probable}]}
    """
    site = write("site.yaml", content)
    assert found("Pus, eye gunk, red wound. Rubor.", site) == [("Rubor", "redness")]
    assert found("Gunk at the stump.", site) == [("Gunk", "pus"), ("Gunk", "wound_pus"), ("stump", "site")]
    assert found("No fever but gunk.", site) == [("gunk", "pus", "uncertain")]
    assert [case.label for case in load_pack(site).documents["ssi"].cases] == ["review", "positive"]
    assert found("Pus.", pack) == [("Pus", "pus")]


def test_a_change_to_what_is_not_there_is_a_problem(pack, write):
    content = "extends: wounds.yaml\nconcepts:\n  puss: {add: [a]}\n  pus: {remove: [puz]}\n  ulcer: remove"
    assert [problem.split(";")[0] for problem in problems(write("site.yaml", content))] == [
        'site.yaml:3: no extended pack has "puss" to change',
        'site.yaml:4: cannot remove "puz", which is not there as written',
        'wounds.yaml:22: unknown concept "ulcer"',
        'wounds.yaml:26: unknown concept "ulcer"',
    ]


def test_a_pack_extended_twice_is_laid_down_once_and_found_beside_its_file(write):
    Path("packs").mkdir()
    write("packs/base.yaml", "concepts: {x: {terms: [a]}}")
    write("packs/one.yaml", "extends: base.yaml\nconcepts: {x: {add: [b]}}")
    write("packs/two.yaml", "extends: base.yaml\nconcepts: {x: {add: [c]}}")
    pack = load_pack(write("top.yaml", "extends: [packs/one.yaml, packs/two.yaml]"))
    assert pack.concepts["x"].terms == ["a", "b", "c"]
    assert pack_from_yaml(pack.to_yaml()).digest == pack.digest
    assert pickle.loads(pickle.dumps(pack)).where("concepts", "x") == pack.where("concepts", "x")


def test_a_file_is_loaded_once_and_again_after_any_edit(write, monkeypatch):
    def is_negated():
        return chartsift.qualify("nix pus", [(4, 7)], "site.yaml")[0].negated

    base = Path(write("base.yaml", "cues: {absent: {terms: [nix], sets: negated}}"))
    write("site.yaml", "extends: base.yaml")
    assert is_negated() and load_pack("site.yaml") is load_pack("site.yaml")
    saved = base.stat()
    write("base.yaml", base.read_text().replace("nix", "nay"))
    os.utime(base, ns=(saved.st_atime_ns, saved.st_mtime_ns))  # the same size and time
    assert not is_negated()
    base.unlink()
    assert problems("site.yaml")[0].startswith('site.yaml:1: no shipped pack or file "base.yaml"')
    Path("elsewhere").mkdir()
    write("elsewhere/site.yaml", "cues: {absent: {terms: [nix], sets: negated}}")
    monkeypatch.chdir("elsewhere")
    assert is_negated()


@pytest.mark.filterwarnings("error")
def test_pythons_remarks_on_a_regex_do_not_reach_the_user(write):
    pack = write("a.yaml", "concepts: {x: {regex: ['[[(]pus', '([a&&b]c)+']}}")
    assert found("[pus &c", pack) == [("[pus", "x"), ("&c", "x")]


@pytest.mark.parametrize("name", ["core", "ssi"])
def test_a_pack_keeps_the_phrases_that_a_new_expander_gives(name):
    pack = load_pack(name)
    terms = [term for rule in [*pack.cues.values(), *pack.concepts.values()] for term in rule.terms]
    assert pack.expander().expand_all(terms) == Expander(pack.lists).expand_all(terms)


def numbered(line, count):
    return "".join(line.format(number, number + 1) + "\n" for number in range(count))


BEYOND = {
    "size": lambda: "#" * 20_000_001,
    "depth": lambda: "lists: " + "[" * 50,
    "aliases": lambda: "a0: &a0 [x]\n" + numbered("a{1}: &a{1} [*a{0}, *a{0}, *a{0}, *a{0}, *a{0}]", 15),
    "aliased text": lambda: f"name: &a {'x' * 1_000_000}\nlists: {{b: [{'*a, ' * 10_000}]}}",
    "nested lists": lambda: "lists:\n" + numbered("  a{0}: [x $a{1}]", 30) + "  a30: [x]",
    "doubling lists": lambda: "lists:\n  a0: [x]\n" + numbered("  a{1}: [$a{0}, $a{0}, $a{0}, $a{0}]", 19),
    "alternatives": lambda: f"lists: {{a: [{'(a|b|c)' * 40}]}}",
    "brackets": lambda: f"lists: {{a: [{'(' * 500}]}}",
    "parts": lambda: f"lists: {{a: [{'a (a|) (a|) (a|) (a|) (a|) (a|) ' * 30}]}}",
    "long term": lambda: f"lists: {{a: [{'x' * 3000}]}}",
    "gap": lambda: "lists: {a: [x ..99999999999999999999 y]}",
    "long regex": lambda: f"concepts: {{a: {{regex: {'x' * 3000}}}}}",
    "regexes": lambda: "concepts:\n  a:\n    regex:\n" + numbered("    - x{0}", 5001),
}


@pytest.mark.parametrize("limit", BEYOND)
def test_beyond_a_limit_a_pack_is_refused_quickly(write, limit):
    name, started = write("a.yaml", BEYOND[limit]()), time.process_time()
    assert "limit" in problems(name)[0]
    assert time.process_time() - started < 5


def test_a_long_chain_of_packs_is_refused(write):
    for number in range(25):
        write(f"{number}.yaml", f"extends: {number + 1}.yaml")
    assert "limit of 20 extended packs" in problems("0.yaml")[0]


def test_the_parts_of_shipped_packs_are_named_in_places_but_not_as_packs(write):
    for number in range(19):
        write(f"{number}.yaml", f"extends: [ssi, {number + 1}.yaml]")
    write("19.yaml", "extends: hai")
    assert load_pack("0.yaml").where("cues", "absent").startswith("core/negation.yaml:")
    assert shipped_packs() == [
        "core",
        "fungal",
        "hai",
        "measurements",
        "ssi",
        "ssi-nhsn",
        "ssi-tables",
        "syndromes",
    ]


def test_thousands_of_problems_are_cut_short(write):
    shown = problems(write("a.yaml", "concepts:\n" + numbered("  c{0}: {{trems: [a]}}", 3000)))
    assert (len(shown), shown[-1]) == (101, "a.yaml: has further problems; fix these first")
