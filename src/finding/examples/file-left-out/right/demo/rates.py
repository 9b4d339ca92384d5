from pathlib import Path


def read_rates():
    return (Path(__file__).parent / "data" / "rates.json").read_text()
