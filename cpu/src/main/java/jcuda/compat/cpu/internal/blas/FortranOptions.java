package jcuda.compat.cpu.internal.blas;

import jcuda.compat.cpu.internal.dispatch.StatusException;

/** Checks cuBLAS's constants, and gives BLAS's letter for each. */
final class FortranOptions {
    /** In the order of the constants' values. */
    static final String OPERATIONS = "NTC";

    static final String TRIANGLES = "LU";
    static final String SIDES = "LR";
    static final String DIAGONALS = "NU";

    private FortranOptions() {}

    static char operation(int trans) {
        return of("a cublasOperation", OPERATIONS, trans);
    }

    static char triangle(int uplo) {
        return of("the cublasFillMode", TRIANGLES, uplo);
    }

    static char side(int side) {
        return of("the cublasSideMode", SIDES, side);
    }

    static char diagonal(int diag) {
        return of("the cublasDiagType", DIAGONALS, diag);
    }

    private static char of(String name, String letters, int value) {
        return letters.charAt(StatusException.requireWithin(name, value, 0, letters.length() - 1));
    }
}
