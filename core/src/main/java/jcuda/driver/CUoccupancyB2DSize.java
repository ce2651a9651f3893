package jcuda.driver;

/** Tells {@link JCudaDriver#cuOccupancyMaxPotentialBlockSize} how much dynamic shared memory a kernel needs. */
public interface CUoccupancyB2DSize {
    /** Returns the bytes for a block of that many threads. It runs on the calling thread, which gets its exception. */
    long call(int blockSize);
}
