package io.github.jcudacompat.recording;

import io.github.jcudacompat.kit.recording.RecordingTestBase;

class Cuda12RecordingTest extends RecordingTestBase {
    Cuda12RecordingTest() {
        super("core", 12, Cuda13RecordingTest.CASES);
    }
}
