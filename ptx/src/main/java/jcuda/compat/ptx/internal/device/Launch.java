package jcuda.compat.ptx.internal.device;

/**
 * One run of a kernel. The caller has checked the sizes against the device's limits and the kernel's.
 *
 * @param parameters the values, each at the offset that the kernel gives for it
 * @param stackBytes the limit of each thread's stack, which bounds the depth of calls
 * @param workspace for a cooperative launch, the address of 8 zeroed bytes for the grid's barrier, and else 0
 * @param checked whether to look for races, reads of memory that was never written, and divergent barriers
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Launch(
        Dimensions grid,
        Dimensions block,
        int dynamicSharedBytes,
        byte[] parameters,
        long stackBytes,
        long workspace,
        boolean checked) {}
