"""The choices that change how documents are annotated. Light enough for `--help`."""

from typing import Literal, NamedTuple, get_args

from propter.errors import PropterError

Method = Literal["learnt", "nearest", "prototypes", "impar", "implications", "naive-bayes"]
Scheme = Literal["textbook", "gum"]
METHODS: tuple[Method, ...] = get_args(Method)
SCHEMES: tuple[Scheme, ...] = get_args(Scheme)


class Settings(NamedTuple):
    method: Method = "learnt"  # that resolves implicit arguments
    centering: Scheme = "textbook"

    def changed(self, method: Method | None, centering: Scheme | None) -> "Settings":
        """None keeps a setting as it is."""
        for value, known in ((method, METHODS), (centering, SCHEMES)):
            if value is not None and value not in known:
                raise PropterError(f"{value!r} is not one of: {', '.join(known)}.")
        return Settings(method or self.method, centering or self.centering)


DEFAULT_SETTINGS = Settings()
