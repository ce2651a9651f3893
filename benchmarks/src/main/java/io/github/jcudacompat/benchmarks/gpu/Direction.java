package io.github.jcudacompat.benchmarks.gpu;

/** Which way a copy goes. */
public enum Direction {
    UPLOAD,
    DOWNLOAD
}
