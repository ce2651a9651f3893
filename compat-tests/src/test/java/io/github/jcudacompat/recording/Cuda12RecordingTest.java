package io.github.jcudacompat.recording;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class Cuda12RecordingTest extends RecordingTestBase {
    @BeforeAll
    static void install(@TempDir Path folder) throws Throwable {
        Recorder.install(folder, 12);
    }

    @Override
    int major() {
        return 12;
    }
}
