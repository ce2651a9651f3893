package io.github.jcudacompat.siblings.conformance;

import static jcuda.jcusparse.JCusparse.cusparseCreateBlockedEll;
import static jcuda.jcusparse.JCusparse.cusparseCreateCsr;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnMat;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnVec;
import static jcuda.jcusparse.JCusparse.cusparseCreateSpVec;
import static jcuda.jcusparse.JCusparse.cusparseCsrSetStridedBatch;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnMat;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpMat;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpVec;
import static jcuda.jcusparse.JCusparse.cusparseDnMatSetStridedBatch;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_COL;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_ROW;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMemsetAsync;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.cudaDataType;
import jcuda.jcusparse.cusparseDnMatDescr;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.jcusparse.cusparseSpVecDescr;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** cuSPARSE's products in 16 and 8 bits, in the Blocked ELL format, and in batches. All numbers are exact. */
class NarrowSparseConformanceTest extends WithHandles {
    private static final int N = 16;
    private static final int BLOCK = 4;

    private final Matrix a = whole(3).where((i, j) -> (i + 2 * j) % 3 == 0);
    private final Matrix b = whole(4);

    NarrowSparseConformanceTest() {
        super(Precision.S);
    }

    @ParameterizedTest
    @CsvSource({
        "CUDA_R_16F, CUDA_R_16F, CUDA_R_32F",
        "CUDA_R_16F, CUDA_R_32F, CUDA_R_32F",
        "CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F",
        "CUDA_R_8I, CUDA_R_32I, CUDA_R_32I",
        "CUDA_R_8I, CUDA_R_32F, CUDA_R_32F"
    })
    void mixedPrecision(Type operands, Type result, Type computed) {
        Pointer y = result.upload(b.part(0, 1, N, 1));
        List<Object> arguments = List.of(
                0,
                computed.host(Matrix.column(2)),
                csr(a, operands).asConst(),
                vector(operands.upload(b), operands).asConst(),
                computed.host(Matrix.column(-1)),
                vector(y, result),
                computed.code,
                0);

        sparse("SpMV", arguments, workspace(size -> sparse("SpMV_bufferSize", arguments, size)));

        result.check(
                a.times(b.part(0, 0, N, 1)).scaled(2).plus(b.part(0, 1, N, 1).scaled(-1)), y);
    }

    /** The products are a tie to an even number, a tie to an odd one, a subnormal number, and too large. */
    @ParameterizedTest
    @CsvSource({
        "CUDA_R_16F, 0x1.002p0, 0x3C00", "CUDA_R_16F, 0x1.006p0, 0x3C02", "CUDA_R_16F, -0x1.8p-23, 0x8003",
        "CUDA_R_16F, 65520, 0x7C00", "CUDA_R_16BF, 0x1.01p0, 0x3F80", "CUDA_R_16BF, -0x1.FFp0, 0xC000"
    })
    void aResultIsRoundedToTheNearest(Type type, float factor, int bits) {
        Pointer y = type.upload(Matrix.of(N, 1, (i, j) -> 0));
        cusparseSpVecDescr x = owned(
                new cusparseSpVecDescr(),
                made -> cusparseCreateSpVec(
                        made, N, 1, Ints.upload(0), type.upload(Matrix.column(1)), CUSPARSE_INDEX_32I, 0, type.code),
                made -> cusparseDestroySpVec(made.asConst()));

        sparse("Axpby", Matrix.column(factor), x.asConst(), Matrix.column(0), vector(y, type));

        assertEquals(bits, Ints.download(y, 1)[0]);
    }

    @Test
    void blockedEllIsFilledAndMultiplied() {
        Type half = Type.CUDA_R_16F;
        int[] chosen = {1, 3, 0, 2, 2, 3, 0, 3};
        Pointer indices = Ints.upload(chosen);
        Matrix kept = whole(5).where(
                        (i, j) -> chosen[i / BLOCK * 2] == j / BLOCK || chosen[i / BLOCK * 2 + 1] == j / BLOCK)
                .where((i, j) -> i < 3 * BLOCK || j < 3 * BLOCK);
        Pointer values = half.upload(Matrix.of(N, 2 * BLOCK, (i, j) -> 0));
        Pointer c = half.upload(b);
        cusparseSpMatDescr blocked = matrix(made -> cusparseCreateBlockedEll(
                made, N, N, BLOCK, 2 * BLOCK, indices, values, CUSPARSE_INDEX_32I, 0, half.code));
        List<Object> filling = List.of(
                dense(half.upload(kept.transposed()), half, CUSPARSE_ORDER_ROW).asConst(), blocked, 0);
        List<Object> product = List.of(
                0,
                0,
                Matrix.column(1),
                blocked.asConst(),
                dense(half.upload(b), half, CUSPARSE_ORDER_COL).asConst(),
                Matrix.column(1),
                dense(c, half, CUSPARSE_ORDER_COL),
                p.type,
                0);

        Pointer workspace = workspace(size -> sparse("DenseToSparse_bufferSize", filling, size));
        sparse("DenseToSparse_analysis", filling, workspace);
        sparse("DenseToSparse_convert", filling, workspace);
        // The last block has only zeros, so it may be marked as unused.
        cudaMemsetAsync(indices.withByteOffset(7L * Integer.BYTES), -1, Integer.BYTES, stream);
        sparse("SpMM", product, workspace(size -> sparse("SpMM_bufferSize", product, size)));

        half.check(kept.part(0, BLOCK, 1, BLOCK).beside(kept.part(0, 3 * BLOCK, 1, BLOCK)), values);
        half.check(kept.times(b).plus(b), c);
    }

    @Test
    void batchOfSampledProducts() {
        Type single = Type.CUDA_R_32F;
        Matrix other = whole(6);
        int nnz = a.nonZeros().length;
        int[] indices = Csr.indicesOf(a);
        Pointer values = p.room(nnz, 2);
        cusparseDnMatDescr left = dense(p.upload(b.beside(other)), single, CUSPARSE_ORDER_COL);
        cusparseDnMatDescr right = dense(p.upload(other.beside(b)), single, CUSPARSE_ORDER_COL);
        cusparseSpMatDescr result = matrix(made -> cusparseCreateCsr(
                made,
                N,
                N,
                nnz,
                Ints.upload(Csr.offsetsOf(a)),
                Ints.upload(
                        IntStream.range(0, 2 * nnz).map(i -> indices[i % nnz]).toArray()),
                values,
                CUSPARSE_INDEX_32I,
                CUSPARSE_INDEX_32I,
                0,
                p.type));
        cusparseDnMatSetStridedBatch(left, 2, N * N);
        cusparseDnMatSetStridedBatch(right, 2, N * N);
        cusparseCsrSetStridedBatch(result, 2, 0, nnz);
        List<Object> arguments =
                List.of(0, 0, Matrix.column(1), left.asConst(), right.asConst(), Matrix.column(0), result, p.type, 0);

        sparse("SDDMM", arguments, workspace(size -> sparse("SDDMM_bufferSize", arguments, size)));

        p.check(sampled(b.times(other)).beside(sampled(other.times(b))), values);
    }

    private Matrix sampled(Matrix product) {
        return product.transposed().reshaped(N * N, 1).rowsAt(a.nonZeros());
    }

    /** Whole numbers from -2 to 2, without 0. */
    private static Matrix whole(int seed) {
        Random random = new Random(seed);
        return Matrix.of(N, N, (i, j) -> (1 + random.nextInt(2)) * (random.nextBoolean() ? 1 : -1));
    }

    private cusparseSpMatDescr csr(Matrix matrix, Type type) {
        return matrix(made -> cusparseCreateCsr(
                made,
                N,
                N,
                matrix.nonZeros().length,
                Ints.upload(Csr.offsetsOf(matrix)),
                Ints.upload(Csr.indicesOf(matrix)),
                type.upload(Csr.valuesOf(matrix)),
                CUSPARSE_INDEX_32I,
                CUSPARSE_INDEX_32I,
                0,
                type.code));
    }

    private cusparseSpMatDescr matrix(Consumer<cusparseSpMatDescr> create) {
        return owned(new cusparseSpMatDescr(), create, made -> cusparseDestroySpMat(made.asConst()));
    }

    private cusparseDnVecDescr vector(Pointer values, Type type) {
        return owned(
                new cusparseDnVecDescr(),
                made -> cusparseCreateDnVec(made, N, values, type.code),
                made -> cusparseDestroyDnVec(made.asConst()));
    }

    private cusparseDnMatDescr dense(Pointer values, Type type, int order) {
        return owned(
                new cusparseDnMatDescr(),
                made -> cusparseCreateDnMat(made, N, N, N, values, type.code, order),
                made -> cusparseDestroyDnMat(made.asConst()));
    }

    /** Stores small whole numbers. */
    enum Type {
        CUDA_R_32F(cudaDataType.CUDA_R_32F),
        CUDA_R_16F(cudaDataType.CUDA_R_16F),
        CUDA_R_16BF(cudaDataType.CUDA_R_16BF),
        CUDA_R_32I(cudaDataType.CUDA_R_32I),
        CUDA_R_8I(cudaDataType.CUDA_R_8I);

        final int code;

        Type(int code) {
            this.code = code;
        }

        Pointer host(Matrix matrix) {
            return Pointer.to(bytesOf(matrix));
        }

        Pointer upload(Matrix matrix) {
            return DeviceMemory.holding(host(matrix), bytesOf(matrix).length);
        }

        void check(Matrix expected, Pointer device) {
            cudaDeviceSynchronize();
            assertArrayEquals(bytesOf(expected), DeviceMemory.read(device, bytesOf(expected).length));
        }

        private byte[] bytesOf(Matrix matrix) {
            ByteBuffer bytes =
                    ByteBuffer.allocate(matrix.re.length * Float.BYTES).order(ByteOrder.nativeOrder());
            for (double number : matrix.re) {
                int bits = Float.floatToIntBits((int) number);
                // A half has its exponent's bias at 15 instead of 127, and 13 bits less of the fraction.
                int half = bits == 0 ? 0 : bits >>> 31 << 15 | ((bits & Integer.MAX_VALUE) >> 13) - (127 - 15 << 10);
                switch (this) {
                    case CUDA_R_16F -> bytes.putShort((short) half);
                    case CUDA_R_16BF -> bytes.putShort((short) (bits >> 16));
                    case CUDA_R_32I -> bytes.putInt((int) number);
                    case CUDA_R_8I -> bytes.put((byte) number);
                    default -> bytes.putInt(bits);
                }
            }
            return Arrays.copyOf(bytes.array(), bytes.position());
        }
    }
}
