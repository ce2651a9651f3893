package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_64F;
import static jcuda.jcublas.cublasDiagType.CUBLAS_DIAG_NON_UNIT;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_UPPER;
import static jcuda.jcublas.cublasGemmAlgo.CUBLAS_GEMM_DEFAULT;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_C;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasSideMode.CUBLAS_SIDE_LEFT;
import static jcuda.jcublas.cublasSideMode.CUBLAS_SIDE_RIGHT;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

@Conformance
class Level3ConformanceTest extends BlasRoutines {
    @Test
    void gemm() {
        Dense a = random(M, K);
        Dense b = random(K, N);
        for (String routine : realOrComplex(List.of("gemm"), List.of("gemm", "gemm3m"))) {
            for (int transa : OPERATIONS) {
                for (int transb : OPERATIONS) {
                    assertProduct(
                            a.times(b),
                            c -> call(
                                    routine,
                                    transa,
                                    transb,
                                    M,
                                    N,
                                    K,
                                    alpha,
                                    matrix(a.op(transa)),
                                    matrix(b.op(transb)),
                                    beta,
                                    c));
                }
            }
        }
    }

    @Test
    void gemmExWithEitherKindOfComputeType() {
        Dense a = random(M, K);
        Dense b = random(K, N);
        int type = precision.dataType();
        int computeType = precision.real() == Precision.S ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
        Map.of("GemmEx", type, "GemmEx_new", computeType)
                .forEach((routine, compute) -> assertProduct(
                        a.times(b),
                        c -> callNamed(
                                routine,
                                CUBLAS_OP_N,
                                CUBLAS_OP_N,
                                M,
                                N,
                                K,
                                alpha,
                                matrix(a).pointer(),
                                type,
                                M + 2,
                                matrix(b).pointer(),
                                type,
                                K + 2,
                                beta,
                                c.pointer(),
                                type,
                                M + 2,
                                compute,
                                CUBLAS_GEMM_DEFAULT)));
    }

    @Test
    void symmAndHemm() {
        Dense b = random(M, N);
        for (int mirror : mirrors()) {
            for (int side : SIDES) {
                int order = side == CUBLAS_SIDE_LEFT ? M : N;
                Dense a = random(order, order).mirrored(mirror);
                for (int uplo : TRIANGLES) {
                    Operand onA = upload(a, Storage.triangle(order, uplo));
                    assertProduct(
                            sided(side, a, b),
                            c -> call(
                                    mirror == CUBLAS_OP_T ? "symm" : "hemm",
                                    side,
                                    uplo,
                                    M,
                                    N,
                                    alpha,
                                    onA,
                                    matrix(b),
                                    beta,
                                    c));
                }
            }
        }
    }

    @Test
    void symmetricRankUpdates() {
        Dense a = random(N, K);
        Dense b = random(N, K);
        Dense aa = a.times(a.op(CUBLAS_OP_T)).times(alpha);
        Dense ab = a.times(b.op(CUBLAS_OP_T)).times(alpha);
        for (int uplo : TRIANGLES) {
            for (int trans : List.of(CUBLAS_OP_N, CUBLAS_OP_T)) {
                Operand onA = matrix(a.op(trans));
                Operand onB = matrix(b.op(trans));
                assertUpdate(uplo, aa, beta, c -> call("syrk", uplo, trans, N, K, alpha, onA, beta, c));
                assertUpdate(uplo, aa, beta, c -> call("syrkx", uplo, trans, N, K, alpha, onA, onA, beta, c));
                assertUpdate(
                        uplo,
                        ab.mirrored(CUBLAS_OP_T),
                        beta,
                        c -> call("syr2k", uplo, trans, N, K, alpha, onA, onB, beta, c));
            }
        }
    }

    /** For real numbers the Hermitian routines are the symmetric ones. */
    @Test
    void hermitianRankUpdates() {
        String stem = realOrComplex("syr", "her");
        Dense a = random(N, K);
        Dense b = random(N, K);
        Complex two = Complex.real(2);
        Complex three = Complex.real(3);
        Dense aa = a.times(a.op(CUBLAS_OP_C)).times(two);
        Dense ab = a.times(b.op(CUBLAS_OP_C)).times(alpha);
        for (int uplo : TRIANGLES) {
            for (int trans : List.of(CUBLAS_OP_N, realOrComplex(CUBLAS_OP_T, CUBLAS_OP_C))) {
                Operand onA = matrix(a.op(trans));
                Operand onB = matrix(b.op(trans));
                assertUpdate(uplo, aa, three, c -> call(stem + "k", uplo, trans, N, K, 2.0, onA, 3.0, c));
                assertUpdate(uplo, aa, three, c -> call(stem + "kx", uplo, trans, N, K, two, onA, onA, 3.0, c));
                assertUpdate(
                        uplo,
                        ab.mirrored(CUBLAS_OP_C),
                        three,
                        c -> call(stem + "2k", uplo, trans, N, K, alpha, onA, onB, 3.0, c));
            }
        }
    }

    @Test
    void trmmAndTrsm() {
        Dense b = random(M, N);
        int uplo = CUBLAS_FILL_MODE_UPPER;
        for (int side : SIDES) {
            int order = side == CUBLAS_SIDE_LEFT ? M : N;
            Dense a = random(order, order).dominant().band(0, order);
            Operand onA = upload(a, Storage.triangle(order, uplo));
            for (int trans : OPERATIONS) {
                Operand c = matrix(random(M, N));
                call("trmm", side, uplo, trans, CUBLAS_DIAG_NON_UNIT, M, N, alpha, onA, matrix(b), c);
                c.assertHolds(sided(side, a.op(trans), b).times(alpha));

                call("trsm", side, uplo, trans, CUBLAS_DIAG_NON_UNIT, M, N, beta, onA, c);
                c.assertHolds(b.times(alpha).times(beta));
            }
        }
    }

    @Test
    void geam() {
        Dense a = random(M, N);
        Dense b = random(M, N);
        Operand c = matrix(random(M, N));

        call("geam", CUBLAS_OP_C, CUBLAS_OP_N, M, N, alpha, matrix(a.op(CUBLAS_OP_C)), beta, matrix(b), c);

        c.assertHolds(scaledSum(a, b));
    }

    @Test
    void dgmm() {
        Dense a = random(M, N);
        Dense x = random(N, 1);
        Operand c = matrix(random(M, N));

        call("dgmm", CUBLAS_SIDE_RIGHT, M, N, matrix(a), vector(x, 2), c);

        c.assertHolds(Dense.of(M, N, (row, col) -> a.at(row, col).times(x.at(col, 0))));
    }

    @Test
    void packingAndUnpacking() {
        Dense a = random(N, N);
        for (int uplo : TRIANGLES) {
            Operand packed = upload(random(N, N), Storage.packed(N, uplo));
            Operand unpacked = upload(random(N, N), Storage.triangle(N, uplo));

            call("trttp", uplo, N, matrix(a), packed);
            call("tpttr", uplo, N, packed, unpacked);

            packed.assertHolds(a);
            unpacked.assertHolds(a);
        }
    }

    private static Dense sided(int side, Dense special, Dense other) {
        return side == CUBLAS_SIDE_LEFT ? special.times(other) : other.times(special);
    }

    /** The routine must compute {@code C = alpha product + beta C}. */
    private void assertProduct(Dense product, Consumer<Operand> routine) {
        Dense c = random(M, N);
        Operand onC = matrix(c);
        routine.accept(onC);
        onC.assertHolds(scaledSum(product, c));
    }

    /** The routine must compute {@code C = addend + factor C} on one triangle. */
    private void assertUpdate(int uplo, Dense addend, Complex factor, Consumer<Operand> routine) {
        Dense c = random(N, N).mirrored(CUBLAS_OP_C);
        Operand onC = upload(c, Storage.triangle(N, uplo));
        routine.accept(onC);
        onC.assertHolds(addend.plus(c.times(factor)));
    }
}
