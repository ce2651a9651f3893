package jcuda.compat.blas;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.compat.Device;
import jcuda.compat.Memory;

/** Gives products of matrices to cuBLAS, singly or in a batch. */
record Products<A>(Device device, Handle handle, double alpha, double beta) {

    void multiply(Product<A> product) {
        Matrix<A> a = product.a();
        Matrix<A> b = product.b();
        Matrix<A> c = product.c();
        Precision precision = Precision.of(device, product.memories());
        handle.compute(
                precision.function("gemm"),
                product.memories(),
                (cublas, h, frame) -> precision
                        .<Routines.Gemm>pick(cublas::cublasSgemm_v2, cublas::cublasDgemm_v2)
                        .call(
                                h,
                                a.operation(),
                                b.operation(),
                                c.rows(),
                                c.columns(),
                                a.columns(),
                                precision.scalar(frame, alpha),
                                a.memory().address(),
                                a.stride(),
                                b.memory().address(),
                                b.stride(),
                                precision.scalar(frame, beta),
                                c.memory().address(),
                                c.stride()));
    }

    void multiplyAll(List<Product<A>> batch) {
        for (int i = 1; i < batch.size(); i++) {
            if (!batch.get(i).shape().equals(batch.get(0).shape())) {
                throw new IllegalArgumentException(
                        "Product " + i + " of the batch differs from the first in a shape, a layout or a stride");
            }
        }
        long[] a = addresses(batch, Product::a);
        long[] b = addresses(batch, Product::b);
        long[] c = addresses(batch, Product::c);
        if (batch.get(0).c().memory().length() > 0
                && LongStream.of(c).distinct().count() < c.length) {
            throw new IllegalArgumentException("Two products of the batch have the same result");
        }
        if (Stream.of(a, b, c).allMatch(Products::isEvenlySpaced)) {
            multiplyStrided(batch, a, b, c);
        } else {
            // Closing the table waits for the work that reads it.
            try (Memory<long[]> table = device.upload(
                    Stream.of(a, b, c).flatMapToLong(LongStream::of).toArray())) {
                multiplyListed(batch, table);
            }
        }
    }

    private void multiplyStrided(List<Product<A>> batch, long[] a, long[] b, long[] c) {
        Precision precision = Precision.of(device, memoriesOf(batch));
        Product<A> first = batch.get(0);
        int bytes = precision.pick(Float.BYTES, Double.BYTES);
        handle.compute(
                precision.function("gemmStridedBatched"),
                memoriesOf(batch),
                (cublas, h, frame) -> precision
                        .<Routines.GemmStrided>pick(
                                cublas::cublasSgemmStridedBatched, cublas::cublasDgemmStridedBatched)
                        .call(
                                h,
                                first.a().operation(),
                                first.b().operation(),
                                first.c().rows(),
                                first.c().columns(),
                                first.a().columns(),
                                precision.scalar(frame, alpha),
                                a[0],
                                first.a().stride(),
                                spacing(a) / bytes,
                                b[0],
                                first.b().stride(),
                                spacing(b) / bytes,
                                precision.scalar(frame, beta),
                                c[0],
                                first.c().stride(),
                                spacing(c) / bytes,
                                batch.size()));
    }

    private void multiplyListed(List<Product<A>> batch, Memory<long[]> addresses) {
        long table = addresses.address();
        Precision precision = Precision.of(device, memoriesOf(batch));
        Product<A> first = batch.get(0);
        long listBytes = (long) batch.size() * Long.BYTES;
        handle.compute(
                precision.function("gemmBatched"),
                Stream.<Memory<?>>concat(memoriesOf(batch).stream(), Stream.of(addresses))
                        .toList(),
                (cublas, h, frame) -> precision
                        .<Routines.GemmBatched>pick(cublas::cublasSgemmBatched, cublas::cublasDgemmBatched)
                        .call(
                                h,
                                first.a().operation(),
                                first.b().operation(),
                                first.c().rows(),
                                first.c().columns(),
                                first.a().columns(),
                                precision.scalar(frame, alpha),
                                table,
                                first.a().stride(),
                                table + listBytes,
                                first.b().stride(),
                                precision.scalar(frame, beta),
                                table + 2 * listBytes,
                                first.c().stride(),
                                batch.size()));
    }

    private List<Memory<A>> memoriesOf(List<Product<A>> batch) {
        return batch.stream().flatMap(product -> product.memories().stream()).toList();
    }

    private long[] addresses(List<Product<A>> batch, Function<Product<A>, Matrix<A>> operand) {
        return batch.stream()
                .map(operand)
                .mapToLong(matrix -> matrix.memory().address())
                .toArray();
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
