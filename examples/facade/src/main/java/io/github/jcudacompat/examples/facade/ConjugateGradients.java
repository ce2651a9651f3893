package io.github.jcudacompat.examples.facade;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import jcuda.compat.CudaGraph;
import jcuda.compat.CudaModule;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;

/**
 * Solves {@code A x = b} for a symmetric, positive definite A. Every scalar stays on the device, so an iteration never
 * waits for the host, and one launch of a graph enqueues two of them. Closing the device frees the solver.
 */
public final class ConjugateGradients {
    public static final String SOURCE = """
            #define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

            // The divisor is zero once the solution is exact.
            __device__ double ratio(const double* a, const double* b) { return *b == 0 ? 0 : *a / *b; }

            __global__ void multiply(int n, const int* starts, const int* columns, const double* values,
                                     const double* p, double* q) {
                int row = INDEX;
                if (row >= n) return;
                double sum = 0;
                for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
                    sum += values[entry] * p[columns[entry]];
                }
                q[row] = sum;
            }

            __global__ void advance(int n, const double* rr, const double* pq, const double* p, const double* q,
                                    double* x, double* r) {
                int i = INDEX;
                if (i >= n) return;
                double alpha = ratio(rr, pq);
                x[i] += alpha * p[i];
                r[i] -= alpha * q[i];
            }

            __global__ void redirect(int n, const double* rrNext, const double* rr, const double* r, double* p) {
                int i = INDEX;
                if (i < n) p[i] = r[i] + ratio(rrNext, rr) * p[i];
            }
            """;

    private static final int ITERATIONS_BETWEEN_CHECKS = 20;

    private final CudaStream stream;
    private final CudaGraph twoIterations;
    private final Memory<double[]> x;
    private final Memory<double[]> rr;
    private final double normOfB;

    /** Starts from a solution of zeros. */
    public ConjugateGradients(Device gpu, SparseMatrix a, double[] b) {
        int n = a.order();
        CudaModule module = gpu.compileModule(SOURCE, List.of("multiply", "advance", "redirect"));
        Kernel multiply = module.kernel("multiply");
        Kernel advance = module.kernel("advance");
        Kernel redirect = module.kernel("redirect");

        Memory<int[]> starts = gpu.upload(a.rowStarts());
        Memory<int[]> columns = gpu.upload(a.columns());
        Memory<double[]> values = gpu.upload(a.values());
        Memory<double[]> r = gpu.allocate(double[].class, n);
        Memory<double[]> p = gpu.allocate(double[].class, n);
        Memory<double[]> q = gpu.allocate(double[].class, n);
        Memory<double[]> pq = gpu.allocate(double[].class, 1);
        Memory<double[]> rrNext = gpu.allocate(double[].class, 1);
        x = gpu.allocate(double[].class, n);
        rr = gpu.allocate(double[].class, 1);
        stream = gpu.createStream();
        Blas blas = Blas.open(gpu);
        blas.setStream(stream);

        x.clear();
        r.copyFrom(b);
        p.copyFrom(r);
        blas.dot(r, r, rr);
        normOfB = residual();

        Launch all = Launch.covering(n).on(stream);
        BiConsumer<Memory<double[]>, Memory<double[]>> iteration = (before, after) -> {
            multiply.launch(all, n, starts, columns, values, p, q);
            blas.dot(p, q, pq);
            advance.launch(all, n, before, pq, p, q, x, r);
            blas.dot(r, r, after);
            redirect.launch(all, n, after, before, r, p);
        };
        twoIterations = stream.capture(() -> {
            iteration.accept(rr, rrNext);
            iteration.accept(rrNext, rr);
        });
    }

    /** Solves Poisson's equation for an even load on a square. The argument is the points along a side, or else 500. */
    public static void main(String[] args) {
        SparseMatrix a = SparseMatrix.laplacian(args.length > 0 ? Integer.parseInt(args[0]) : 500);
        double[] b = new double[a.order()];
        Arrays.fill(b, 1);
        try (Device gpu = Device.open(0)) {
            ConjugateGradients solver = new ConjugateGradients(gpu, a, b);
            int iterations = solver.solve(1e-10, a.order());
            double error = Arrays.stream(a.times(solver.solution()))
                    .map(each -> Math.abs(each - 1))
                    .max()
                    .orElse(0);
            System.out.printf(
                    "%d unknowns took %d iterations. A x differs from b by %.1e at most.%n",
                    a.order(), iterations, error);
        }
    }

    /** Iterates until the residual is that fraction of b, or the limit is reached. Returns the iterations done. */
    public int solve(double tolerance, int limit) {
        int done = 0;
        while (done < limit && residual() > tolerance * normOfB) {
            enqueue(ITERATIONS_BETWEEN_CHECKS);
            done += ITERATIONS_BETWEEN_CHECKS;
        }
        return done;
    }

    /** Enqueues that many iterations, rounded up to an even number. */
    public void enqueue(int count) {
        for (int i = 0; i < count; i += 2) {
            twoIterations.launch(stream);
        }
    }

    /** Waits for the iterations, and returns the length of {@code b - A x}. */
    public double residual() {
        return Math.sqrt(rr.toArray()[0]);
    }

    public double[] solution() {
        return x.toArray();
    }
}
