package jcuda.compat.internal.copy.pipeline;

/** How far a pipelined copy has got when its call returns. Unless it has arrived, the ring holds all of it. */
enum Completion {
    ARRIVED,

    /** The stream's earlier work is done, and the GPU is still reading. CUDA's synchronous uploads return then. */
    STARTED,

    /** As CUDA's asynchronous uploads of a few MiB. */
    QUEUED
}
