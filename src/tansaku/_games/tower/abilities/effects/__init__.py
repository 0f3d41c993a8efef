"""What skills do. Each kind of effect is one module here, and is found by being here."""

from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from tansaku._games.tower.abilities.effects.base import Effect


def _kinds_under(kind: type[Effect]) -> list[type[Effect]]:
    return [leaf for inner in kind.__subclasses__() for leaf in _kinds_under(inner) or [inner]]


for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

KINDS = {str(kind.__struct_config__.tag): kind for kind in _kinds_under(Effect)}

if TYPE_CHECKING:
    AnyEffect = Effect
else:
    AnyEffect = reduce(or_, KINDS.values())
