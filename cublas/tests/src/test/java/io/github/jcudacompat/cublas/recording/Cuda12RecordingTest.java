package io.github.jcudacompat.cublas.recording;

import io.github.jcudacompat.kit.recording.RecordingTestBase;
import java.util.List;

class Cuda12RecordingTest extends RecordingTestBase {
    Cuda12RecordingTest() {
        super("cublas", 12, List.of(CublasCases.class, ClassicCublasCases.class));
    }
}
