package io.github.jcudacompat.examples.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.resource.ResourceInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a cluster with one GPU cannot show. */
class GpuChoiceTest {
    @TempDir
    private Path folder;

    @Test
    void discoveryListsEveryGpu() throws IOException {
        String json = Finished.outputOf(LocalCluster.discoveryScript(folder, "seq 0 2"));

        assertArrayEquals(
                new String[] {"0", "1", "2"},
                ResourceInformation.parseJson(json).addresses());
    }

    @Test
    void discoveryFailsWhenTheDriverDoes() throws IOException {
        Finished run = Finished.run(Map.of(), LocalCluster.discoveryScript(folder, "echo No devices; exit 6"));

        assertEquals(new Finished(6, "", ""), run);
    }

    @Test
    void taskTakesTheGpuThatSparkNames() {
        assertEquals(3, ExecutorGpu.ordinalOf(Map.of("gpu", new ResourceInformation("gpu", new String[] {"3"}))));
    }

    @Test
    void taskWithoutOneNamesTheSettings() {
        String message = assertThrows(IllegalStateException.class, () -> ExecutorGpu.ordinalOf(Map.of()))
                .getMessage();

        assertTrue(message.contains("spark.task.resource.gpu.amount"), message);
    }
}
