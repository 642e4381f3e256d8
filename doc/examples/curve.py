"""Runs an experiment from Python, and plots its curve as it grows.

    python3 curve.py path/to/libgolua.so FOLDER
"""
import ctypes
import json
import sys

Progress = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p)

golua = ctypes.CDLL(sys.argv[1])
golua.golua_create.restype = ctypes.c_void_p
golua.golua_eval.restype = golua.golua_error.restype = ctypes.c_char_p
engine = ctypes.c_void_p(golua.golua_create())


def evaluate(code: str) -> object:
    result = golua.golua_eval(engine, code.encode())
    if result is None:
        raise RuntimeError(golua.golua_error(engine).decode())
    return json.loads(result)


def as_lua(text: str) -> str:
    return '"' + "".join(f"\\{byte:03}" for byte in text.encode()) + '"'


@Progress
def plot(progress: bytes, _data: int) -> None:
    metrics = json.loads(progress)["metrics"]
    score = metrics["black_best_score"]
    print(f"{metrics['generation']:3} {'#' * round(score):25} {score:g}", flush=True)


golua.golua_on_progress(engine, plot, None)
settings = "size = 5, neurons = 200, blueprints = 20, generations = 15, seed = 1, out = " + as_lua(sys.argv[2])
print(evaluate("golua.run(golua.evolve(), { %s }).verdict" % settings))
golua.golua_destroy(engine)
