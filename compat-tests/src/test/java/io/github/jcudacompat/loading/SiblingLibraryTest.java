package io.github.jcudacompat.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.StandIns;
import io.github.jcudacompat.kit.parity.Upstream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The native library of jcusparse loads on top of our classes and uses their fields, with a stand-in for cuSPARSE. */
class SiblingLibraryTest {
    private static final String STAND_IN = """
            int cusparseGetStream(long handle, long *stream) { *stream = 0x5000; return 0; }
            int cusparseXcoo2csr(long handle, long rows, int n, int m, long starts, int base) { return starts - rows; }
            """;

    @Test
    void nativesWriteHandlesAndReadOffsets(@TempDir Path folder) throws IOException {
        Path library = StandIns.compile(folder, "libcusparse.so.12", STAND_IN);

        Finished run = Finished.java(
                Map.of(),
                "-cp",
                Upstream.classPathKeeping("jcusparse"),
                getClass().getName(),
                library);

        assertEquals(
                "cudaStream_t[nativePointer=20480] 24", run.requireSuccess().strip());
    }

    public static void main(String[] args) {
        System.load(args[0]);
        cudaStream_t stream = new cudaStream_t();
        Pointer device = Legacy.at(0x7000);

        JCusparse.cusparseGetStream(new cusparseHandle(), stream);
        int distance = JCusparse.cusparseXcoo2csr(new cusparseHandle(), device, 0, 0, device.withByteOffset(24), 0);

        System.out.println(stream + " " + distance);
    }
}
