package io.github.jcudacompat.mocked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verifyNoInteractions;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.copy.CopyRehearsal;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.nvidia.NvidiaLibraries;
import org.junit.jupiter.api.Test;

class CopyRehearsalTest extends MockedBackend {
    private static final int STATUS = 77;

    @Test
    void linksTheFunctionsOfACopyAndCallsNone() {
        List<String> linked = new ArrayList<>();
        SharedLibrary failing = mock(SharedLibrary.class, link -> {
            linked.add(link.getArgument(0));
            MethodType type = link.<Signature>getArgument(1).methodType();
            return MethodHandles.dropArguments(MethodHandles.constant(int.class, STATUS), 0, type.parameterList());
        });

        DriverApi real = NvidiaLibraries.driverOn(failing, CopyRehearsal::run);

        // A pipeline that had called this library would have failed before its first event.
        assertTrue(linked.containsAll(List.of("cuEventRecord", "cuEventDestroy_v2", "cuMemCreate")), linked::toString);
        assertTrue(linked.contains("cuMemcpyHtoD_v2"), linked::toString);
        assertEquals(STATUS, real.cuMemcpyAsync(0, 0, 0, 0));
        assertEquals(1, Collections.frequency(linked, "cuMemcpyAsync"));
        verifyNoInteractions(runtime);
    }
}
