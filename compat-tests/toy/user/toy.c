/* Stands for NVIDIA's library. A handle is its factor. */
int toyCreate(long *handle, int factor) { *handle = factor; return 0; }
int toyScale(long handle, double value, double *product) { *product = handle * value; return 0; }
int toyDestroy(long handle) { return 0; }
