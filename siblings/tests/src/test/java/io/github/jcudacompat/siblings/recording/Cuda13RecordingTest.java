package io.github.jcudacompat.siblings.recording;

class Cuda13RecordingTest extends SiblingRecordingBase {
    Cuda13RecordingTest() {
        super(13);
    }
}
