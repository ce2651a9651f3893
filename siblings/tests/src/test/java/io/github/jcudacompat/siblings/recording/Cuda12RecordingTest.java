package io.github.jcudacompat.siblings.recording;

class Cuda12RecordingTest extends SiblingRecordingBase {
    Cuda12RecordingTest() {
        super(12);
    }
}
