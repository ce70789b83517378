import pytest

from semgraph.text.language import is_english


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Refund",
        "kubectl apply fails crashloopbackoff etcd grpc",
        "pt c/o sob, hx copd, rx albuterol prn bid po",
        "Shr 12 cts vs 9 cts\nNet 1,200,000 vs 900,000\nRevs 14.1 mln vs 11.0 mln",
        "RIO DE JANEIRO DOCKERS STRIKE: dockworkers went on strike",
        "Our café serves crème brûlée \x00 with a smile 😀",
    ],
)
def test_short_jargon_and_tabular_english_passes(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Mi tarjeta no funciona en el cajero automático",
        "Je n'ai pas reçu ma nouvelle carte bancaire. " * 100,
        "Meine Karte wurde gestern am Automaten eingezogen.",
        "Ik heb mijn nieuwe pas nog niet ontvangen",
        "Моя карта не работает",
        "カードが使えません",
    ],
    ids=["es", "fr", "de", "nl", "ru", "ja"],
)
def test_other_languages_are_noticed(text):
    assert not is_english(text)
