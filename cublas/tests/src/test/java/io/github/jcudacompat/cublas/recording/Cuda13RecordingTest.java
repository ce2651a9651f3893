package io.github.jcudacompat.cublas.recording;

import io.github.jcudacompat.kit.recording.RecordingTestBase;
import java.util.List;

class Cuda13RecordingTest extends RecordingTestBase {
    Cuda13RecordingTest() {
        super("cublas", 13, List.of(CublasCases.class, ClassicCublasCases.class));
    }
}
