package jcuda.jcublas;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.BiConsumer;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;

/** The hand-written bodies of the transfers from and to arrays of complex objects. */
final class ComplexTransferBodies {
    /** How one kind of complex number lies in memory. */
    private record Format<Z>(int bytes, BiConsumer<Z, ByteBuffer> write, BiConsumer<Z, ByteBuffer> read) {}

    /** The transfer of a plain array. */
    @FunctionalInterface
    private interface Transfer {
        int run(int elementBytes, Pointer host);
    }

    /** The elements of an array that a transfer touches. A vector is a matrix of one row. */
    private record Elements(String function, String parameter, int offset, int rows, int cols, int ld) {
        /** The elements from the first to the last, or none if cuBLAS is going to refuse the sizes. */
        int span(Object[] array) {
            long span = rows <= 0 || cols <= 0 || ld <= 0 ? 0 : (cols - 1L) * ld + rows;
            if (offset < 0) {
                throw new ArrayIndexOutOfBoundsException(
                        PointerArguments.describe(function, parameter) + " has no offset " + offset);
            }
            ArrayArguments.requireLength(function, parameter, array.length, offset + span);
            return (int) span;
        }

        <Z> void forEach(Z[] array, ByteBuffer plain, int bytes, BiConsumer<Z, ByteBuffer> action) {
            for (int col = 0; col < cols && plain.capacity() > 0; col++) {
                plain.position(col * ld * bytes);
                for (int index = offset + col * ld; index < offset + col * ld + rows; index++) {
                    if (array[index] == null) {
                        PointerArguments.require(function, parameter + "[" + index + "]", null);
                    }
                    action.accept(array[index], plain);
                }
            }
        }
    }

    private static final Format<cuComplex> SINGLE =
            new Format<>(2 * Float.BYTES, (z, plain) -> plain.putFloat(z.x).putFloat(z.y), (z, plain) -> {
                z.x = plain.getFloat();
                z.y = plain.getFloat();
            });
    private static final Format<cuDoubleComplex> DOUBLE =
            new Format<>(2 * Double.BYTES, (z, plain) -> plain.putDouble(z.x).putDouble(z.y), (z, plain) -> {
                z.x = plain.getDouble();
                z.y = plain.getDouble();
            });

    private ComplexTransferBodies() {}

    static int cublasSetVector(int n, cuComplex[] x, int offset, int incx, Pointer y, int incy) {
        return setVector(SINGLE, n, x, offset, incx, y, incy);
    }

    static int cublasSetVector(int n, cuDoubleComplex[] x, int offset, int incx, Pointer y, int incy) {
        return setVector(DOUBLE, n, x, offset, incx, y, incy);
    }

    static int cublasGetVector(int n, Pointer x, int incx, cuComplex[] y, int offset, int incy) {
        return getVector(SINGLE, n, x, incx, y, offset, incy);
    }

    static int cublasGetVector(int n, Pointer x, int incx, cuDoubleComplex[] y, int offset, int incy) {
        return getVector(DOUBLE, n, x, incx, y, offset, incy);
    }

    static int cublasSetMatrix(int rows, int cols, cuComplex[] a, int offset, int lda, Pointer b, int ldb) {
        return setMatrix(SINGLE, rows, cols, a, offset, lda, b, ldb);
    }

    static int cublasSetMatrix(int rows, int cols, cuDoubleComplex[] a, int offset, int lda, Pointer b, int ldb) {
        return setMatrix(DOUBLE, rows, cols, a, offset, lda, b, ldb);
    }

    static int cublasGetMatrix(int rows, int cols, Pointer a, int lda, cuComplex[] b, int offset, int ldb) {
        return getMatrix(SINGLE, rows, cols, a, lda, b, offset, ldb);
    }

    static int cublasGetMatrix(int rows, int cols, Pointer a, int lda, cuDoubleComplex[] b, int offset, int ldb) {
        return getMatrix(DOUBLE, rows, cols, a, lda, b, offset, ldb);
    }

    private static <Z> int setVector(Format<Z> format, int n, Z[] x, int offset, int incx, Pointer y, int incy) {
        Elements elements = new Elements("cublasSetVector", "x", offset, 1, n, incx);
        return upload(format, x, elements, (bytes, host) -> JCublas.cublasSetVector(n, bytes, host, incx, y, incy));
    }

    private static <Z> int getVector(Format<Z> format, int n, Pointer x, int incx, Z[] y, int offset, int incy) {
        Elements elements = new Elements("cublasGetVector", "y", offset, 1, n, incy);
        return download(format, y, elements, (bytes, host) -> JCublas.cublasGetVector(n, bytes, x, incx, host, incy));
    }

    private static <Z> int setMatrix(
            Format<Z> format, int rows, int cols, Z[] a, int offset, int lda, Pointer b, int ldb) {
        Elements elements = new Elements("cublasSetMatrix", "A", offset, rows, cols, lda);
        return upload(
                format, a, elements, (bytes, host) -> JCublas.cublasSetMatrix(rows, cols, bytes, host, lda, b, ldb));
    }

    private static <Z> int getMatrix(
            Format<Z> format, int rows, int cols, Pointer a, int lda, Z[] b, int offset, int ldb) {
        Elements elements = new Elements("cublasGetMatrix", "B", offset, rows, cols, ldb);
        return download(
                format, b, elements, (bytes, host) -> JCublas.cublasGetMatrix(rows, cols, bytes, a, lda, host, ldb));
    }

    private static <Z> int upload(Format<Z> format, Z[] array, Elements elements, Transfer transfer) {
        return transfer.run(format.bytes(), Pointer.to(flattened(format, array, elements)));
    }

    private static <Z> int download(Format<Z> format, Z[] array, Elements elements, Transfer transfer) {
        // Flattening first finds a null element before any other has changed.
        ByteBuffer plain = flattened(format, array, elements);
        int status = transfer.run(format.bytes(), Pointer.to(plain));
        elements.forEach(array, plain, format.bytes(), format.read());
        return status;
    }

    private static <Z> ByteBuffer flattened(Format<Z> format, Z[] array, Elements elements) {
        ByteBuffer plain = ByteBuffer.allocate(Math.multiplyExact(elements.span(array), format.bytes()))
                .order(ByteOrder.nativeOrder());
        elements.forEach(array, plain, format.bytes(), format.write());
        return plain;
    }
}
