package io.github.jcudacompat.benchmarks.gpu;

/** What a loop of copies does each time. A download is complete when it returns, so a wait would add nothing to it. */
public enum Transfer {
    /** With a synchronise after it. */
    UPLOAD,
    UPLOAD_BACK_TO_BACK,
    DOWNLOAD
}
