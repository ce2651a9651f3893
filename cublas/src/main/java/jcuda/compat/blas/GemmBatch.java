package jcuda.compat.blas;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.internal.facade.Capture;
import jcuda.compat.internal.shape.Footprint;

/** Products of matrices that cuBLAS computes in one call, and so at the same time. */
final class GemmBatch {
    private final Device device;
    private final SharedHandle handle;
    private final List<GemmOperands> products;
    private final GemmOperands first;

    /** The batch is not empty. */
    GemmBatch(Device device, SharedHandle handle, List<GemmOperands> batch) {
        this.device = device;
        this.handle = handle;
        this.products = batch.stream().map(GemmOperands::withColumnMajorResult).toList();
        this.first = products.get(0);
    }

    void multiply(Scalar alpha, Scalar beta) {
        Operands operands = check(alpha, beta);
        long[] a = addresses(GemmOperands::a);
        long[] b = addresses(GemmOperands::b);
        long[] c = addresses(GemmOperands::c);
        if (Stream.of(a, b, c).allMatch(GemmBatch::isEvenlySpaced)) {
            int bytes = operands.precision().bytes();
            handle.compute(
                    operands,
                    call -> declared(call)
                            .routines()
                            .gemmStridedBatched(
                                    first.a().operation(),
                                    first.b().operation(),
                                    first.c().rows(),
                                    first.c().columns(),
                                    first.a().columns(),
                                    call.at(alpha),
                                    a[0],
                                    first.a().stride(),
                                    spacing(a) / bytes,
                                    b[0],
                                    first.b().stride(),
                                    spacing(b) / bytes,
                                    call.at(beta),
                                    c[0],
                                    first.c().stride(),
                                    spacing(c) / bytes,
                                    products.size()));
            return;
        }
        if (Capture.current() != null) {
            throw new IllegalStateException("A batch can be part of a graph only if its matrices are evenly spaced");
        }
        long listBytes = (long) products.size() * Long.BYTES;
        // Closing the table waits for the work that reads it.
        try (Memory<long[]> table =
                device.upload(Stream.of(a, b, c).flatMapToLong(LongStream::of).toArray())) {
            handle.compute(
                    operands,
                    call -> declared(call)
                            .routines()
                            .gemmBatched(
                                    first.a().operation(),
                                    first.b().operation(),
                                    first.c().rows(),
                                    first.c().columns(),
                                    first.a().columns(),
                                    call.at(alpha),
                                    call.at(table),
                                    first.a().stride(),
                                    call.at(table) + listBytes,
                                    first.b().stride(),
                                    call.at(beta),
                                    call.at(table) + 2 * listBytes,
                                    first.c().stride(),
                                    products.size()));
        }
    }

    private Operands check(Scalar alpha, Scalar beta) {
        Operands operands = Operands.writing(device, first.c()).scaledBy(alpha, beta);
        List<Integer> shape = first.shape();
        for (int i = 0; i < products.size(); i++) {
            if (!products.get(i).shape().equals(shape)) {
                throw new IllegalArgumentException(
                        "Product " + i + " of the batch differs from the first in a shape, a layout or a stride");
            }
            products.get(i).matrices().forEach(matrix -> operands.including(matrix.memory()));
        }
        Stream<Footprint> factors = products.stream()
                .filter(product -> !alpha.isKnownToBeZero())
                .flatMap(product ->
                        Stream.of(product.a().footprint(), product.b().footprint()));
        Stream<Footprint> scalars = Stream.of(alpha, beta)
                .flatMap(scalar -> scalar.memories().stream())
                .map(Operands::footprintOf);
        requireApart(Stream.concat(factors, scalars));
        return operands;
    }

    /** Sorts the columns of all results, since comparing each matrix with each other would take quadratic time. */
    private void requireApart(Stream<Footprint> read) {
        long width = first.c().footprint().width();
        if (width == 0) {
            return;
        }
        long[] starts = products.stream()
                .map(product -> product.c().footprint())
                .flatMapToLong(GemmBatch::startsOf)
                .sorted()
                .toArray();
        if (IntStream.range(1, starts.length).anyMatch(i -> starts[i] - starts[i - 1] < width)) {
            throw new IllegalArgumentException("Two products of the batch have the same result, or a part of it");
        }
        boolean overwritten = read.distinct()
                .filter(input -> input.width() > 0 && anyBetween(starts, input.address() - width, input.end()))
                .anyMatch(input ->
                        startsOf(input).anyMatch(start -> anyBetween(starts, start - width, start + input.width())));
        if (overwritten) {
            throw new IllegalArgumentException("A result of the batch would be written over one of its factors");
        }
    }

    private RoutineCall declared(RoutineCall call) {
        products.stream().flatMap(GemmOperands::matrices).forEach(call::at);
        return call;
    }

    private long[] addresses(Function<GemmOperands, Matrix<?>> operand) {
        return products.stream()
                .map(operand)
                .mapToLong(matrix -> matrix.footprint().address())
                .toArray();
    }

    private static LongStream startsOf(Footprint footprint) {
        return LongStream.range(0, footprint.runs()).map(footprint::startOf);
    }

    /** Neither bound counts. */
    private static boolean anyBetween(long[] sorted, long low, long high) {
        int found = Arrays.binarySearch(sorted, low);
        int next = found >= 0 ? found + 1 : -found - 1;
        return next < sorted.length && sorted[next] < high;
    }

    private static boolean isEvenlySpaced(long[] addresses) {
        long spacing = spacing(addresses);
        return spacing >= 0
                && IntStream.range(0, addresses.length).allMatch(i -> addresses[i] == addresses[0] + i * spacing);
    }

    private static long spacing(long[] addresses) {
        return addresses.length < 2 ? 0 : addresses[1] - addresses[0];
    }
}
