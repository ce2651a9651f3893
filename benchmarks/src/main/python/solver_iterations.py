"""Times an iteration of conjugate gradients in CuPy, as SolverIterations does in Java.

usage: solver_iterations.py KERNELS     (the file that SolverIterations has written)
"""

import pathlib
import statistics
import sys
import time

import cupy
import cupy.cublas
import cupyx.scipy.sparse as sparse
import numpy

SIDES = (100, 2000)
ITERATIONS = 100
WARM_UPS = 3
RUNS = 7
BLOCK = 256


def laplacian(side):
    order = side * side
    rows = numpy.arange(order)[:, None]
    columns = rows + numpy.array([-side, -1, 0, 1, side])
    inside = (columns >= 0) & (columns < order)
    inside[::side, 1] = False
    inside[side - 1 :: side, 3] = False
    values = numpy.where(columns == rows, 4.0, -1.0)[inside]
    starts = numpy.concatenate([[0], inside.sum(axis=1).cumsum()])
    parts = cupy.asarray(values), cupy.asarray(columns[inside], "int32"), cupy.asarray(starts, "int32")
    return sparse.csr_matrix(parts, shape=(order, order))


def with_arrays(_kernels, a, x, r, p, rr):
    """As CuPy's users write it."""
    for _ in range(ITERATIONS):
        q = a @ p
        alpha = rr / cupy.dot(p, q)
        x += alpha * p
        r -= alpha * q
        rr_next = cupy.dot(r, r)
        p = r + rr_next / rr * p
        rr = rr_next
    return rr


def with_same_kernels(kernels, a, x, r, p, rr):
    """The example's kernels and cuBLAS calls, without temporaries. CuPy refuses to capture cuBLAS in a graph."""
    multiply, advance, redirect = kernels
    n = cupy.int32(x.size)
    shape = ((x.size + BLOCK - 1) // BLOCK,), (BLOCK,)
    q, pq, rr_next = cupy.empty_like(x), cupy.empty_like(rr), cupy.empty_like(rr)
    for _ in range(ITERATIONS):
        multiply(*shape, (n, a.indptr, a.indices, a.data, p, q))
        cupy.cublas.dot(p, q, out=pq)
        advance(*shape, (n, rr, pq, p, q, x, r))
        cupy.cublas.dot(r, r, out=rr_next)
        redirect(*shape, (n, rr_next, rr, r, p))
        rr, rr_next = rr_next, rr
    return rr


def print_row(title, iterate, kernels, a):
    n = a.shape[0]
    micros = []
    for _ in range(WARM_UPS + RUNS):
        x, r, p = cupy.zeros(n), cupy.ones(n), cupy.ones(n)
        rr = cupy.dot(r, r)
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        residual = float(iterate(kernels, a, x, r, p, rr)) ** 0.5
        micros.append((time.perf_counter() - start) * 1e6 / ITERATIONS)
    timed = micros[WARM_UPS:]
    spread = f"{min(timed):.1f} to {max(timed):.1f}"
    print(f"| CuPy {cupy.__version__}, {title} | {n} | {statistics.median(timed):.1f} | {spread} | {residual:.9e} |")


def main():
    names = ("multiply", "advance", "redirect")
    module = cupy.RawModule(code=pathlib.Path(sys.argv[1]).read_text(encoding="utf-8"), name_expressions=names)
    kernels = [module.get_function(name) for name in names]
    for side in SIDES:
        a = laplacian(side)
        print_row("arrays", with_arrays, kernels, a)
        print_row("the same kernels", with_same_kernels, kernels, a)


if __name__ == "__main__":
    main()
