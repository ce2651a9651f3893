package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.cublasDiagType.CUBLAS_DIAG_NON_UNIT;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_LOWER;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_UPPER;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_C;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

@Conformance
class Level2ConformanceTest extends BlasRoutines {
    @Test
    void gemvAndGbmv() {
        Dense a = random(M, N);
        for (int trans : OPERATIONS) {
            assertProduct(a.op(trans), (x, y) -> call("gemv", trans, M, N, alpha, matrix(a), x, beta, y));
            assertProduct(
                    a.band(1, 2).op(trans),
                    (x, y) -> call("gbmv", trans, M, N, 1, 2, alpha, upload(a, Storage.band(N, 1, 2)), x, beta, y));
        }
    }

    @Test
    void symvAndHemv() {
        for (int mirror : mirrors()) {
            Dense a = random(N, N).mirrored(mirror);
            for (int uplo : TRIANGLES) {
                Operand stored = upload(a, Storage.triangle(N, uplo));
                assertProduct(
                        a, (x, y) -> call(mirror == CUBLAS_OP_T ? "symv" : "hemv", uplo, N, alpha, stored, x, beta, y));
            }
        }
    }

    @Test
    void bandedAndPackedHermitianProducts() {
        Dense a = random(N, N).mirrored(CUBLAS_OP_C);
        for (int uplo : TRIANGLES) {
            Operand banded = upload(a, Storage.triangularBand(N, K, uplo));
            Operand packed = upload(a, Storage.packed(N, uplo));

            assertProduct(
                    a.band(K, K), (x, y) -> call(realOrComplex("sbmv", "hbmv"), uplo, N, K, alpha, banded, x, beta, y));
            assertProduct(a, (x, y) -> call(realOrComplex("spmv", "hpmv"), uplo, N, alpha, packed, x, beta, y));
        }
    }

    @Test
    void triangularProductsAndSolutions() {
        int diag = CUBLAS_DIAG_NON_UNIT;
        for (int uplo : TRIANGLES) {
            Dense a = random(N, N)
                    .dominant()
                    .band(uplo == CUBLAS_FILL_MODE_LOWER ? N : 0, uplo == CUBLAS_FILL_MODE_UPPER ? N : 0);
            Operand full = upload(a, Storage.triangle(N, uplo));
            Operand banded = upload(a, Storage.triangularBand(N, K, uplo));
            Operand packed = upload(a, Storage.packed(N, uplo));
            for (int trans : OPERATIONS) {
                assertThereAndBack(a.op(trans), (kind, x) -> call("tr" + kind, uplo, trans, diag, N, full, x));
                assertThereAndBack(
                        a.band(K, K).op(trans), (kind, x) -> call("tb" + kind, uplo, trans, diag, N, K, banded, x));
                assertThereAndBack(a.op(trans), (kind, x) -> call("tp" + kind, uplo, trans, diag, N, packed, x));
            }
        }
    }

    @Test
    void ger() {
        Dense a = random(M, N);
        Dense x = random(M, 1);
        Dense y = random(N, 1);
        for (int mirror : mirrors()) {
            Operand onA = matrix(a);
            call(
                    realOrComplex("ger", mirror == CUBLAS_OP_T ? "geru" : "gerc"),
                    M,
                    N,
                    alpha,
                    vector(x, 2),
                    vector(y, 3),
                    onA);
            onA.assertHolds(x.times(y.op(mirror)).times(alpha).plus(a));
        }
    }

    @Test
    void rankOneUpdates() {
        Dense x = random(N, 1);
        Dense symmetric = x.times(x.op(CUBLAS_OP_T)).times(alpha);
        Dense hermitian = x.times(x.op(CUBLAS_OP_C)).times(Complex.real(2.5));
        for (int uplo : TRIANGLES) {
            Storage triangle = Storage.triangle(N, uplo);
            assertUpdate(symmetric, triangle, a -> call("syr", uplo, N, alpha, vector(x, 2), a));
            assertUpdate(hermitian, triangle, a -> call(realOrComplex("syr", "her"), uplo, N, 2.5, vector(x, 2), a));
            assertUpdate(
                    hermitian,
                    Storage.packed(N, uplo),
                    a -> call(realOrComplex("spr", "hpr"), uplo, N, 2.5, vector(x, 2), a));
        }
    }

    @Test
    void rankTwoUpdates() {
        Dense x = random(N, 1);
        Dense y = random(N, 1);
        Operand onX = vector(x, 2);
        Operand onY = vector(y, 3);
        Dense symmetric = x.times(y.op(CUBLAS_OP_T)).times(alpha).mirrored(CUBLAS_OP_T);
        Dense hermitian = x.times(y.op(CUBLAS_OP_C)).times(alpha).mirrored(CUBLAS_OP_C);
        for (int uplo : TRIANGLES) {
            Storage triangle = Storage.triangle(N, uplo);
            assertUpdate(symmetric, triangle, a -> call("syr2", uplo, N, alpha, onX, onY, a));
            assertUpdate(hermitian, triangle, a -> call(realOrComplex("syr2", "her2"), uplo, N, alpha, onX, onY, a));
            assertUpdate(
                    hermitian,
                    Storage.packed(N, uplo),
                    a -> call(realOrComplex("spr2", "hpr2"), uplo, N, alpha, onX, onY, a));
        }
    }

    /** The routine must compute {@code y = alpha a x + beta y}. */
    private void assertProduct(Dense a, BiConsumer<Operand, Operand> routine) {
        Dense x = random(a.cols(), 1);
        Dense y = random(a.rows(), 1);
        Operand onY = vector(y, 3);
        routine.accept(vector(x, 2), onY);
        onY.assertHolds(scaledSum(a.times(x), y));
    }

    /** The routine's "mv" form must multiply by the matrix, and its "sv" form undo that. */
    private void assertThereAndBack(Dense a, BiConsumer<String, Operand> routine) {
        Dense x = random(N, 1);
        Operand onX = vector(x, 2);
        routine.accept("mv", onX);
        onX.assertHolds(a.times(x));
        routine.accept("sv", onX);
        onX.assertHolds(x);
    }

    private void assertUpdate(Dense addend, Storage storage, Consumer<Operand> routine) {
        Dense a = random(N, N).mirrored(CUBLAS_OP_C);
        Operand onA = upload(a, storage);
        routine.accept(onA);
        onA.assertHolds(a.plus(addend));
    }
}
