"""Time for one note as it grows tenfold, on the shapes that make other engines quadratic."""

import argparse
import time

from chartsift.nlp.engine import engine_for

SHAPES = {
    "one sentence of cues and mentions": "no pus, possible abscess or ",
    "one cue, then a list": "pus, ",
    "backward cues": "abscess was excluded and ",
    "evidence to link": "POD 4 colectomy wound infection at the incision with pus ",
    "dates": "abscess in 2011 3/4/2012 ",
    "fields": "Fever: no Pus: yes ",
    "list items": "Denies:\n- pus\n- fever\n",
    "headings": "PMH: abscess today.  Plan  ",
    "brackets": "no ( pus [ ] ",
    "one word": "ectomy",
    "white space": " \n",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used")
    parser.add_argument("--quick", action="store_true")
    largest = 10_000 if parser.parse_args().quick else 100_000
    engine = engine_for("ssi")
    print(f"{'CPU seconds for repeats':36}{largest // 10:>9,}{largest:>9,}")
    for name, piece in SHAPES.items():
        seconds = []
        for repeats in (largest // 10, largest):
            start = time.process_time()
            engine.read("Denies " + piece * repeats + " pus")
            seconds.append(time.process_time() - start)
        print(f"{name:36}{seconds[0]:9.2f}{seconds[1]:9.2f}", flush=True)


if __name__ == "__main__":
    main()
