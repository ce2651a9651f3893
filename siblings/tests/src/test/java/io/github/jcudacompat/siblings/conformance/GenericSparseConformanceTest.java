package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.jcusparse.JCusparse.cusparseCreateCoo;
import static jcuda.jcusparse.JCusparse.cusparseCreateCsc;
import static jcuda.jcusparse.JCusparse.cusparseCreateCsr;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnMat;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnVec;
import static jcuda.jcusparse.JCusparse.cusparseCreateSpVec;
import static jcuda.jcusparse.JCusparse.cusparseCsrSetPointers;
import static jcuda.jcusparse.JCusparse.cusparseCsrSetStridedBatch;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnMat;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpMat;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpVec;
import static jcuda.jcusparse.JCusparse.cusparseDnMatSetStridedBatch;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_getNumProducts;
import static jcuda.jcusparse.JCusparse.cusparseSpMMOp;
import static jcuda.jcusparse.JCusparse.cusparseSpMatSetAttribute;
import static jcuda.jcusparse.cusparseFillMode.CUSPARSE_FILL_MODE_UPPER;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_COL;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_ROW;
import static jcuda.jcusparse.cusparseSpGEMMAlg.CUSPARSE_SPGEMM_ALG2;
import static jcuda.jcusparse.cusparseSpGEMMAlg.CUSPARSE_SPGEMM_ALG3;
import static jcuda.jcusparse.cusparseSpGEMMAlg.CUSPARSE_SPGEMM_DEFAULT;
import static jcuda.jcusparse.cusparseSpMatAttribute.CUSPARSE_SPMAT_FILL_MODE;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcCreateProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcDestroyProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetLTOIR;
import static jcuda.nvrtc.JNvrtc.nvrtcGetLTOIRSize;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.Results;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseConstSpMatDescr;
import jcuda.jcusparse.cusparseDnMatDescr;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseSpGEMMDescr;
import jcuda.jcusparse.cusparseSpMMOpPlan;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.jcusparse.cusparseSpSMDescr;
import jcuda.jcusparse.cusparseSpSVDescr;
import jcuda.jcusparse.cusparseSpVecDescr;
import jcuda.nvrtc.nvrtcProgram;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The routines of cuSPARSE's generic API. */
@ParameterizedClass
@EnumSource(names = {"S", "Z"})
class GenericSparseConformanceTest extends WithHandles {
    private static final int M = 7;
    private static final int K = 6;
    private static final int N = 5;
    private static final int INDEX = CUSPARSE_INDEX_32I;

    GenericSparseConformanceTest(Precision precision) {
        super(precision);
    }

    @Test
    void vectors() {
        int[] places = {1, 2, 5};
        Matrix x = p.random(M, 1, 3).where((i, j) -> Arrays.binarySearch(places, i) >= 0);
        Matrix y = p.random(M, 1, 4);
        Pointer values = p.upload(x.rowsAt(places));
        Pointer dense = p.upload(y);
        cusparseSpVecDescr packed = owned(
                new cusparseSpVecDescr(),
                made -> cusparseCreateSpVec(made, M, 3, Ints.upload(places), values, INDEX, 0, p.type),
                made -> cusparseDestroySpVec(made.asConst()));
        cusparseDnVecDescr whole = vector(dense, M);
        Pointer dot = pinned();

        List<Object> operands = List.of(0, packed.asConst(), whole.asConst(), dot, p.type);
        sparse("SpVV", operands, workspace(size -> sparse("SpVV_bufferSize", operands, size)));
        cudaDeviceSynchronize();
        p.check(x.transposed().times(y), p.of(filled(new byte[p.bytes()], dot.getByteBuffer()::get), 1, 1));

        sparse("Axpby", alpha, packed.asConst(), beta, whole);
        p.check(updated(x, y), dense);
        sparse("Scatter", packed.asConst(), whole);
        p.check(x.rowsAt(places), p.download(dense, M, 1).rowsAt(places));
        sparse("Rot", pinned(Matrix.column(2)), pinned(Matrix.column(1)), packed, whole);
        p.check(x.rowsAt(places).scaled(3), values);
        sparse("Gather", whole.asConst(), packed);
        p.check(x.rowsAt(places), values);
    }

    @Test
    void timesVectorInEachFormat() {
        Matrix a = p.sparse(M, K, 3);
        Csr rows = Csr.of(p, a, 1);
        Csr columns = Csr.of(p, a.transposed(), 0);
        Pointer rowIndices =
                Ints.upload(Arrays.stream(a.nonZeros()).map(place -> place / K).toArray(), 1);
        for (cusparseSpMatDescr matrix : List.of(
                describe(rows),
                sparseMatrix(made -> cusparseCreateCsc(
                        made,
                        M,
                        K,
                        columns.nnz(),
                        columns.offsets(),
                        columns.indices(),
                        columns.values(),
                        INDEX,
                        INDEX,
                        0,
                        p.type)),
                sparseMatrix(made -> cusparseCreateCoo(
                        made, M, K, rows.nnz(), rowIndices, rows.indices(), rows.values(), INDEX, 1, p.type)))) {
            for (int operation = 0; operation < (p.isComplex() ? 3 : 2); operation++) {
                Matrix x = p.random(a.after(operation).cols, 1, 4);
                Matrix y = p.random(a.after(operation).rows, 1, 5);
                Pointer result = p.upload(y);
                List<Object> operands = List.of(
                        operation,
                        alpha,
                        matrix.asConst(),
                        vector(p.upload(x), x.rows).asConst(),
                        beta,
                        vector(result, y.rows),
                        p.type,
                        0);

                sparse("SpMV", operands, workspace(size -> sparse("SpMV_bufferSize", operands, size)));

                p.check(updated(a.after(operation).times(x), y), result);
            }
        }
    }

    @Test
    void timesABatchOfMatrices() {
        Matrix a = p.sparse(M, K, 3);
        Matrix b = p.random(K, 2 * N, 4);
        Matrix c = p.random(M, 2 * N, 5);
        Pointer result = p.upload(c);
        cusparseSpMatDescr left = describe(Csr.of(p, a, 0));
        cusparseDnMatDescr right = matrix(p.upload(b), K, N);
        cusparseDnMatDescr target = matrix(result, M, N);
        cusparseCsrSetStridedBatch(left, 2, 0, 0);
        cusparseDnMatSetStridedBatch(right, 2, K * N);
        cusparseDnMatSetStridedBatch(target, 2, M * N);
        List<Object> operands = List.of(0, 0, alpha, left.asConst(), right.asConst(), beta, target, p.type, 0);
        Pointer workspace = workspace(size -> sparse("SpMM_bufferSize", operands, size));

        sparse("SpMM_preprocess", operands, workspace);
        sparse("SpMM", operands, workspace);

        p.check(updated(a.times(b), c), result);
    }

    @Test
    void sampledProduct() {
        Matrix a = p.random(M, K, 3);
        Matrix b = p.random(K, N, 4);
        Matrix c = p.sparse(M, N, 5);
        Csr result = Csr.of(p, c, 0);
        List<Object> operands = List.of(
                0,
                0,
                alpha,
                matrix(p.upload(a), M, K).asConst(),
                matrix(p.upload(b), K, N).asConst(),
                beta,
                describe(result),
                p.type,
                0);
        Pointer workspace = workspace(size -> sparse("SDDMM_bufferSize", operands, size));

        sparse("SDDMM_preprocess", operands, workspace);
        sparse("SDDMM", operands, workspace);

        p.check(updated(a.times(b).where((i, j) -> c.abs(i, j) != 0), c), result.download());
    }

    @Test
    void denseToSparseAndBack() {
        Matrix a = p.sparse(M, N, 3);
        Csr stored = Csr.room(p, M, N, 0);
        Pointer back = p.room(M, N);
        cusparseSpMatDescr sparseOne = describeEmpty(stored);
        List<Object> there = List.of(matrix(p.upload(a), M, N).asConst(), sparseOne, 0);
        List<Object> andBack = List.of(sparseOne.asConst(), matrix(back, M, N), 0);

        Pointer workspace = workspace(size -> sparse("DenseToSparse_bufferSize", there, size));
        sparse("DenseToSparse_analysis", there, workspace);
        cusparseCsrSetPointers(sparseOne, stored.offsets(), stored.indices(), stored.values());
        sparse("DenseToSparse_convert", there, workspace);
        sparse("SparseToDense", andBack, workspace(size -> sparse("SparseToDense_bufferSize", andBack, size)));

        p.check(a, stored.download());
        p.check(a, back);
    }

    @Test
    void productOfSparseMatrices() {
        for (int algorithm : List.of(CUSPARSE_SPGEMM_DEFAULT, CUSPARSE_SPGEMM_ALG3)) {
            Matrix a = p.sparse(M, K, 3);
            Matrix b = p.sparse(K, N, 4);
            Csr c = Csr.room(p, M, N, 0);
            cusparseSpMatDescr result = describeEmpty(c);
            cusparseSpGEMMDescr state = productState();
            List<Object> operands = List.of(
                    0,
                    0,
                    alpha,
                    describe(Csr.of(p, a, 0)).asConst(),
                    describe(Csr.of(p, b, 0)).asConst(),
                    Matrix.column(0),
                    result,
                    p.type,
                    algorithm,
                    state);
            long[] size = new long[1];

            inTwoCalls("SpGEMM_workEstimation", operands, List.of());
            if (algorithm == CUSPARSE_SPGEMM_ALG3) {
                inTwoCalls("SpGEMM_estimateMemory", List.of(operands, 0.5f), List.of(size));
            } else {
                sparse("SpGEMM_compute", operands, size, null);
            }
            sparse("SpGEMM_compute", operands, size, DeviceMemory.zeroed(size[0]));
            cusparseCsrSetPointers(result, c.offsets(), c.indices(), c.values());
            sparse("SpGEMM_copy", operands);

            p.check(a.times(b).scaled(alpha), c.download());
        }
    }

    @Test
    void multiplicationsOfAProduct() {
        cusparseSpGEMMDescr state = productState();
        cusparseConstSpMatDescr full = describe(Csr.of(p, p.random(N, N, 3), 0)).asConst();

        inTwoCalls(
                "SpGEMM_workEstimation",
                List.of(
                        0,
                        0,
                        alpha,
                        full,
                        full,
                        Matrix.column(0),
                        describeEmpty(Csr.room(p, N, N, 0)),
                        p.type,
                        CUSPARSE_SPGEMM_ALG2,
                        state),
                List.of());

        assertEquals(N * N * N, longOf(count -> cusparseSpGEMM_getNumProducts(state, count)));
    }

    @Test
    void productWhosePatternIsReused() {
        Matrix a = p.sparse(M, K, 3);
        Matrix b = p.sparse(K, N, 4);
        Csr c = Csr.room(p, M, N, 0);
        cusparseSpMatDescr result = describeEmpty(c);
        cusparseSpGEMMDescr state = productState();
        List<Object> factors = List.of(
                describe(Csr.of(p, a, 0)).asConst(), describe(Csr.of(p, b, 0)).asConst());
        List<Object> operands = List.of(0, 0, factors, result, 0, state);
        long[][] sizes = new long[3][1];

        inTwoCalls("SpGEMMreuse_workEstimation", operands, List.of());
        sparse("SpGEMMreuse_nnz", operands, sizes[0], null, sizes[1], null, sizes[2], null);
        sparse(
                "SpGEMMreuse_nnz",
                operands,
                Stream.of(sizes)
                        .map(size -> List.of(size, DeviceMemory.zeroed(size[0])))
                        .toList());
        cusparseCsrSetPointers(result, c.offsets(), c.indices(), c.values());
        inTwoCalls("SpGEMMreuse_copy", operands, List.of());
        sparse("SpGEMMreuse_compute", 0, 0, alpha, factors, Matrix.column(0), result, p.type, 0, state);

        p.check(a.times(b).scaled(alpha), c.download());
    }

    @Test
    void triangularSolves() {
        Matrix a = p.sparseDefinite(M, 3).upper();
        Matrix b = p.random(M, N, 4);
        cusparseSpMatDescr triangle = describe(Csr.of(p, a, 0));
        Pointer upper = pinned();
        upper.getByteBuffer().putInt(CUSPARSE_FILL_MODE_UPPER);
        cusparseSpMatSetAttribute(triangle, CUSPARSE_SPMAT_FILL_MODE, upper, Integer.BYTES);
        Pointer x = p.room(M, 1);
        Pointer several = p.room(M, N);
        List<Object> one = List.of(
                0,
                alpha,
                triangle.asConst(),
                vector(p.upload(b), M).asConst(),
                vector(x, M),
                p.type,
                0,
                owned(
                        new cusparseSpSVDescr(),
                        JCusparse::cusparseSpSV_createDescr,
                        JCusparse::cusparseSpSV_destroyDescr));
        List<Object> many = List.of(
                1,
                0,
                alpha,
                triangle.asConst(),
                matrix(p.upload(b), M, N).asConst(),
                matrix(several, M, N),
                p.type,
                0,
                owned(
                        new cusparseSpSMDescr(),
                        JCusparse::cusparseSpSM_createDescr,
                        JCusparse::cusparseSpSM_destroyDescr));

        sparse("SpSV_analysis", one, workspace(size -> sparse("SpSV_bufferSize", one, size)));
        sparse("SpSV_solve", one);
        sparse("SpSM_analysis", many, workspace(size -> sparse("SpSM_bufferSize", many, size)));
        sparse("SpSM_solve", many);

        p.check(b.part(0, 0, M, 1).scaled(alpha), a.times(p.download(x, M, 1)));
        p.check(b.scaled(alpha), a.transposed().times(p.download(several, M, N)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void theFormsWithoutReadOnlyDescriptors() {
        Matrix a = p.sparse(M, K, 3);
        Matrix x = p.random(K, 1, 4);
        Pointer result = p.room(M, 1);
        List<Object> operands = List.of(
                0,
                alpha,
                describe(Csr.of(p, a, 0)),
                vector(p.upload(x), K),
                Matrix.column(0),
                vector(result, M),
                p.type,
                0);

        sparse("SpMV", operands, workspace(size -> sparse("SpMV_bufferSize", operands, size)));

        p.check(a.times(x).scaled(alpha), result);
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    @Tag(Conformance.CORRECTED)
    void productWithOperatorsOfOurOwn() {
        Precision s = Precision.S;
        // A row without entries would keep its old values.
        Matrix a = s.random(M, K, 3).where((i, j) -> (i + j) % 2 == 0);
        Matrix b = s.random(K, N, 4);
        Matrix c = s.random(M, N, 5);
        Csr stored = Csr.of(s, a, 0);
        Pointer result = s.upload(c.transposed());
        BiFunction<Pointer, Integer, cusparseDnMatDescr> byRows = (values, rows) -> owned(
                new cusparseDnMatDescr(),
                made -> cusparseCreateDnMat(made, rows, N, N, values, s.type, CUSPARSE_ORDER_ROW),
                made -> cusparseDestroyDnMat(made.asConst()));
        cusparseSpMatDescr left = sparseMatrix(made -> cusparseCreateCsr(
                made,
                M,
                K,
                stored.nnz(),
                stored.offsets(),
                stored.indices(),
                stored.values(),
                INDEX,
                INDEX,
                0,
                s.type));
        List<Object> operators =
                List.of(linkable("add_op", "x + y"), linkable("mul_op", "2 * x * y"), linkable("epilogue", "x - y"));
        long[] size = new long[1];
        cusparseSpMMOpPlan plan = owned(
                new cusparseSpMMOpPlan(),
                made -> sparse(
                        "SpMMOp_createPlan",
                        made,
                        0,
                        0,
                        left.asConst(),
                        byRows.apply(s.upload(b.transposed()), K).asConst(),
                        byRows.apply(result, M),
                        s.type,
                        0,
                        operators,
                        size),
                JCusparse::cusparseSpMMOp_destroyPlan);

        cusparseSpMMOp(plan, DeviceMemory.zeroed(size[0]));

        s.check(a.times(b).scaled(2).plus(c.scaled(-1)).transposed(), result);
    }

    /** A function of two floats in NVRTC's form for link-time optimisation, and its size. */
    private static List<Object> linkable(String name, String expression) {
        nvrtcProgram program = new nvrtcProgram();
        nvrtcCreateProgram(
                program,
                "__device__ float " + name + "(float x, float y) { return " + expression + "; }",
                name,
                0,
                null,
                null);
        nvrtcCompileProgram(program, 2, new String[] {"-dlto", "-rdc=true"});
        byte[] code = Results.bytesOf(size -> nvrtcGetLTOIRSize(program, size), bytes -> nvrtcGetLTOIR(program, bytes));
        nvrtcDestroyProgram(program);
        return List.of(Pointer.to(code), code.length);
    }

    /** The first call gives the size of the buffer that the second takes. */
    private void inTwoCalls(String name, List<Object> before, List<Object> after) {
        long[] size = new long[1];
        sparse(name, before, size, null, after);
        sparse(name, before, size, DeviceMemory.zeroed(size[0]), after);
    }

    /** JCuda takes some scalars only in pinned memory. */
    private Pointer pinned() {
        return owned(new Pointer(), made -> cudaMallocHost(made, 16), JCuda::cudaFreeHost);
    }

    private Pointer pinned(Matrix scalar) {
        return filled(pinned(), memory -> cudaMemcpy(memory, p.host(scalar), p.bytes(), cudaMemcpyHostToHost));
    }

    private cusparseSpGEMMDescr productState() {
        return owned(
                new cusparseSpGEMMDescr(),
                JCusparse::cusparseSpGEMM_createDescr,
                JCusparse::cusparseSpGEMM_destroyDescr);
    }

    private cusparseSpMatDescr sparseMatrix(Consumer<cusparseSpMatDescr> create) {
        return owned(new cusparseSpMatDescr(), create, made -> cusparseDestroySpMat(made.asConst()));
    }

    private cusparseSpMatDescr describe(Csr a) {
        return sparseMatrix(made -> cusparseCreateCsr(
                made,
                a.rows(),
                a.cols(),
                a.nnz(),
                a.offsets(),
                a.indices(),
                a.values(),
                INDEX,
                INDEX,
                a.base(),
                p.type));
    }

    private cusparseSpMatDescr describeEmpty(Csr a) {
        return sparseMatrix(made ->
                cusparseCreateCsr(made, a.rows(), a.cols(), 0, a.offsets(), null, null, INDEX, INDEX, 0, p.type));
    }

    private cusparseDnVecDescr vector(Pointer values, int size) {
        return owned(
                new cusparseDnVecDescr(),
                made -> cusparseCreateDnVec(made, size, values, p.type),
                made -> cusparseDestroyDnVec(made.asConst()));
    }

    private cusparseDnMatDescr matrix(Pointer values, int rows, int cols) {
        return owned(
                new cusparseDnMatDescr(),
                made -> cusparseCreateDnMat(made, rows, cols, rows, values, p.type, CUSPARSE_ORDER_COL),
                made -> cusparseDestroyDnMat(made.asConst()));
    }
}
