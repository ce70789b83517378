"""A fitted map as the properties of its nodes, and back."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from semgraph.errors import NotFoundError
from semgraph.scm.fitting import FittedMap
from semgraph.scm.hits import HitScaling
from semgraph.scm.results import History
from semgraph.scm.sentence_map import MapModel, MapSettings, TrainedMap
from semgraph.scm.som import Som, lattice
from semgraph.store.libraries import from_properties
from semgraph.store.library_store import LibraryStore
from semgraph.store.neurons import read_map


@dataclass(frozen=True)
class StoredMap:
    parser: str
    settings: MapSettings
    fitted: FittedMap

    @property
    def model(self) -> MapModel:
        return self.fitted.trained.map

    def map_properties(self) -> dict[str, Any]:
        trained, projection = self.fitted.trained, self.model.projection
        return asdict(self.settings) | {
            "parser": self.parser,
            "features": list(self.model.features),
            "projection": None if projection is None else projection.ravel().tolist(),
            "quantization_error": trained.quantization_error,
            "topographic_error": trained.topographic_error,
            "quantization_errors": trained.history.quantization_errors,
            "topographic_errors": trained.history.topographic_errors,
            "stages_drawn": list(trained.history.positions),
            "positions": np.ravel(list(trained.history.positions.values())).tolist(),
        }

    def neuron_properties(self) -> list[dict[str, Any]]:
        return [
            {
                "number": number,
                "row": row,
                "column": column,
                "weights": self.model.som.weights[number].tolist(),
                "traits": self.model.traits[number].tolist(),
                "wins": int(self.model.wins[number]),
                "style_centre": float(self.fitted.scaling.centre[number]),
            }
            for number, (row, column) in enumerate(lattice(self.settings.side).tolist())
        ]


def load_map(store: LibraryStore) -> StoredMap:
    found = read_map(store)
    if found is None:
        raise no_map(store)
    stored, neurons = found
    features = tuple(stored["features"])

    def of_neurons(name: str) -> np.ndarray:
        return np.array([neuron[name] for neuron in neurons], np.float32)

    projection = None if stored["raw_counts"] else np.array(stored["projection"], np.float32).reshape(len(features), -1)
    model = MapModel(features, projection, Som(of_neurons("weights")), of_neurons("wins"), of_neurons("traits"))
    positions = np.reshape(stored["positions"], (-1, len(neurons), 2)).tolist()
    history = History(
        stored["quantization_errors"],
        stored["topographic_errors"],
        dict(zip(stored["stages_drawn"], positions, strict=True)),
    )
    trained = TrainedMap(model, history, stored["quantization_error"], stored["topographic_error"])
    fitted = FittedMap(trained, HitScaling(model, of_neurons("style_centre")))
    return StoredMap(stored["parser"], from_properties(MapSettings, dict(stored)), fitted)


def no_map(store: LibraryStore) -> NotFoundError:
    return NotFoundError(f'Library "{store.name}" has no sentence map yet. `semgraph scm train` makes one.')
