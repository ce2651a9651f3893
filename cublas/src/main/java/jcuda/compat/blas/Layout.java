package jcuda.compat.blas;

/** Which elements of a {@link Matrix} lie side by side in memory. */
public enum Layout {
    /** Those of a row, as in C. */
    ROW_MAJOR,
    /** Those of a column, as in Fortran and in cuBLAS. */
    COLUMN_MAJOR
}
